"""JSONL records as documents."""

import json
from collections.abc import Iterator
from typing import Any

from keystrata.errors import KeystrataError
from keystrata.io.sources import open_text
from keystrata.types import Document

JSONL_SUFFIXES = (".jsonl", ".ndjson")
_TEXT_FIELDS = ("text", "abstract", "body", "content")

Record = dict[str, Any]


def numbered_lines(path: str, encoding: str | None) -> Iterator[tuple[int, str]]:
    with open_text(path, encoding) as lines:
        yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip())


def parse_record(line: str) -> Record:
    """A JSON object, with its field names in lower case."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else error
        raise KeystrataError(f"not valid JSON ({cause}); put one object on each line") from None
    if not isinstance(record, dict):
        raise KeystrataError('not a JSON object; write each line as {"text": "..."}')
    return {name.strip().lower(): value for name, value in record.items()}


def record_id(record: Record, number: int) -> str | int:
    """The record's own identifier, or else its line number."""
    given = record.get("id")
    if given is None:
        return number
    return given if isinstance(given, str | int) else json.dumps(given)


def record_document(record: Record, number: int) -> Document:
    present = [name for name in _TEXT_FIELDS if name in record]
    if not present:
        fields = ", ".join(record) or "none"
        raise KeystrataError(f'no "text" field (found: {fields}); give the text that name')
    if len(present) > 1 and present[0] != "text":
        raise KeystrataError(f'{" and ".join(present)} could each be the text; name one "text"')
    for name in (present[0], "title"):
        if not isinstance(record.get(name), str | None):
            kind = type(record[name]).__name__
            raise KeystrataError(f'"{name}" is of type {kind}; make it a string')
    return Document(record[present[0]] or "", record.get("title"), record_id(record, number))
