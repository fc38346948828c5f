"""What languages other than English need: splitting, folding, inflection and tagging."""
