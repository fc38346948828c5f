"""The documents in files, folders and standard input."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from keystrata.errors import KeystrataError, OptionError, first_line
from keystrata.io.columns import Record, fallback_id, find_columns
from keystrata.io.delimited import read_delimited
from keystrata.io.json_files import read_json, read_jsonl
from keystrata.io.markup import read_docx, read_html, read_markdown
from keystrata.io.options import ReadOptions
from keystrata.io.parquet import read_parquet
from keystrata.io.pdf import read_pdf
from keystrata.io.rows import Row
from keystrata.io.sources import STANDARD_INPUT, check_exists, open_text, suffix, too_long
from keystrata.io.xlsx import read_xlsx
from keystrata.types import Document


def _read_text(path: str, options: ReadOptions) -> Document:
    with open_text(path, options) as file:
        text = file.read(options.max_characters + 1)
    if len(text) > options.max_characters:
        raise too_long(path, options)
    return Document(text)


_SINGLE: dict[str, Callable[[str, ReadOptions], Document]] = {
    "text": _read_text,
    "markdown": read_markdown,
    "html": read_html,
    "pdf": read_pdf,
    "docx": read_docx,
}
TABLES: dict[str, Callable[[str, ReadOptions], Iterator[Row]]] = {
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_delimited,
    "tsv": read_delimited,
    "xlsx": read_xlsx,
    "parquet": read_parquet,
}
INPUT_FORMATS = (*_SINGLE, *TABLES)
_BY_SUFFIX = {
    **{f".{name}": name for name in INPUT_FORMATS},
    **{".txt": "text", ".md": "markdown", ".htm": "html", ".xhtml": "html"},
    **{".ndjson": "jsonl", ".tab": "tsv", ".xlsm": "xlsx", ".pq": "parquet"},
}
_SAVE_AS = {".doc": "DOCX", ".odt": "DOCX", ".rtf": "DOCX", ".xls": "XLSX", ".ods": "XLSX"}


@dataclass(frozen=True, slots=True)
class Item:
    """One document of the input. One that failed keeps its place, with the cause."""

    document: Document
    place: str
    record: Record | None = None  # its row, in a table
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Unopened:
    """A file of one document, which whoever extracts from it will parse."""

    path: str

    def open(self, options: ReadOptions) -> Item:
        try:
            with _naming_faults(self.path, options):
                document = _SINGLE[input_format(self.path, options)](self.path, options)
        except KeystrataError as error:
            return _failed(self.path, error)
        return Item(replace(document, id=self.path), self.path)


def input_format(path: str, options: ReadOptions) -> str:
    return options.input_format or _BY_SUFFIX.get(suffix(path), "text")


def input_files(inputs: Sequence[str]) -> list[str]:
    """A folder gives its files of known formats, at any depth and in order of name."""
    files = []
    for name in inputs:
        check_exists(name)
        if name == STANDARD_INPUT or not Path(name).is_dir():
            files.append(name)
            continue
        visible = [
            str(path)
            for path in sorted(Path(name).rglob("*"))
            if not path.is_dir()
            and not any(part.startswith((".", "~$")) for part in path.relative_to(name).parts)
        ]
        known = [path for path in visible if suffix(path) in (*_BY_SUFFIX, *_SAVE_AS)]
        if not known:
            raise OptionError(
                f"the folder {name} has no {', '.join(INPUT_FORMATS)} file; name each"
            )
        if skipped := sorted(set(visible).difference(known)):
            message = f"skipped {len(skipped)} files of unknown format, such as {skipped[0]}"
            warnings.warn(message, stacklevel=2)
        files += known
    return files


@contextmanager
def _naming_faults(path: str, options: ReadOptions) -> Iterator[None]:
    if options.input_format is None and (kind := _SAVE_AS.get(suffix(path))):
        raise KeystrataError(f"{path} is in a format that cannot be read; save it as {kind}")
    try:
        yield
    except KeystrataError:
        raise
    except Exception as error:  # each format's library raises its own kinds on a damaged file
        raise KeystrataError(
            f"cannot read {path} as {input_format(path, options)} ({first_line(error)}); "
            "save it again, or give its --input-format"
        ) from error


def _failed(path: str, error: KeystrataError) -> Item:
    return Item(Document("", id=path), path, error=str(error))


def read_items(path: str, options: ReadOptions) -> Iterator[Item | Unopened]:
    read_table = TABLES.get(input_format(path, options))
    if read_table is None:
        yield Unopened(path).open(options) if path == STANDARD_INPUT else Unopened(path)
        return
    try:
        with _naming_faults(path, options):
            for position, row in enumerate(read_table(path, options), 1):
                yield _row_item(row, f"{path}, {row.place}", position, options)
    except KeystrataError as error:
        yield _failed(path, error)


def _row_item(row: Row, place: str, position: int, options: ReadOptions) -> Item:
    cause = row.error
    if cause is None:
        try:
            document = find_columns(tuple(row.record), options).document(row.record, position)
            return Item(document, place, row.record)
        except KeystrataError as error:
            cause = str(error)
    identifier = fallback_id(row.record, options, position)
    return Item(Document("", id=identifier), place, row.record, f"{place}: {cause}")


def sound_items(inputs: Sequence[str], options: ReadOptions) -> Iterator[Item]:
    """For work that must have every document: the first fault is an error."""
    for path in input_files(inputs):
        for entry in read_items(path, options):
            item = entry.open(options) if isinstance(entry, Unopened) else entry
            if item.error:
                raise KeystrataError(item.error)
            yield item
