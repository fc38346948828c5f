"""The figures of docs/languages.md."""
