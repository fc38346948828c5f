"""Plain text, with a warning where it is plainly something else."""

import csv
import re
import warnings
from itertools import islice

from keystrata.io.columns import names_text
from keystrata.io.options import ReadOptions
from keystrata.io.sources import STANDARD_INPUT, open_text, too_long
from keystrata.types import Document

_OPENING_CHARACTERS = 10_000
_OPENINGS = {
    "HTML": r"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)\b",
    "XML": r"<\?xml\b|<[\w:.-]+(\s[^<>]*)?>(?s:.*?)</[\w:.-]+>",
    "JSON": r'(\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,\s*"',
    "RTF": r"\{\\rtf",
    "LaTeX": r"(%.*\s+)*+\\documentclass",
    "email": r"(From \S+ .*\n)?([\w-]+:.*\n([ \t].*\n)*+)*?(?i:MIME-Version|Message-ID):",
}
_COLUMN_NAME = re.compile(r"(?:[^\W\d][\w ()/#.-]{0,39})?")


def _is_table(opening: str, delimiter: str) -> bool:
    """A row of short names, then rows of as many cells. Prose has a space after its commas."""
    lines = opening.splitlines(keepends=True)
    if not lines or delimiter not in lines[0]:
        return False
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    header, *rows = islice(filter(None, reader), 6)
    rows = rows[:-1] if len(opening) == _OPENING_CHARACTERS else rows  # the last may be cut
    named = all(map(_COLUMN_NAME.fullmatch, header)) and sum(map(bool, header)) > 1
    if f"{delimiter} " in lines[0] and not names_text(header, ReadOptions()):
        return False
    return named and bool(rows) and all(len(row) == len(header) for row in rows)


def _plain_kind(text: str) -> str | None:
    opening = text[:_OPENING_CHARACTERS]
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening.lstrip()):
            return kind
    return "a table" if any(_is_table(opening, delimiter) for delimiter in ",;\t|") else None


def read_text(path: str, options: ReadOptions) -> Document:
    with open_text(path, options) as file:
        text = file.read(options.max_characters + 1)
    if len(text) > options.max_characters:
        raise too_long(path, options)
    if options.input_format is None and (kind := _plain_kind(text)):
        name = "standard input" if path == STANDARD_INPUT else path
        warnings.warn(
            f"{name} looks like {kind}, but was read as prose; "
            "give its --input-format, or text to keep it so",
            stacklevel=2,
        )
    return Document(text)
