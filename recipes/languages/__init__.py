"""The models for languages other than English. docs/languages.md gives their order."""
