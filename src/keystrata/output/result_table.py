"""Results as a table with a row for each document: in a spreadsheet, or in Parquet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from keystrata.output.destination import Destination
from keystrata.output.jsonl import result_fields
from keystrata.output.own_columns import free_names, own_columns
from keystrata.output.result import Result
from keystrata.output.spool import Spool
from keystrata.output.tables.values import Row
from keystrata.types import key_and_name

_ALWAYS = ("keyphrases", "scores", "method", "error")
# Each of these is left out if every row has the value given, or none.
_WHERE_NEEDED = {"language": "en", "warnings": None, "term_ids": None}


class Parts(NamedTuple):
    own: Row  # the user's columns
    ours: Row


def as_cells(result: Result, keep_columns: bool) -> Parts:
    ids = [phrase.id or "" for phrase in result.keyphrases]
    ours = {
        "keyphrases": "; ".join(key_and_name(phrase)[1] for phrase in result.keyphrases),
        "scores": "; ".join(f"{phrase.score:.4g}" for phrase in result.keyphrases),
        "method": result.method,
        "error": result.error,
        "language": result.language,
        "warnings": " | ".join(result.warnings) or None,
        "term_ids": "; ".join(ids) if any(ids) else None,
    }
    return Parts(own_columns(result, keep_columns), ours)


def as_nested(result: Result, with_text: bool, keep_columns: bool) -> Parts:
    return Parts(own_columns(result, keep_columns), result_fields(result, with_text))


def _joined(rows: Iterable[Parts], names: Mapping[str, str]) -> Iterator[Row]:
    return ({**own, **{new: ours.get(name) for name, new in names.items()}} for own, ours in rows)


@contextmanager
def _surveyed(rows: Iterable[Parts]) -> Iterator[tuple[Spool[Parts], list[str], set[str]]]:
    """Columns may differ from row to row, so the rows wait on disk for the header.

    Gives them with the user's columns, and those of our optional ones that are needed.
    """
    own: dict[str, None] = {}
    needed: set[str] = set()
    with Spool[Parts]() as waiting:
        for row in rows:
            own.update(dict.fromkeys(row.own))
            needed.update(
                name
                for name, usual in _WHERE_NEEDED.items()
                if row.ours.get(name) not in (None, usual)
            )
            waiting.append(row)
        yield waiting, list(own or ["id"]), needed


def write_spreadsheet(rows: Iterable[Parts], destination: Destination) -> None:
    with _surveyed(rows) as (waiting, own, needed):
        names = free_names([*_ALWAYS, *(name for name in _WHERE_NEEDED if name in needed)], own)
        destination.write_rows(_joined(waiting, names), [*own, *names.values()])


def stream_spreadsheet(rows: Iterable[Parts], destination: Destination, with_terms: bool) -> None:
    """Each row as it comes, so with every column that a later one may need."""
    columns = [
        "id",
        *_ALWAYS,
        *(name for name in _WHERE_NEEDED if with_terms or name != "term_ids"),
    ]
    destination.write_rows(({**own, **ours} for own, ours in rows), columns)


def parquet_types(with_text: bool, with_terms: bool) -> dict[str, Any]:
    """Of our columns, which are there even if they are empty."""
    import pyarrow as pa

    text, spans = pa.string(), pa.list_(pa.list_(pa.int64()))
    phrase = {"text": text, "score": pa.float64(), "spans": spans, "title_spans": spans}
    phrase |= dict.fromkeys(("key", "label", "id") if with_terms else ("key",), text)
    return {
        "keyphrases": pa.list_(pa.struct(phrase)),
        **{"method": text, "language": text, "warnings": pa.list_(text), "error": text},
        **({"title": text, "text": text} if with_text else {}),
    }


def _stored_types(parquet_files: Sequence[str]) -> dict[str, Any]:
    """Where the files agree. Values alone do not tell a number's width, or a category."""
    import pyarrow as pa
    from pyarrow.parquet import read_schema

    try:
        schema = pa.unify_schemas([read_schema(file) for file in parquet_files])
    except (pa.ArrowException, OSError):
        return {}
    return {field.name: field.type for field in schema}


def write_nested(
    rows: Iterable[Parts],
    destination: Destination,
    ours: Mapping[str, Any],
    kept_from: Sequence[str],
) -> None:
    """``kept_from`` are the Parquet files that all of the user's columns came from, if any."""
    with _surveyed(rows) as (waiting, own, _):
        names = free_names(ours, own)
        types = _stored_types(kept_from) if kept_from else {}
        types |= {names[name]: kind for name, kind in ours.items()}
        destination.write_rows(_joined(waiting, names), [*own, *names.values()], types)
