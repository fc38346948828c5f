"""Excel workbooks, in which numbers and dates keep their types and text stays text."""

import math
import re
import warnings
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any

from keystrata.output.tables.delimited import looks_like_formula
from keystrata.output.tables.values import Row, as_text, encodable

# Excel's own limits.
_SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_DIGITS = 15
_FIRST_YEAR = 1900

_SAMPLE_ROWS = 100  # which set the columns' widths
_NARROWEST, _WIDEST = 10, 60
# The format spells what XML cannot hold as _xHHHH_, so text of that shape is escaped too.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _has_cell_type(value: object) -> bool:
    """Whether Excel can hold it, unchanged, as something other than text."""
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, int | Decimal):
        return len(Decimal(value).as_tuple().digits) <= _DIGITS
    if isinstance(value, date | time):
        in_range = getattr(value, "year", _FIRST_YEAR) >= _FIRST_YEAR
        return in_range and getattr(value, "tzinfo", None) is None
    return isinstance(value, timedelta)


class _Workbook:
    def __init__(self, columns: Sequence[str], sample: Sequence[Row]) -> None:
        from openpyxl import Workbook

        self.book = Workbook(write_only=True)
        self.cut_cells = 0
        self._columns, self._sample = columns, sample
        self._add_sheet()

    def _add_sheet(self) -> None:
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter

        number = len(self.book.worksheets) + 1
        self._sheet = self.book.create_sheet(f"Keyphrases {number}".removesuffix(" 1"))
        self._sheet.freeze_panes = "A2"
        for place, name in enumerate(self._columns, 1):
            texts = [name, *(as_text(row.get(name)) for row in self._sample)]
            width = min(max(_NARROWEST, *map(len, texts)), _WIDEST)
            self._sheet.column_dimensions[get_column_letter(place)].width = width + 2
        header = [self._text_cell(name) for name in self._columns]
        for cell in header:
            cell.font = Font(name="Calibri", size=11, bold=True)
        self._sheet.append(header)
        self._room = _SHEET_ROWS - 1

    def _text_cell(self, text: str) -> Any:
        from openpyxl.cell import WriteOnlyCell

        text = _UNWRITABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", encodable(text))
        units = text.encode("utf-16-le")  # which is how Excel counts
        if len(units) > 2 * _CELL_CHARACTERS:
            text = units[: 2 * _CELL_CHARACTERS].decode("utf-16-le", errors="ignore")
            self.cut_cells += 1
        cell = WriteOnlyCell(self._sheet, text)
        cell.data_type = "s"  # or openpyxl makes a formula of "=A1", and an error of "#N/A"
        if looks_like_formula(text):
            cell.quotePrefix = True  # so that it stays text when it is edited
        return cell

    def _cell(self, value: object) -> Any:
        if _has_cell_type(value):
            return value
        return self._text_cell(text) if (text := as_text(value)) else None

    def append(self, row: Row) -> None:
        if not self._room:
            self._add_sheet()
        self._sheet.append([self._cell(row.get(name)) for name in self._columns])
        self._room -= 1

    def abandon(self) -> None:
        """A sheet that is left open complains on standard error when it is collected."""
        for sheet in self.book.worksheets:
            if not sheet.closed:
                sheet.close()


def write_xlsx(rows: Iterable[Row], columns: Sequence[str], file: IO[bytes]) -> None:
    remaining = iter(rows)
    sample = list(islice(remaining, _SAMPLE_ROWS))
    workbook = _Workbook(columns, sample)
    try:
        for row in chain(sample, remaining):
            workbook.append(row)
        workbook.book.save(file)
    finally:
        workbook.abandon()
    if (sheets := len(workbook.book.worksheets)) > 1:
        message = f"a sheet holds {_SHEET_ROWS:,} rows at most, so the workbook has {sheets} sheets"
        warnings.warn(message, stacklevel=1)
    if workbook.cut_cells:
        warnings.warn(
            f"{workbook.cut_cells:,} cells were cut at Excel's limit of {_CELL_CHARACTERS:,} "
            "characters; write CSV, JSONL or Parquet to keep them whole",
            stacklevel=1,
        )
