"""Parquet files."""

from collections.abc import Iterator
from typing import Any

from keystrata.errors import KeystrataError, require_extra
from keystrata.io.columns import find_columns
from keystrata.io.options import ReadOptions
from keystrata.io.rows import Row
from keystrata.io.sources import as_plain_file, too_large, unpacked_limit

_BATCH_ROWS = 256
_BUFFER_BYTES = 1 << 20


def _in_microseconds(kind: Any) -> Any:
    """The same type without nanoseconds, which Python's own times cannot hold."""
    import pyarrow as arrow

    types = arrow.types
    if types.is_struct(kind):
        return arrow.struct([field.with_type(_in_microseconds(field.type)) for field in kind])
    if types.is_map(kind):
        return arrow.map_(_in_microseconds(kind.key_type), _in_microseconds(kind.item_type))
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        inner = _in_microseconds(kind.value_type)
        return kind if inner == kind.value_type else arrow.large_list(inner)
    if getattr(kind, "unit", None) != "ns":
        return kind
    if types.is_timestamp(kind):
        return arrow.timestamp("us", kind.tz)
    return arrow.duration("us") if types.is_duration(kind) else arrow.time64("us")


def _values(column: Any, kind: Any) -> list[Any]:
    column = column if kind == column.type else column.cast(kind, safe=False)
    try:
        return list(column.to_pylist())
    except (ValueError, OverflowError):
        return list(map(_value, column))


def _value(cell: Any) -> Any:
    """What Python cannot hold, such as a date past the year 9999, comes as it is stored."""
    try:
        return cell.as_py()
    except UnicodeError:
        return cell.as_buffer().to_pybytes()
    except (ValueError, OverflowError):
        return getattr(cell, "value", None)


def read_parquet(path: str, options: ReadOptions) -> Iterator[Row]:
    require_extra("formats", "reading Parquet", "pyarrow")
    from pyarrow.parquet import ParquetFile

    with (
        as_plain_file(path, options) as source,
        ParquetFile(source, buffer_size=_BUFFER_BYTES, pre_buffer=False) as file,
    ):
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        if sum(group.total_byte_size for group in groups) > unpacked_limit(path, options):
            raise too_large(path, options)
        names = tuple(file.schema_arrow.names)
        try:
            find_columns(names, options)
        except KeystrataError as error:
            raise KeystrataError(f"{path}: {error}") from None
        kinds = list(map(_in_microseconds, file.schema_arrow.types))
        batches = file.iter_batches(_BATCH_ROWS, use_threads=False)
        rows = (row for b in batches for row in zip(*map(_values, b.columns, kinds), strict=True))
        for number, values in enumerate(rows, 1):
            yield Row(f"row {number}", dict(zip(names, values, strict=True)))
