"""JSON and JSONL files."""

import io
import json
from collections.abc import Iterable, Iterator

from keystrata.errors import KeystrataError
from keystrata.io.columns import names_text
from keystrata.io.options import ReadOptions
from keystrata.io.rows import Row
from keystrata.io.sources import bounded_lines, open_text


def _row(place: str, value: object) -> Row:
    if isinstance(value, dict):
        return Row(place, value)
    return Row(place, {}, 'not a JSON object; write each document as {"text": "..."}')


def _lines(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        # Files joined end to end keep their byte-order marks.
        if content := line.lstrip("\ufeff").strip():
            try:
                yield _row(f"line {number}", json.loads(content))
            except (ValueError, RecursionError) as error:
                cause = error.msg if isinstance(error, json.JSONDecodeError) else error
                yield Row(
                    f"line {number}",
                    {},
                    f"not valid JSON ({cause}); put one object on each line, or name it .json",
                )


def read_jsonl(path: str, options: ReadOptions) -> Iterator[Row]:
    with open_text(path, options) as file:
        yield from _lines(bounded_lines(file, path, options))


def read_json(path: str, options: ReadOptions) -> Iterator[Row]:
    """A list of objects or strings, one object, or an object that holds one such list."""
    with open_text(path, options, whole=True) as file:
        text = file.read()
    try:
        value = json.loads(text) if text.strip() else []
    except (ValueError, RecursionError) as error:
        if (
            isinstance(error, json.JSONDecodeError)
            and error.msg == "Extra data"
            and text[:1] == "{"
        ):
            yield from _lines(io.StringIO(text))
            return
        raise KeystrataError(f"{path} is not valid JSON ({error}); mend it there") from None
    if isinstance(value, dict) and not names_text(value, options):
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        value = lists[0] if len(lists) == 1 else value
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        yield _row(f"item {number}", {"text": item} if isinstance(item, str) else item)
