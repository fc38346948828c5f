"""Where an output goes, and in which format."""

import gzip
import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TextIO

from keystrata.errors import KeystrataError, OptionError, require_extra
from keystrata.output.replacing import is_stream, replacing
from keystrata.output.tables.delimited import write_delimited
from keystrata.output.tables.json_files import as_line, write_json
from keystrata.output.tables.parquet import write_parquet
from keystrata.output.tables.values import Row
from keystrata.output.tables.xlsx import write_xlsx

DATA_FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx", "parquet")
_FLAT_FORMATS = ("csv", "tsv", "xlsx")
_BINARY_FORMATS = {"xlsx": "openpyxl", "parquet": "pyarrow"}  # with the library that writes each
_BY_EXTENSION = {
    **{name: name for name in (*DATA_FORMATS, "html")},
    **{"htm": "html", "ndjson": "jsonl", "tab": "tsv", "pq": "parquet"},
}
_NEVER_WRITTEN = (
    "xls xlsm xlsb ods numbers doc docx odt rtf pdf pptx md xml xhtml yaml yml toml "
    "arrow feather orc avro db sqlite sqlite3 duckdb h5 hdf5 pkl pickle sav dta rds "
    "png svg jpg jpeg zip tar tgz bz2 xz zst lz4 7z rar"
).split()
_GZIP_LEVEL = 6  # the gzip command's own; Python's 9 is much slower and saves little


def _is_gzip(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".gz"


def _format_by_name(path: Path, formats: Collection[str]) -> str | None:
    """None for an extension that promises no format, such as .txt."""
    extension = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    named = _BY_EXTENSION.get(extension)
    if extension in _NEVER_WRITTEN or (named and named not in formats):
        extensions = ", ".join(f".{name}" for name in formats if name in _BY_EXTENSION)
        raise OptionError(f"cannot write {path} as .{extension}; end its name in {extensions}")
    return named


def _check_writable(path: Path) -> None:
    """Before the work, so that a long run does not end in a refusal."""
    if path.is_dir() or not path.resolve().parent.is_dir():
        raise OptionError(f"cannot write {path}; name a file in a folder that exists")
    if is_stream(path):
        return
    if path.exists():
        try:
            path.open("ab").close()
        except OSError as error:
            raise KeystrataError(
                f"cannot write {path}: {error.strerror}; "
                "close it in any program that has it open, and check its permissions"
            ) from None
    elif not os.access(path.resolve().parent, os.W_OK):
        raise KeystrataError(f"cannot write {path}: its folder is read-only; choose another")


@dataclass(frozen=True)
class Destination:
    """A file, or standard output if ``path`` is None.

    An earlier file is replaced only when the writing ends without an exception.
    """

    path: Path | None
    format: str
    compressed: bool = False

    @classmethod
    def choose(
        cls,
        path: Path | None,
        named_format: str | None = None,
        formats: Collection[str] = DATA_FORMATS,
        default: str = "csv",
    ) -> "Destination":
        """The format is the one named, or else the extension's. Refuses what cannot be written."""
        chosen = named_format or (path and _format_by_name(path, formats)) or default
        if library := _BINARY_FORMATS.get(chosen):
            if path is None:
                raise OptionError(f"{chosen} is not text; give --output a file's name")
            if _is_gzip(path):
                raise OptionError(f"{chosen} is compressed already; leave .gz off {path}")
            require_extra("formats", f"writing {chosen}", library)
        if path is not None:
            _check_writable(path)
        return cls(path, chosen, _is_gzip(path))

    @property
    def flat(self) -> bool:
        """Whether a cell holds one plain value, so that a list is best joined first."""
        return self.format in _FLAT_FORMATS

    def holds_earlier_output(self) -> bool:
        if self.path is None or is_stream(self.path):
            return False
        return self.path.is_file() and self.path.stat().st_size > 0

    def spare_earlier(self) -> None:
        """For a run that has no result: fails, if it would replace something."""
        if self.holds_earlier_output():
            raise KeystrataError(
                f"no document gave a result, so {self.path} is left as it was; "
                "check the input and its columns"
            )

    @contextmanager
    def _open_bytes(self) -> Iterator[IO[bytes]]:
        assert self.path is not None
        with replacing(self.path) as file:
            if not self.compressed:
                yield file
                return
            # With no name or time in its header, equal results make equal files.
            packed: Any = gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0)
            with packed:
                yield packed

    @contextmanager
    def open_text(self) -> Iterator[TextIO]:
        if self.path is None:
            yield sys.stdout
            return
        # Excel needs a byte-order mark to read a CSV file as UTF-8.
        encoding = "utf-8-sig" if self.format == "csv" and not self.compressed else "utf-8"
        with self._open_bytes() as file:
            text = io.TextIOWrapper(file, encoding, errors="backslashreplace", newline="")
            yield text
            text.detach()

    def write_rows(
        self,
        rows: Iterable[Row],
        columns: Sequence[str],
        parquet_types: Mapping[str, Any] | None = None,
    ) -> None:
        """Write rows of plain values in one of the data formats.

        JSON gets each row as it is. The others get ``columns``, empty where a row lacks one.
        ``parquet_types`` are Arrow types, for columns whose values do not tell theirs.
        """
        if self.format in _BINARY_FORMATS:
            with self._open_bytes() as file:
                if self.format == "xlsx":
                    write_xlsx(rows, columns, file)
                else:
                    write_parquet(rows, columns, file, parquet_types or {})
            return
        with self.open_text() as text:
            if self.format == "jsonl":
                text.writelines(map(as_line, rows))
            elif self.format == "json":
                write_json(rows, text)
            else:
                write_delimited(rows, columns, text, "\t" if self.format == "tsv" else ",")
