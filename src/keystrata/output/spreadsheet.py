"""Results as CSV that is safe to open in a spreadsheet."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable
from typing import TextIO

from keystrata.io.columns import as_cell
from keystrata.output.result import Result

RESULT_COLUMNS = ("keyphrases", "scores", "method", "error")
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00]*[-=+@＝＋－＠]")
_NUMBER = re.compile(r"-\d+([.,]\d+)?")

Cells = tuple[dict[str, str], list[str]]  # the user's columns, and ours


def safe_row(cells: Iterable[object]) -> list[str]:
    """An apostrophe makes text of whatever would start a formula."""
    texts = map(as_cell, cells)
    return ["'" + t if _FORMULA.match(t) and not _NUMBER.fullmatch(t) else t for t in texts]


def as_cells(result: Result, keep_columns: bool) -> Cells:
    own = result.record if keep_columns and result.record else {"id": result.document.id}
    return {name: as_cell(value) for name, value in own.items()}, [
        "; ".join(phrase.text for phrase in result.keyphrases),
        "; ".join(f"{phrase.score:.4g}" for phrase in result.keyphrases),
        result.method or "",
        result.error or "",
    ]


def write_csv(rows: Iterable[Cells], output: TextIO, keep_columns: bool) -> None:
    """The user's columns may differ from row to row, so those rows wait on disk for the header."""
    names = {} if keep_columns else {"id": None}
    with tempfile.TemporaryFile("w+", encoding="ascii") as waiting:
        if keep_columns:
            for row in rows:
                names |= dict.fromkeys(row[0])
                waiting.write(json.dumps(row) + "\n")
            waiting.seek(0)
            rows = map(json.loads, waiting)
        taken = {name.casefold() for name in names}
        ours = [f"keystrata_{name}" if name in taken else name for name in RESULT_COLUMNS]
        writer = csv.writer(output)
        writer.writerow(safe_row([*names, *ours]))
        for own, results in rows:
            writer.writerow(safe_row([*map(own.get, names), *results]))
