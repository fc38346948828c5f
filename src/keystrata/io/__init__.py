"""Reading documents from the files that users have."""
