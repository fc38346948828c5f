"""Which fields of a record make its document."""

import json
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from keystrata.errors import KeystrataError
from keystrata.io.options import ReadOptions
from keystrata.types import Document, is_missing

Record = Mapping[str, Any]

_TEXT_NAMES = ("text", "abstract", "body", "content")
_KEYPHRASE_NAMES = ("keyphrases", "keywords")
_SPREADSHEET_ERRORS = frozenset(
    "#N/A #NAME? #VALUE! #REF! #DIV/0! #NUM! #NULL! #SPILL! #CALC! #ERROR!".split()
)


class Unreadable(str):
    """Stands for a cell whose value cannot be had, and says why. Only its use is an error."""


def plain_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().strip("\ufeff").split())


def names_text(names: Collection[str], options: ReadOptions) -> bool:
    """Whether these could be the header of a table of documents."""
    wanted = map(plain_name, options.text_columns or _TEXT_NAMES)
    return not set(map(plain_name, names)).isdisjoint(wanted)


def names_id(names: Collection[str], options: ReadOptions) -> bool:
    return plain_name(options.id_column or "id") in map(plain_name, names)


def _find(
    names: tuple[str, ...], named: str | None, usual: tuple[str, ...], flag: str, needed: bool
) -> str | None:
    wanted = usual if named is None else (plain_name(named),)
    found = [name for name in names if plain_name(name) in wanted]
    if named in found and found.count(named) == 1:
        return named
    if len(found) == 1 or not (found or needed or named):
        return found[0] if found else None
    listing = ", ".join(filter(None, names)) or "none"
    cause = (
        f"{' and '.join(found)} could each be the {flag} column"
        if found
        else f'no "{named or usual[0]}" column'
    )
    raise KeystrataError(f"{cause} (found: {listing}); name one with --{flag}-column")


@dataclass(frozen=True, slots=True)
class Columns:
    texts: tuple[str, ...]
    id: str | None
    title: str | None
    language: str | None

    def document(self, record: Record, position: int) -> Document:
        if len(self.texts) == 1:
            text = cell_text(record, self.texts[0])
        else:
            text = "\n\n".join(filter(None, (cell_text(record, name) for name in self.texts)))
        title = self.title and cell_text(record, self.title)
        language = self.language and cell_text(record, self.language).strip()
        return Document(
            text, title or None, record_id(record, self.id, position), language=language or None
        )


@lru_cache(maxsize=64)
def find_columns(names: tuple[str, ...], options: ReadOptions) -> Columns:
    texts = tuple(
        str(_find(names, named, _TEXT_NAMES, "text", needed=True))
        for named in options.text_columns or (None,)
    )
    title = _find(names, options.title_column, ("title",), "title", needed=False)
    return Columns(
        texts,
        _find(names, options.id_column, ("id",), "id", needed=False),
        None if title in texts else title,
        _find(names, options.language_column, (), "language", needed=False),
    )


def keyphrases_column(names: tuple[str, ...], options: ReadOptions) -> str:
    return str(_find(names, options.keyphrases_column, _KEYPHRASE_NAMES, "keyphrases", True))


def fallback_id(record: Record, options: ReadOptions, position: int) -> str | int:
    """The identifier of a record whose other columns could not be found."""
    wanted = plain_name(options.id_column or "id")
    return record_id(record, next((n for n in record if plain_name(n) == wanted), None), position)


def record_id(record: Record, column: str | None, position: int) -> str | int:
    """The record's own identifier, or else its place among the records, from 1."""
    given = None if column is None else record.get(column)
    if type(given) is str or type(given) is int:
        return position if given == "" else given
    return position if is_missing(given) or isinstance(given, Unreadable) else as_cell(given)


def as_cell(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if is_missing(value) else str(value)


def cell_text(record: Record, column: str) -> str:
    value = record.get(column)
    if type(value) is str:
        return "" if value in _SPREADSHEET_ERRORS else value
    if isinstance(value, Unreadable):
        raise KeystrataError(f'"{column}" {value}')
    if isinstance(value, list | dict | bytes):
        raise KeystrataError(f'"{column}" is of type {type(value).__name__}; make it a string')
    return as_cell(value)
