"""What every reader of a table gives, and how a grid of cells finds its header."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from keystrata.errors import KeystrataError
from keystrata.io.columns import Record, find_columns, names_id, names_text
from keystrata.io.options import ReadOptions

OUT_OF_MEMORY = "too large for the memory that is free; split it"
_HEADER_ROWS = 30  # a title and notes may stand above the header
_LONGEST_NAME = 80
_VALUE = re.compile(r"[\W\d_T]*\d[\W\d_TZ]*|\S+@\S+|.*\w \w.*[.!]")  # number, address, sentence
_REMARK = re.compile(r"#|sep=|```")


class Row(NamedTuple):
    place: str  # for messages, such as "line 7"
    record: Record
    error: str | None = None
    shown: Record | None = None  # a workbook's record as text


class Cells(NamedTuple):
    place: str
    cells: Sequence[str]  # none at all for a blank line
    error: str | None = None
    values: Sequence[Any] | None = None  # a workbook's cells with their types


def width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _extent(cells: Sequence[str]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0)


def opening_rows(grid: Iterator[Cells], options: ReadOptions) -> list[Cells]:
    """Those among which the header may be. A plain header needs no others, so a pipe flows."""
    rows, filled = [], 0
    for row in grid:
        rows.append(row)
        filled += bool(width(row.cells))
        is_plain = filled == 1 and width(row.cells) > 1 and names_text(row.cells, options)
        if is_plain or filled == _HEADER_ROWS:
            break
    return rows


def _are_names(cells: Sequence[str]) -> bool:
    return not any(len(cell) > _LONGEST_NAME or _VALUE.fullmatch(cell.strip()) for cell in cells)


def _has_only_notes_above(rows: Sequence[Cells], index: int, options: ReadOptions) -> bool:
    """Whether a row is the header, and not data in which a cell happens to say "text"."""
    cells = rows[index].cells
    above = [row.cells for row in rows[:index] if width(row.cells)]
    if not above:
        return True
    if width(cells) > 1 and all(
        width(note) == 1 and _extent(note) < _extent(cells) for note in above
    ):
        return True
    # A header is as wide as the data, which a row that holds a bare separator is not.
    below = [_extent(row.cells) for row in rows[index + 1 :] if width(row.cells)]
    columns = min(_extent(cells), max(below, default=len(cells)))
    rivals = [
        note
        for note in above
        if _extent(note) >= columns and width(note[1:]) >= width(cells[1:columns])
        if _are_names(note)
    ]
    following = rows[index + 1].cells if index + 1 < len(rows) else ()
    set_apart = not width(rows[index - 1].cells) and bool(width(following))
    if width(cells) == 1:  # a lone column has no shape to go by
        if all(_REMARK.match(note[0]) for note in above):
            return True
        return set_apart or (len(above) == 1 and width(above[0]) == 1 and " " in "".join(above[0]))
    if not rivals:
        return _are_names(cells)
    is_terse = all(len(cell.split()) <= 2 for cell in cells)
    is_marked = names_id(cells, options) or (set_apart and is_terse and len(rivals) == 1)
    return is_marked and _are_names(cells)


def find_header(rows: Sequence[Cells], options: ReadOptions) -> int | None:
    """The first row that names the text's column; a lone cell gives way to a fuller row."""
    named = [
        index
        for index, row in enumerate(rows)
        if names_text(row.cells, options)
        and (options.text_columns or _has_only_notes_above(rows, index, options))
    ]
    return min(named, key=lambda index: width(rows[index].cells) == 1, default=None)


def likeliest_header(rows: Sequence[Cells]) -> int:
    """Where no row names the text's column: the first that is as wide as the table."""
    extents = [_extent(row.cells) for row in rows]
    usual = max(set(extents) - {0}, key=lambda extent: (extents.count(extent), extent))
    return next(at for at, extent in enumerate(extents) if extent >= usual)


def _record_keys(header: Sequence[str]) -> list[str]:
    keys: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        keys[name if name and name not in keys else f"column {number}"] = None
    return list(keys)


def _uneven_record(header: list[str], cells: Sequence[Any], empty: str | None) -> Record:
    """A column without a name is there only where it has a value."""
    names = header + [""] * (len(cells) - len(header))
    padded = chain(cells, [empty] * (len(header) - len(cells)))
    triples = zip(_record_keys(names), names, padded, strict=False)
    return {key: cell for key, name, cell in triples if name or cell != empty}


def grid_rows(grid: Iterator[Cells], path: str, options: ReadOptions) -> Iterator[Row]:
    opening = opening_rows(grid, options)
    if not any(width(row.cells) for row in opening):
        return
    found = find_header(opening, options)
    found = likeliest_header(opening) if found is None else found
    header = [cell.strip() for cell in opening[found].cells]
    try:
        find_columns(tuple(name[:_LONGEST_NAME] for name in header), options)
    except KeystrataError as error:
        raise KeystrataError(f"{path}: {error}") from None
    numbered = options.numbers_empty_rows and not names_id(header, options)
    yield from _records(header, chain(opening[found + 1 :], grid), numbered)


def _records(header: list[str], grid: Iterator[Cells], numbered: bool) -> Iterator[Row]:
    """Where rows are known by their numbers, an empty one keeps its place, but not at the end."""
    keys, may_repeat = _record_keys(header), width(header) > 1
    even_width = len(header) if all(header) else None
    empty_places = []

    def record(cells: Sequence[Any], empty: str | None) -> Record:
        if len(cells) == even_width:
            return dict(zip(keys, cells, strict=False))
        return _uneven_record(header, cells, empty)

    for place, cells, error, values in grid:
        if not error and not any(map(str.strip, cells)):
            if cells and numbered:
                empty_places.append(place)
            continue
        if may_repeat and cells[0].strip() == header[0] and list(map(str.strip, cells)) == header:
            continue  # the header again, at a page break
        if empty_places:
            yield from (Row(at, record((), "" if values is None else None)) for at in empty_places)
            empty_places.clear()
        if values is None:
            yield Row(place, record(cells, ""), error)
        else:
            yield Row(place, record(values, None), error, record(cells, ""))
