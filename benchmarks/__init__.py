"""The commands behind every figure in the docs. Each prints Markdown tables."""
