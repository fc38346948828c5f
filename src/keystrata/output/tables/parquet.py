"""Parquet, in which a column has one type: its values' own, or text where they have none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from itertools import islice
from typing import IO, Any

from keystrata.output.spool import Spool
from keystrata.output.tables.values import Row, as_text, each_leaf, encodable

_BATCH_ROWS = 256
_ROW_GROUP_BYTES = 32_000_000
# Arrow would make one type of other mixtures too, and change values: True to 1.0, say.
_FAITHFUL_MIXTURES = ({int, float}, {date, datetime}, {list, tuple})

Batch = dict[str, list[Any]]


def _array(values: list[Any], kind: Any = None) -> Any:
    """Raises ValueError if the values do not fit the Arrow type, or have none in common."""
    import pyarrow as pa

    if kind == pa.string():
        return pa.array([v if v is None else encodable(as_text(v)) for v in values], kind)
    if "string" not in str(kind):
        values = [None if isinstance(v, str) and not v else v for v in values]  # an empty cell
    found = {type(value) for value in values if value is not None}
    if len(found) > 1 and found not in _FAITHFUL_MIXTURES:
        raise ValueError("values of several types")
    if datetime in found or (kind is not None and pa.types.is_timestamp(kind)):
        values = [datetime.combine(v, time()) if type(v) is date else v for v in values]
    try:
        try:
            return pa.array(values, kind)
        except UnicodeError:
            return pa.array(each_leaf(_encodable_leaf, values), kind)
    except (pa.ArrowException, TypeError, OverflowError) as error:
        raise ValueError(error) from error


def _encodable_leaf(value: Any) -> Any:
    return encodable(value) if isinstance(value, str) else value


def _common_type(first: Any, second: Any) -> Any:
    import pyarrow as pa

    for day, moment in ((first, second), (second, first)):
        if pa.types.is_date(day) and pa.types.is_timestamp(moment):
            return moment
    try:
        schemas = [pa.schema({"column": kind}) for kind in (first, second)]
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except pa.ArrowException:
        return pa.string()


def _inferred_types(batches: Iterable[Batch], names: Sequence[str]) -> dict[str, Any]:
    import pyarrow as pa

    types = dict.fromkeys(names, pa.null())
    for batch in batches:
        for name in names:
            try:
                types[name] = _common_type(types[name], _array(batch[name]).type)
            except ValueError:
                types[name] = pa.string()
    return {name: pa.string() if kind == pa.null() else kind for name, kind in types.items()}


def _can_be_stored(kind: Any) -> bool:
    """Parquet has no type for an empty object, for one."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    try:
        ParquetWriter(pa.BufferOutputStream(), pa.schema({"column": kind})).close()
    except pa.ArrowException:
        return False
    return True


def _checked_types(batches: Iterable[Batch], types: Mapping[str, Any]) -> dict[str, Any]:
    """Text in place of any type that does not hold all of its column."""
    import pyarrow as pa

    checked = {name: kind if _can_be_stored(kind) else pa.string() for name, kind in types.items()}
    for batch in batches:
        for name, kind in checked.items():
            try:
                _array(batch[name], kind)
            except ValueError:
                checked[name] = pa.string()
    return checked


def _row_groups(batches: Iterable[Batch], types: Mapping[str, Any]) -> Iterator[Any]:
    import pyarrow as pa

    tables, size = [], 0
    for batch in batches:
        tables.append(pa.table({encodable(n): _array(batch[n], kind) for n, kind in types.items()}))
        if (size := size + tables[-1].nbytes) >= _ROW_GROUP_BYTES:
            yield pa.concat_tables(tables)
            tables, size = [], 0
    if tables:
        yield pa.concat_tables(tables)


def write_parquet(
    rows: Iterable[Row], columns: Sequence[str], file: IO[bytes], known_types: Mapping[str, Any]
) -> None:
    """A column's type depends on all of its values, so the rows wait on disk."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    remaining = iter(rows)
    with Spool[Batch]() as batches:
        while batch := list(islice(remaining, _BATCH_ROWS)):
            batches.append({name: [row.get(name) for row in batch] for name in columns})
        types = _inferred_types(batches, [name for name in columns if name not in known_types])
        types = _checked_types(batches, {name: {**known_types, **types}[name] for name in columns})
        schema = pa.schema({encodable(name): kind for name, kind in types.items()})
        with ParquetWriter(file, schema) as writer:
            for group in _row_groups(batches, types):
                writer.write_table(group)
