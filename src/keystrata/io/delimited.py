"""CSV and TSV files."""

import csv
import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from keystrata.io.decoding import BAD_BYTES, has_bad_bytes, without_bad_bytes
from keystrata.io.options import ReadOptions
from keystrata.io.rows import (
    OUT_OF_MEMORY,
    Cells,
    Row,
    find_header,
    grid_rows,
    likeliest_header,
    opening_rows,
    width,
)
from keystrata.io.sources import open_lines

_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 200
_FENCE = "```"


def _are_rows(lines: list[str], delimiter: str, columns: int) -> bool:
    """Whether the lines that two quotation marks join are each a row of their own."""
    split = [line.split(delimiter) for line in lines if line.strip()]
    if columns < 2 or any(len(cells) < 2 for cells in split):
        return False
    if delimiter == "\t":  # a cell seldom holds tabs, unless it is indented
        indented = split[0][0] and not all(cells[0] for cells in split)
        return len(split[0]) == columns == len(split[-1]) and not indented
    shapes = {re.sub(r"\d+", "0", cells[0]) for cells in split}  # as of identifiers
    return len(shapes) == 1 and "0" in shapes.pop() and min(map(len, split)) >= columns


def _parse(lines: Iterable[str], delimiter: str, columns: int = 0) -> Iterator[Cells]:
    """A stray quotation mark costs its own row, and not the rest of the file."""
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []  # the lines of the row in hand
    number = 1

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    while True:
        fault = None
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, strict=True, skipinitialspace=delimiter != "\t"
            ):
                if len(taken) > 1 and _are_rows(taken, delimiter, columns):
                    _warn_of_quote(number, len(taken), split=delimiter == "\t")
                    if delimiter == "\t":
                        break
                is_blank = len(cells) == 1 and taken[0].isspace()
                yield Cells(f"line {number}", [] if is_blank else cells)
                number += len(taken)
                taken.clear()
            else:
                return
        except csv.Error as error:
            if delimiter != "\t" or "limit" in str(error):  # TSV is often saved unquoted
                fault = f"not valid CSV ({error}); double each quotation mark in a cell"
        except MemoryError:
            if not taken:
                raise
            yield Cells(f"line {number}", [""], OUT_OF_MEMORY)
            number += len(taken)
            taken.clear()
            continue
        again.extendleft(reversed(taken[1:]))
        yield Cells(f"line {number}", taken[0].rstrip("\r\n").split(delimiter), fault)
        number += 1
        taken.clear()


def _warn_of_quote(first: int, count: int, split: bool) -> None:
    outcome = "each was read as a row" if split else "they were read as one row"
    warnings.warn(
        f"quotation marks join lines {first} to {first + count - 1}, which look like rows, and "
        f"{outcome}; if that is wrong, save the table again from a spreadsheet",
        stacklevel=2,
    )


def _header_width(sample: list[str], delimiter: str, options: ReadOptions) -> tuple[bool, int, int]:
    """Whether a header is found, its named cells, and all its cells."""
    rows = opening_rows(_parse(sample, delimiter), options)
    if not any(width(row.cells) for row in rows):
        return False, 0, 0
    found = find_header(rows, options)
    header = rows[likeliest_header(rows) if found is None else found].cells
    return found is not None, width(header), len(header)


def _best_fit(sample: list[str], options: ReadOptions) -> tuple[tuple[bool, int, int], str]:
    fits = ((_header_width(sample, delimiter, options), delimiter) for delimiter in _DELIMITERS)
    return max(fits, key=lambda pair: pair[0])


def _checked(rows: Iterable[Cells], delimiter: str, columns: int) -> Iterator[Cells]:
    for row in rows:
        if has_bad_bytes("".join(row.cells)):
            row = Cells(row.place, list(map(without_bad_bytes, row.cells)), BAD_BYTES)
        elif len(row.cells) > columns and width(row.cells[columns:]):
            fault = f"more cells than the header's {columns}; quote a cell that holds {delimiter!r}"
            row = row._replace(error=row.error or fault)
        yield row


def read_delimited(path: str, options: ReadOptions) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), min(options.longest_record, 2**31 - 1)))
    with open_lines(path, options) as lines:
        sample = list(islice(lines, 1))
        if sample and sample[0].startswith(_FENCE):  # copied from a chat
            lines = (line for line in lines if line.strip() != _FENCE)
        (found, named, columns), delimiter = _best_fit(sample, options)
        if not found or named == 1:
            sample += islice(lines, _SAMPLE_LINES)
            (_, _, columns), delimiter = _best_fit(sample, options)
        if columns == 1:  # a lone column is saved with its commas and semicolons bare
            delimiter = "\t"
        rows = _parse(chain(sample, lines), delimiter, columns)
        yield from grid_rows(_checked(rows, delimiter, columns), path, options)
