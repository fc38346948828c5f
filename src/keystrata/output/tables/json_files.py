"""JSON and JSONL."""

import json
from collections.abc import Iterable
from typing import TextIO

from keystrata.output.tables.values import Row, each_leaf, json_leaf

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def _as_json(row: Row) -> str:
    try:
        text = _encode(row)
    except (TypeError, ValueError):  # a date, a NaN or the like
        text = _encode(each_leaf(json_leaf, row))
    # Legal in JSON, but many readers would take them for the end of the line.
    for separator in () if text.isascii() else "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    return text


def as_line(row: Row) -> str:
    return _as_json(row) + "\n"


def write_json(rows: Iterable[Row], output: TextIO) -> None:
    """One list, with an object on each line."""
    output.write("[")
    for number, row in enumerate(rows):
        output.write((",\n" if number else "\n") + _as_json(row))
    output.write("\n]\n")
