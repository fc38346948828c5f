"""The output of `extract`: its flags, and how each format renders a result and is written."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from keystrata.batch.feed import can_be_read_again
from keystrata.batch.resume import record_path
from keystrata.cli import input_flags
from keystrata.errors import OptionError
from keystrata.io.documents import input_format
from keystrata.io.sources import STANDARD_INPUT
from keystrata.output import result_table
from keystrata.output.collection import Tally
from keystrata.output.destination import DATA_FORMATS, Destination
from keystrata.output.jsonl import as_jsonl, as_record
from keystrata.output.page import as_section, write_page
from keystrata.output.result import Result
from keystrata.output.terminal import as_highlighted, as_table

FORMATS = ("table", *DATA_FORMATS, "html")
_ONLY_FOR = {
    "highlight": ("table",),
    "include_text": ("jsonl", "json", "parquet"),
    "keep_columns": DATA_FORMATS,
    "resume": ("jsonl",),
    "scheduler": ("jsonl",),
}
_SUMMARY_COLUMNS = ("keyphrase", "key", "documents")


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default table, or by the extension of --output")
    add("--output", type=Path, metavar="FILE", help="default standard output; .gz compresses")
    add("--highlight", action="store_true", help="table: also show the text, with phrases marked")
    add("--keep-columns", action="store_true", help="keep the input's own columns")
    add("--include-text", action="store_true", help="jsonl, json, parquet: add the text as read")
    add("--summary", type=Path, metavar="FILE", help="phrases by document count; default CSV")


def choose(arguments: argparse.Namespace) -> Destination:
    path, named = arguments.output, arguments.format
    if arguments.scheduler:
        destination = Destination(path, named or "jsonl")  # a folder of shards
    elif arguments.resume and record_path(path).exists():
        # A run that was begun is plain JSONL, whatever its file is called.
        destination = replace(Destination.choose(path, named or "jsonl"), compressed=False)
    else:
        destination = Destination.choose(
            path, named, FORMATS, "jsonl" if arguments.resume else "table"
        )
    for option, formats in _ONLY_FOR.items():
        if getattr(arguments, option) and destination.format not in formats:
            raise OptionError(f"--{option.replace('_', '-')} needs --format {' or '.join(formats)}")
    if arguments.resume and destination.compressed:
        raise OptionError(f"--resume cannot finish a compressed file; leave .gz off {path}")
    return destination


def renderer(arguments: argparse.Namespace, destination: Destination) -> Callable[[Result], Any]:
    """What a worker makes of a result, for ``write`` to take."""
    if arguments.highlight:
        colour = not arguments.output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        return partial(as_highlighted, colour=colour)
    if destination.flat:
        return partial(result_table.as_cells, keep_columns=arguments.keep_columns)
    nested = {"with_text": arguments.include_text, "keep_columns": arguments.keep_columns}
    renderers: dict[str, Callable[[Result], Any]] = {
        "table": as_table,
        "html": as_section,
        "jsonl": partial(as_jsonl, **nested),
        "json": partial(as_record, **nested),
        "parquet": partial(result_table.as_nested, **nested),
    }
    return renderers[destination.format]


def _one_by_one(groups: Iterable[list[Any]]) -> Iterator[Any]:
    """Whoever reads standard output gets a group before the next is waited for."""
    for group in groups:
        yield from group
        sys.stdout.flush()


def write(
    groups: Iterable[list[Any]],
    destination: Destination,
    arguments: argparse.Namespace,
    files: list[str],
) -> None:
    rendered, keep = _one_by_one(groups), arguments.keep_columns
    with_terms = arguments.vocabulary is not None
    if destination.format in ("table", "jsonl"):
        with destination.open_text() as output:
            output.writelines(rendered)
    elif destination.format == "html":
        with destination.open_text() as output:
            write_page(rendered, output, arguments.inputs or [STANDARD_INPUT])
    elif destination.format == "json":
        destination.write_rows(rendered, columns=())
    elif destination.format == "parquet":
        reading = input_flags.options(arguments)
        all_parquet = all(input_format(file, reading) == "parquet" for file in files)
        kept_from = files if keep and all_parquet and can_be_read_again(files) else []
        ours = result_table.parquet_types(arguments.include_text, with_terms)
        result_table.write_nested(rendered, destination, ours, kept_from)
    elif destination.path is None and not keep and not can_be_read_again(files):
        result_table.stream_spreadsheet(rendered, destination, with_terms)
    else:
        result_table.write_spreadsheet(rendered, destination)


def write_summary(tally: Tally, destination: Destination) -> None:
    rows = (
        dict(zip(_SUMMARY_COLUMNS, (phrase.text, phrase.key, len(phrase.documents)), strict=True))
        for phrase in tally.leading(None)
    )
    destination.write_rows(rows, _SUMMARY_COLUMNS)
