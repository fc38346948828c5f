"""Rows of plain values, written in each of the data formats."""
