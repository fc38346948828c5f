"""Results in the terminal."""

import re
import unicodedata
from collections.abc import Sequence

from keystrata.output.marks import marked_spans, stretches
from keystrata.output.result import Result
from keystrata.types import key_and_name

_COLOURED, _BRACKETED = "\x1b[1;30;43m{}\x1b[0m", "[{}]"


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
    heading = printable(str(result.document.id)) + (f" ({result.method})" if result.method else "")
    if result.language not in (None, "en"):
        heading += f"\n  language: {result.language}"
    heading += "".join(f"\n  warning: {printable(warning)}" for warning in result.warnings)
    if result.error:
        return f"{heading}\n  (failed)\n"
    if not result.keyphrases:
        return f"{heading}\n  (no keyphrases)\n"
    has_ids = any(phrase.id for phrase in result.keyphrases)
    rows: list[Sequence[str]] = [("", "keyphrase", "score", "count", "id" if has_ids else "")]
    for phrase in result.keyphrases:
        name, count = key_and_name(phrase)[1], len(phrase.spans) + len(phrase.title_spans)
        cells = ("", name, f"{phrase.score:.3f}", str(count), phrase.id or "")
        rows.append(tuple(map(printable, cells)))
    return f"{heading}\n{aligned(rows)}"


def as_highlighted(result: Result, colour: bool) -> str:
    """The table, and then the text with its phrases in colour or in brackets."""
    blocks = [as_table(result)]
    for text, in_title in ((result.document.title, True), (result.document.text, False)):
        if text and not result.error:
            parts = []
            for part, marked in stretches(text, marked_spans(result.keyphrases, in_title)):
                shown = re.sub(r"[^\n\t]+", lambda m: printable(m[0]), re.sub(r"\r\n?", "\n", part))
                parts.append(
                    (_COLOURED if colour else _BRACKETED).format(shown) if marked else shown
                )
            blocks.append("".join(parts).rstrip() + "\n")
    return "\n".join(blocks) + "\n"
