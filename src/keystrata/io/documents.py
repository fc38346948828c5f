"""The documents in the inputs of `extract`."""

from collections.abc import Iterator
from dataclasses import dataclass

from keystrata.errors import KeystrataError
from keystrata.io.records import (
    JSONL_SUFFIXES,
    numbered_lines,
    parse_record,
    record_document,
    record_id,
)
from keystrata.io.sources import open_text, suffix
from keystrata.types import Document

INPUT_FORMATS = ("text", "jsonl")


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Stands in a failed document's place, so that the others keep theirs."""

    id: str | int
    error: str


def read_documents(
    path: str, input_format: str | None = None, encoding: str | None = None
) -> Iterator[Document | Unreadable]:
    try:
        if input_format == "jsonl" or (input_format is None and suffix(path) in JSONL_SUFFIXES):
            yield from _read_jsonl(path, encoding)
        else:
            with open_text(path, encoding) as file:
                text = file.read()
            yield Document(text, id=path)
    except KeystrataError as error:
        yield Unreadable(path, str(error))


def _read_jsonl(path: str, encoding: str | None) -> Iterator[Document | Unreadable]:
    for number, line in numbered_lines(path, encoding):
        record = {}
        try:
            record = parse_record(line)
            yield record_document(record, number)
        except KeystrataError as error:
            yield Unreadable(record_id(record, number), f"{path}, line {number}: {error}")
