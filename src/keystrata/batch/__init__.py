"""Extraction over many documents: in one process, in several, or on a cluster."""
