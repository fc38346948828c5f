"""The `keystrata` command."""
