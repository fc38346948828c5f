"""CSV and TSV that are safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from keystrata.output.tables.values import Row, as_text

_FORMULA = re.compile(r"[\t\r\n]|[\s\x00]*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"-\d+([.,]\d+)?([eE][-+]?\d+)?")


def looks_like_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)


def _safe_cells(values: Iterable[object]) -> list[str]:
    """An apostrophe makes text of whatever would start a formula."""
    return ["'" + text if looks_like_formula(text) else text for text in map(as_text, values)]


def write_delimited(
    rows: Iterable[Row], columns: Sequence[str], output: TextIO, delimiter: str
) -> None:
    writer = csv.writer(output, delimiter=delimiter)
    writer.writerow(_safe_cells(columns))
    writer.writerows(_safe_cells(map(row.get, columns)) for row in rows)
