"""Results as a table or as JSONL."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from keystrata.types import Keyphrase


@dataclass(frozen=True, slots=True)
class Result:
    id: str | int | None
    keyphrases: Sequence[Keyphrase] = ()
    error: str | None = None


def printable(text: str) -> str:
    """Users' text on one line, with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def _width(text: str) -> int:
    visible = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in visible)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        + "\n"
        for row in rows
    )


def as_table(result: Result) -> str:
    heading = printable(str(result.id))
    if result.error:
        return f"{heading}\n  (not read)\n"
    if not result.keyphrases:
        return f"{heading}\n  (no keyphrases)\n"
    rows = [("", "keyphrase", "score", "count")]
    for phrase in result.keyphrases:
        count = len(phrase.spans) + len(phrase.title_spans)
        rows.append(("", printable(phrase.text), f"{phrase.score:.3f}", str(count)))
    return f"{heading}\n{aligned(rows)}"


def as_jsonl(result: Result) -> str:
    phrases = [
        {"text": p.text, "score": p.score, "spans": p.spans, "title_spans": p.title_spans}
        for p in result.keyphrases
    ]
    failure = {"error": result.error} if result.error else {}
    line = json.dumps({"id": result.id, "keyphrases": phrases, **failure}, ensure_ascii=False)
    return line + "\n"


FORMATS: dict[str, Callable[[Result], str]] = {"table": as_table, "jsonl": as_jsonl}
