"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from typing import Any

from keystrata.errors import KeystrataError, require_extra
from keystrata.io.columns import as_cell
from keystrata.io.options import ReadOptions
from keystrata.io.rows import HEADER_ROWS, Cells, Row, find_header, grid_rows, width
from keystrata.io.sources import read_zip


def _cell(value: object) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value, datetime) and value.time() == time():  # Excel has no plain dates
        value = value.date()
    return str(unescape(as_cell(value)))


def _grid(sheet: Any) -> Iterator[Cells]:
    sheet.reset_dimensions()  # some programs record the wrong ones
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if width(cells := list(map(_cell, values))):
            yield Cells(f"row {number}", cells)


def _sheet(book: Any, path: str, options: ReadOptions) -> Any:
    sheets = book.worksheets
    if options.sheet is None:
        shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        openings = ((sheet, list(islice(_grid(sheet), HEADER_ROWS))) for sheet in shown)
        found = [s for s, rows in openings if find_header(rows, options) is not None] or shown[:1]
        cause = "several sheets hold documents"
    else:
        found = [sheet for sheet in sheets if sheet.title.casefold() == options.sheet.casefold()]
        cause = f"there is no sheet {options.sheet}"
    if len(found) != 1:
        names = ", ".join(sheet.title for sheet in found or sheets)
        raise KeystrataError(f"{path}: {cause} (found: {names}); name one with --sheet")
    return found[0]


def read_xlsx(path: str, options: ReadOptions) -> Iterator[Row]:
    require_extra("formats", "reading XLSX", "openpyxl")
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # of styles, which are not read
    book = openpyxl.load_workbook(read_zip(path, options, "XLSX"), read_only=True, data_only=True)
    yield from grid_rows(_grid(_sheet(book, path, options)), path, options)
