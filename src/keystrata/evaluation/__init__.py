"""Scoring a method against gold keyphrases."""
