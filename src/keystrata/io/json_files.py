"""JSON and JSONL files."""

import io
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from keystrata.errors import KeystrataError
from keystrata.io.columns import names_text
from keystrata.io.decoding import BAD_BYTES, has_bad_bytes, without_bad_bytes
from keystrata.io.options import ReadOptions
from keystrata.io.rows import OUT_OF_MEMORY, Row
from keystrata.io.sources import open_lines, open_text

_ITSELF = "."
_DEEPEST_LIST = 4
_DEEPEST_ROW = 100  # a much deeper one can be neither sent to a worker nor written
_SENTENCE_WORDS = 4  # a list of shorter strings, beside a text, holds its tags or authors
# Line breaks and tabs typed into a string are what they look like.
_decode = json.JSONDecoder(strict=False).decode


def _is_too_deep(record: dict[str, Any]) -> bool:
    level: list[Any] = [record]
    for _ in range(_DEEPEST_ROW):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [m for m in chain.from_iterable(members) if isinstance(m, dict | list)]):
            return False
    return True


def _row(place: str, value: object) -> Row:
    if not isinstance(value, dict):
        return Row(place, {}, 'not a JSON object; write each document as {"text": "..."}')
    if _is_too_deep(value):
        return Row(place, {}, f"nested more than {_DEEPEST_ROW} levels deep; flatten it")
    return Row(place, value)


def _undecodable_row(place: str, line: str) -> Row:
    """Keeps what it can of the record, such as its identifier."""
    with suppress(ValueError, RecursionError):
        return _row(place, _decode(without_bad_bytes(line)))._replace(error=BAD_BYTES)
    return Row(place, {}, BAD_BYTES)


def _lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        # Files joined end to end keep their byte-order marks.
        if not (content := line.lstrip("\ufeff").strip()):
            continue
        place = f"line {number}"
        if has_bad_bytes(content):
            yield _undecodable_row(place, content)
            continue
        try:
            yield _row(place, _decode(content))
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else error
            fault = f"not valid JSON ({cause}); put one object on each line, or name it .json"
            yield Row(place, {}, fault)
        except MemoryError:
            yield Row(place, {}, OUT_OF_MEMORY)


def read_jsonl(path: str, options: ReadOptions) -> Iterator[Row]:
    with open_lines(path, options) as lines:
        yield from _lines(lines)


def _lists(value: dict[str, Any], depth: int = _DEEPEST_LIST) -> Iterator[tuple[str, list[Any]]]:
    """Each list, with a dotted path to it."""
    for key, inner in value.items():
        if isinstance(inner, list):
            yield key, inner
        elif isinstance(inner, dict) and depth > 1:
            yield from ((f"{key}.{path}", items) for path, items in _lists(inner, depth - 1))


def _characters(values: Iterable[object]) -> int:
    return sum(len(value) for value in values if isinstance(value, str))


def _holds_documents(items: list[Any], holder: dict[str, Any], options: ReadOptions) -> bool:
    if any(isinstance(item, dict) and names_text(item, options) for item in items):
        return True
    if _characters(items) <= _characters(holder.values()):
        return False
    words = sum(len(item.split()) for item in items if isinstance(item, str))
    return not names_text(holder, options) or words >= _SENTENCE_WORDS * len(items)


def _by_columns(value: dict[str, Any], options: ReadOptions) -> list[Any] | None:
    """The rows of a table that is stored a column at a time, as pandas does."""
    columns = {
        name: dict(enumerate(cells)) if isinstance(cells, list) else cells
        for name, cells in value.items()
        if isinstance(cells, list | dict)
    }
    texts = next((columns[name] for name in columns if names_text([name], options)), None)
    if (
        not texts
        or len(columns) < len(value)
        or any(c.keys() != texts.keys() for c in columns.values())
    ):
        return None
    if any(isinstance(cell, list | dict) for cell in texts.values()):
        return None
    return [{name: cells[row] for name, cells in columns.items()} for row in texts]


def _documents_in(value: dict[str, Any], path: str, options: ReadOptions) -> list[Any]:
    lists = dict(_lists(value))
    if options.json_list is not None:
        if options.json_list == _ITSELF or options.json_list in lists:
            return lists.get(options.json_list, [value])
        found = ", ".join(lists) or "none"
        raise KeystrataError(
            f"{path} has no list {options.json_list} (found: {found}); name one with --json-list"
        )
    if rows := _by_columns(value, options):
        return rows
    choices = {
        key: items for key, items in lists.items() if _holds_documents(items, value, options)
    }
    if names_text([key for key in value if isinstance(value[key], str)], options):
        choices[_ITSELF] = [value]
    if len(choices) > 1:
        names = (f"{key} (the object itself)" if key == _ITSELF else key for key in choices)
        raise KeystrataError(
            f"{path}: {' and '.join(names)} could each hold the documents; "
            "name one with --json-list"
        )
    # Where no list has a text column, the error should give the columns of the likely one.
    tables = [items for items in lists.values() if items and isinstance(items[0], dict)]
    return next(iter(choices.values()), tables[0] if len(tables) == 1 else [value])


def read_json(path: str, options: ReadOptions) -> Iterator[Row]:
    """A list of objects or strings, one object, or an object that holds such a list."""
    with open_text(path, options, whole=True) as file:
        text = file.read()
    try:
        value = _decode(text) if text.strip() else []
    except (ValueError, RecursionError) as error:
        if getattr(error, "msg", None) == "Extra data" and text.lstrip()[:1] == "{":
            yield from _lines(io.StringIO(text))
            return
        raise KeystrataError(f"{path} is not valid JSON ({error}); mend it there") from None
    if isinstance(value, dict):
        value = _documents_in(value, path, options)
    column = (*options.text_columns, "text")[0]
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        is_text = isinstance(item, str) or item is None
        yield _row(f"item {number}", {column: item} if is_text else item)
