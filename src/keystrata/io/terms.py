"""The terms of a vocabulary, from a file or from the caller's own objects."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from keystrata.errors import KeystrataError, OptionError
from keystrata.io.columns import as_cell, cell_text, plain_name
from keystrata.io.documents import TABLES, input_format, table_rows
from keystrata.io.options import ReadOptions
from keystrata.io.sources import open_text, read_list, suffix
from keystrata.types import is_missing

_COLUMNS = {
    "label": ("label",),
    "id": ("id",),
    "aliases": ("aliases", "alias", "synonyms"),
}
_AS_TABLE = ReadOptions(text_columns=("label",))
_SHAPES = 'a file, a list of labels, or a dict such as {"Kubernetes": ["k8s"]}'
_ALIAS_SEPARATOR = re.compile("[;；\r\n]")


class Term(NamedTuple):
    label: str
    id: str | None
    aliases: tuple[str, ...]


def read_terms(path: str) -> list[Term]:
    """A table with a label column, JSON as `given_terms` takes it, or a label on each line."""
    if suffix(path) == ".json":
        with open_text(path, whole=True) as file:
            try:
                return given_terms(json.load(file))
            except (ValueError, RecursionError) as error:
                raise KeystrataError(f"{path} is not a vocabulary in JSON ({error})") from None
    kind = input_format(path, _AS_TABLE)
    if kind in TABLES:
        return list(_table_terms(path, kind))
    lines = read_list(path)
    header = [plain_name(cell).strip('"') for cell in re.split("[,;\t|]", "".join(lines[:1]))]
    if "label" in header and (len(header) > 1 or lines[0] == "label"):
        return list(_table_terms(path, "csv"))
    return given_terms(lines)


def _table_terms(path: str, kind: str) -> Iterator[Term]:
    try:
        for place, record, error, shown in table_rows(path, kind, _AS_TABLE):
            try:
                if error is not None:
                    raise KeystrataError(error)
                if term := _record_term(shown or record):
                    yield term
            except KeystrataError as fault:
                raise KeystrataError(f"{path}, {place}: {fault}") from None
    except KeystrataError as fault:  # the readers' advice names flags that are for documents
        advice = {
            "name one with --text-column": 'head one column "label"',
            "name one with --sheet": "keep the terms on one sheet",
            ", or give its --encoding": "",
        }
        message = str(fault)
        for theirs, ours in advice.items():
            message = message.replace(theirs, ours)
        raise KeystrataError(message) from None


@lru_cache(maxsize=16)
def _columns(names: tuple[Any, ...]) -> tuple[str, str | None, str | None]:
    label, identifier, aliases = (
        next((name for name in names if plain_name(str(name)) in usual), None)
        for usual in _COLUMNS.values()
    )
    if label is None:
        found = ", ".join(map(str, names)) or "none"
        raise OptionError(f'no "label" column (found: {found}); head one column "label"')
    return label, identifier, aliases


def _record_term(record: Mapping[str, Any]) -> Term | None:
    label_column, id_column, aliases_column = _columns(tuple(record))
    label = " ".join(cell_text(record, label_column).split())
    identifier = None if id_column is None else cell_text(record, id_column).strip() or None
    aliases = () if aliases_column is None else _aliases(record[aliases_column])
    if not label and aliases:
        raise OptionError(f'the alias "{aliases[0]}" has no label; give its row one')
    return Term(label, identifier, aliases) if label else None


def _aliases(given: Any) -> tuple[str, ...]:
    if isinstance(given, str):
        aliases = _ALIAS_SEPARATOR.split(given)
    elif isinstance(given, int | float) or is_missing(given):
        aliases = [as_cell(given)]
    else:
        is_list = isinstance(given, Iterable) and not isinstance(given, Mapping)
        aliases = list(given) if is_list else [given]
        if not all(isinstance(alias, str) for alias in aliases):
            raise OptionError(f'aliases must be a list of strings, as in ["k8s"], not {given!r}')
    return tuple(filter(None, map(str.strip, aliases)))


def given_terms(given: Any) -> list[Term]:
    """From labels, records or a pandas table, or a dict from each label to its aliases."""
    if hasattr(given, "columns") and hasattr(given, "to_dict"):
        given = given.to_dict("records")
    if not isinstance(given, Iterable) or isinstance(given, str | bytes):
        raise OptionError(f"vocabulary must be {_SHAPES}")
    if isinstance(given, set | frozenset):  # whose order differs from one process to the next
        given = sorted(given, key=str)
    terms: list[Term | None] = []
    for item in given:
        if isinstance(item, str):
            aliases = _aliases(given[item]) if isinstance(given, Mapping) else ()
            terms.append(Term(" ".join(item.split()), None, aliases))
        elif isinstance(item, Mapping):
            terms.append(_record_term(item))
        elif not is_missing(item):
            raise OptionError(f"vocabulary must be {_SHAPES}, but it holds {item!r}")
    return [term for term in terms if term and term.label]
