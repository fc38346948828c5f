"""The steps of `recipes.strata`, which trains the default English model."""
