"""Commands that rebuild the shipped models from a data folder."""
