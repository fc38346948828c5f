"""Keystrata inside other libraries. Each module here is public, and needs its own extra."""
