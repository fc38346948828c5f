"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from functools import cached_property
from typing import Any

from keystrata.errors import KeystrataError, require_extra
from keystrata.io.columns import Unreadable, as_cell
from keystrata.io.options import ReadOptions
from keystrata.io.rows import Cells, Row, find_header, grid_rows, opening_rows
from keystrata.io.sources import read_zip

_NEVER_CALCULATED = Unreadable(
    "is a formula with no stored value; open the workbook in a spreadsheet and save it"
)


class _Workbook:
    """openpyxl reads formulas or their results, so a sheet that has formulas is read twice."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self.sheets = self._load(data_only=False).worksheets

    def _load(self, data_only: bool) -> Any:
        import openpyxl

        warnings.filterwarnings("ignore", module="openpyxl")  # of styles, which are not read
        book = openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, data_only=data_only)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs record the wrong ones
        return book

    @cached_property
    def _calculated(self) -> Any:
        return self._load(data_only=True)

    def _results(self, title: str) -> Iterator[tuple[int, Any]]:
        yield from enumerate(self._calculated[title].iter_rows(), 1)

    def grid(self, sheet: Any) -> Iterator[Cells]:
        results = self._results(sheet.title)
        for number, row in enumerate(sheet.iter_rows(), 1):
            values = [cell.value for cell in row]
            if formulas := [at for at, cell in enumerate(row) if cell.data_type == "f"]:
                stored = next(cells for at, cells in results if at == number)
                for at in formulas:
                    is_absent = stored[at].value is None and stored[at].data_type == "n"
                    values[at] = _NEVER_CALCULATED if is_absent else stored[at].value
            values = list(map(_value, values)) or [None]
            texts = [value if isinstance(value, str) else as_cell(value) for value in values]
            typed = [None if value is _NEVER_CALCULATED else value for value in values]
            yield Cells(f"row {number}", texts, values=typed)


def _value(value: object) -> object:
    if isinstance(value, datetime) and value.time() == time():  # Excel has no plain dates
        return value.date()
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)
    return value


def _sheet(book: _Workbook, path: str, options: ReadOptions) -> Any:
    if options.sheet is None:
        shown = [sheet for sheet in book.sheets if sheet.sheet_state == "visible"]
        openings = [(sheet, opening_rows(book.grid(sheet), options)) for sheet in shown]
        found = [sheet for sheet, rows in openings if find_header(rows, options) is not None]
        found = found or [max(openings, key=lambda pair: len(pair[1]))[0]]  # for the error to list
        cause = "several sheets hold documents"
    else:
        found = [s for s in book.sheets if s.title.casefold() == options.sheet.casefold()]
        cause = f"there is no sheet {options.sheet}"
    if len(found) != 1:
        names = ", ".join(sheet.title for sheet in found or book.sheets)
        raise KeystrataError(f"{path}: {cause} (found: {names}); name one with --sheet")
    return found[0]


def read_xlsx(path: str, options: ReadOptions) -> Iterator[Row]:
    require_extra("formats", "reading XLSX", "openpyxl")
    book = _Workbook(read_zip(path, options, "XLSX").read())
    yield from grid_rows(book.grid(_sheet(book, path, options)), path, options)
