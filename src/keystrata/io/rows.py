"""What every reader of a table gives, and how a grid of cells finds its header."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from keystrata.errors import KeystrataError
from keystrata.io.columns import Record, find_columns, names_text
from keystrata.io.options import ReadOptions

HEADER_ROWS = 30  # a title and notes may stand above the header


class Row(NamedTuple):
    place: str  # for messages, such as "line 7"
    record: Record
    error: str | None = None


class Cells(NamedTuple):
    place: str
    cells: Sequence[str]
    error: str | None = None


def width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_header(rows: Sequence[Cells], options: ReadOptions) -> int | None:
    """The first row that names a text column; a lone cell gives way to a fuller row."""
    named = [index for index, row in enumerate(rows) if names_text(row.cells, options)]
    return min(named, key=lambda index: width(rows[index].cells) == 1, default=None)


def grid_rows(grid: Iterable[Cells], path: str, options: ReadOptions) -> Iterator[Row]:
    filled = (row for row in grid if row.error or width(row.cells))
    opening = list(islice(filled, HEADER_ROWS))
    if not opening:
        return
    found = find_header(opening, options)
    if found is None:  # the likeliest header, for the error to list
        found = max(range(len(opening)), key=lambda index: width(opening[index].cells))
    header = [cell.strip() for cell in opening[found].cells]
    try:
        find_columns(tuple(name[:80] for name in header), options)
    except KeystrataError as error:
        raise KeystrataError(f"{path}: {error}") from None

    for place, cells, error_in_row in chain(opening[found + 1 :], filled):
        if [cell.strip() for cell in cells] == header:  # repeated at a page break
            continue
        record: dict[str, str] = {}
        for number, (name, cell) in enumerate(zip_longest(header, cells, fillvalue=""), 1):
            if name or cell:
                record[name if name and name not in record else f"column {number}"] = cell
        yield Row(place, record, error_in_row)
