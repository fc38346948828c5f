"""Parquet files."""

import io
from collections.abc import Iterator
from pathlib import Path

from keystrata.errors import KeystrataError, require_extra
from keystrata.io.columns import find_columns
from keystrata.io.options import ReadOptions
from keystrata.io.rows import Row
from keystrata.io.sources import read_bytes, too_large, unpacked_limit

_BATCH_ROWS = 64
_BUFFER_BYTES = 1 << 20


def read_parquet(path: str, options: ReadOptions) -> Iterator[Row]:
    require_extra("formats", "reading Parquet", "pyarrow")
    from pyarrow.parquet import ParquetFile

    seekable = Path(path).is_file() and not path.lower().endswith(".gz")
    source = path if seekable else io.BytesIO(read_bytes(path, options))
    with ParquetFile(source, buffer_size=_BUFFER_BYTES, pre_buffer=False) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        if sum(group.total_byte_size for group in groups) > unpacked_limit(path, options):
            raise too_large(path, options)
        try:
            find_columns(tuple(file.schema_arrow.names), options)
        except KeystrataError as error:
            raise KeystrataError(f"{path}: {error}") from None
        batches = file.iter_batches(_BATCH_ROWS, use_threads=False)
        for number, record in enumerate((row for b in batches for row in b.to_pylist()), 1):
            yield Row(f"row {number}", record)
