"""What only models of version 1 need: `strata-1`, folders adapted from it, and WD-Rank.

Users' stored weights depend on every number in here, so nothing may change its results.
"""
