"""CSV and TSV files."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from keystrata.io.options import ReadOptions
from keystrata.io.rows import HEADER_ROWS, Cells, Row, find_header, grid_rows, width
from keystrata.io.sources import bounded_lines, open_text

_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 200


def _parse(lines: Iterable[str], delimiter: str) -> Iterator[Cells]:
    """A stray quotation mark costs its own row, and not the rest of the file."""
    numbered = enumerate(lines, 1)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while item := again.popleft() if again else next(numbered, None):
            taken.append(item)
            yield item[1]

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t"
            ):
                yield Cells(f"line {taken[0][0]}", cells)
                taken.clear()
            return
        except csv.Error as error:
            (number, line), *later = taken
            taken.clear()
            again.extendleft(reversed(later))
            fault: str | None = f"not valid CSV ({error}); double each quotation mark in a cell"
            if delimiter == "\t" and "limit" not in str(error):  # TSV is often saved unquoted
                fault = None
            yield Cells(f"line {number}", line.rstrip("\r\n").split(delimiter), fault)


def _header_width(sample: list[str], delimiter: str, options: ReadOptions) -> tuple[bool, int, int]:
    """Whether a header is found, its named cells, and all its cells."""
    rows = list(islice((r for r in _parse(sample, delimiter) if width(r.cells)), HEADER_ROWS))
    found = find_header(rows, options)
    if found is None:
        return False, max((width(row.cells) for row in rows[:3]), default=0), 0
    return True, width(rows[found].cells), len(rows[found].cells)


def _fitted(rows: Iterable[Cells], delimiter: str, columns: int) -> Iterator[Cells]:
    for row in rows:
        if columns and width(row.cells[columns:]):
            fault = f"more cells than the header's {columns}; quote a cell that holds {delimiter!r}"
            row = row._replace(error=row.error or fault)
        yield row


def read_delimited(path: str, options: ReadOptions) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), min(options.longest_record, 2**31 - 1)))
    with open_text(path, options) as file:
        lines = bounded_lines(file, path, options)
        sample = list(islice(lines, _SAMPLE_LINES))
        fits = {delimiter: _header_width(sample, delimiter, options) for delimiter in _DELIMITERS}
        delimiter = max(fits, key=fits.__getitem__)
        columns = fits[delimiter][2]
        if columns == 1:  # a lone column is saved with its commas and semicolons bare
            delimiter = "\t"
        rows = _fitted(_parse(chain(sample, lines), delimiter), delimiter, columns)
        yield from grid_rows(rows, path, options)
