"""Training and adapting `strata`."""
