"""The documents in files, folders and standard input."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from keystrata.errors import KeystrataError, first_line
from keystrata.io.columns import Record, fallback_id, find_columns
from keystrata.io.delimited import read_delimited
from keystrata.io.docx import read_docx
from keystrata.io.folders import expand_inputs
from keystrata.io.json_files import read_json, read_jsonl
from keystrata.io.mail import read_eml, read_mbox
from keystrata.io.markdown import read_markdown
from keystrata.io.options import ReadOptions
from keystrata.io.parquet import read_parquet
from keystrata.io.pdf import read_pdf
from keystrata.io.plain import read_text
from keystrata.io.rows import Row
from keystrata.io.sources import STANDARD_INPUT, suffix
from keystrata.io.web_page import read_html
from keystrata.io.xlsx import read_xlsx
from keystrata.types import Document

_SINGLE: dict[str, Callable[[str, ReadOptions], Document]] = {
    "text": read_text,
    "markdown": read_markdown,
    "html": read_html,
    "pdf": read_pdf,
    "docx": read_docx,
    "eml": read_eml,
}
TABLES: dict[str, Callable[[str, ReadOptions], Iterator[Row]]] = {
    "jsonl": read_jsonl,
    "json": read_json,
    "csv": read_delimited,
    "tsv": read_delimited,
    "xlsx": read_xlsx,
    "parquet": read_parquet,
    "mbox": read_mbox,
}
INPUT_FORMATS = (*_SINGLE, *TABLES)
_BY_SUFFIX = {
    **{f".{name}": name for name in INPUT_FORMATS},
    **{".txt": "text", ".md": "markdown", ".htm": "html", ".xhtml": "html"},
    **{".ndjson": "jsonl", ".tab": "tsv", ".xlsm": "xlsx", ".pq": "parquet", ".docm": "docx"},
}
_SAVE_AS = {
    **dict.fromkeys([".doc", ".odt", ".rtf"], "DOCX"),
    **dict.fromkeys([".xls", ".ods"], "XLSX"),
}


@dataclass(frozen=True, slots=True)
class Item:
    """One document of the input. One that failed keeps its place, with the cause."""

    document: Document
    place: str
    record: Record | None = None  # its row in a table, with the types that the format gives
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
    """The files that these names, folders and patterns stand for."""
    return expand_inputs(inputs, {*_BY_SUFFIX, *_SAVE_AS})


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
            yield from _row_items(read_table(path, options), path, options)
    except KeystrataError as error:
        yield _failed(path, error)


def table_rows(path: str, kind: str, options: ReadOptions) -> Iterator[Row]:
    """For a table that holds something other than documents."""
    with _naming_faults(path, options):
        yield from TABLES[kind](path, options)


def _row_items(rows: Iterator[Row], path: str, options: ReadOptions) -> Iterator[Item]:
    names, columns = None, None
    for position, (line, record, cause, shown) in enumerate(rows, 1):
        place, cells = f"{path}, {line}", shown or record
        if cause is None:
            try:
                if columns is None or tuple(cells) != names:  # most rows are like the last
                    columns, names = find_columns(tuple(cells), options), tuple(cells)
                yield Item(columns.document(cells, position), place, record)
                continue
            except KeystrataError as error:
                cause = str(error)
        identifier = fallback_id(cells, options, position)
        yield Item(Document("", id=identifier), place, record, f"{place}: {cause}")


def sound_items(inputs: Sequence[str], options: ReadOptions) -> Iterator[Item]:
    """For work that must have every document: the first fault is an error."""
    for path in input_files(inputs):
        for entry in read_items(path, options):
            item = entry.open(options) if isinstance(entry, Unopened) else entry
            if item.error:
                raise KeystrataError(item.error)
            yield item
