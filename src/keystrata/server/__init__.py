"""Extraction as a service."""
