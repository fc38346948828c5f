"""Training, which needs the `train` extra. Nothing here is imported to extract."""
