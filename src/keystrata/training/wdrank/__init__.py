"""Training WD-Rank and its baselines."""
