"""Tell what a collection says: its leading phrases, by group and over time."""

import argparse
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import cast

from keystrata.batch.workers import Workers, local_workers
from keystrata.cli import input_flags, method_flags, resuming, selection_flags
from keystrata.cli.output import check_output, report
from keystrata.cli.row_filter import Column, Condition, RowFilter
from keystrata.errors import OptionError, check_count
from keystrata.io.documents import Item, Unopened, input_files, read_items
from keystrata.io.options import ReadOptions
from keystrata.io.sources import STANDARD_INPUT
from keystrata.output import summary_page, summary_table
from keystrata.output.destination import DATA_FORMATS, Destination
from keystrata.output.spool import Spool
from keystrata.progress import with_progress
from keystrata.selection import Selection
from keystrata.summary.corpus import Corpus, Stored
from keystrata.summary.dates import ORDERS, PERIODS
from keystrata.summary.options import SummaryOptions
from keystrata.summary.study import Study

FORMATS = ("table", *DATA_FORMATS, "html")
_TOP_K, _MOST_ERRORS_SHOWN = 20, 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, a folder, or - for standard input")
    add("--method", metavar="NAME", help="see: keystrata methods")
    add(
        "--top-k",
        type=selection_flags.count_or_all,
        default=0,  # which is no count, and leaves it to the format
        metavar="N|all",
        help=f"for each group; default {_TOP_K}, or {summary_page.MOST_PHRASES:,} in html",
    )

    add = parser.add_argument_group("rows, groups and dates").add_argument
    add("--where", action="append", metavar="COLUMN=VALUE,...", help="or !=; repeatable")
    add("--group-by", metavar="COLUMN", help="list what sets each group apart from the rest")
    add("--date-column", metavar="COLUMN", help="add each phrase's share by period, and its trend")
    add("--period", choices=PERIODS, help="by the span of the dates if left out")
    add("--date-order", choices=ORDERS, help="how to read 01/02/2024, where the column cannot tell")
    add("--rising", action="store_true", help="list only the phrases that are rising")
    add("--keep-repeats", action="store_true", help="count every copy of a text")
    add("--keep-boilerplate", action="store_true", help="read lines that recur across documents")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default table, or by the extension of --output")
    add("--output", type=Path, metavar="FILE", help="default standard output")

    add = parser.add_argument_group("large runs").add_argument
    add("--workers", type=int, default=1, metavar="N", help="processes; default 1")
    add("--scheduler", metavar="ADDRESS", help="share the work over a Dask cluster")
    input_flags.add(parser)
    selection_flags.add(parser)
    method_flags.add(parser)


def run(arguments: argparse.Namespace) -> int:
    check_count("workers", arguments.workers)
    options = SummaryOptions(
        grouped=arguments.group_by is not None,
        dated=arguments.date_column is not None,
        period=arguments.period,
        date_order=arguments.date_order,
        rising=arguments.rising,
        keep_repeats=arguments.keep_repeats,
        keep_boilerplate=arguments.keep_boilerplate,
    )
    rows = RowFilter(
        [Condition(given) for given in arguments.where or ()],
        Column(arguments.group_by, "--group-by") if options.grouped else None,
        Column(arguments.date_column, "--date-column") if options.dated else None,
    )
    arguments.inputs = arguments.inputs or [STANDARD_INPUT]
    files, reading = input_files(arguments.inputs), input_flags.options(arguments)
    destination = Destination.choose(arguments.output, arguments.format, FORMATS, "table")
    sources = [*arguments.inputs, *files, *resuming.option_files(arguments).values()]
    check_output(arguments.output, sources)
    selection = Selection(**selection_flags.options(arguments))
    extractor = method_flags.extractor_for_workers(arguments)

    with Spool[Stored]() as spool, _workers(arguments) as workers:
        items = with_progress(_items(files, reading, workers), "reading")
        corpus = Corpus(rows.records(items), options, spool)
        study = Study(corpus, options, extractor, selection, workers, show_progress=True)
        for error in islice(corpus.errors.values(), _MOST_ERRORS_SHOWN):
            report(error)
        if not study.findings.total:
            destination.spare_earlier()
        _write(study, destination, arguments)
    return int(bool(corpus.errors))


def _workers(arguments: argparse.Namespace) -> AbstractContextManager[Workers]:
    if not arguments.scheduler:
        return local_workers(arguments.workers)
    if arguments.workers > 1:
        raise OptionError("--workers is for one machine; with --scheduler, leave it out")
    from keystrata.batch.cluster import cluster_workers

    return cluster_workers(arguments.scheduler)


def _items(files: list[str], reading: ReadOptions, workers: Workers) -> Iterator[Item]:
    """Rows are read here. Files of one document, such as PDFs, are parsed by the workers."""
    entries = chain.from_iterable(read_items(path, reading) for path in files)
    for is_row, run in groupby(entries, lambda entry: isinstance(entry, Item)):
        if is_row:
            yield from cast(Iterator[Item], run)
        else:
            yield from workers.map(partial(Unopened.open, options=reading), run)


def _write(study: Study, destination: Destination, arguments: argparse.Namespace) -> None:
    options, is_page = study.options, destination.format == "html"
    top_k = arguments.top_k
    if top_k == 0:
        top_k = summary_page.MOST_PHRASES if is_page else _TOP_K
    if is_page:
        with destination.open_text() as output:
            summary_page.write_summary_page(
                study, top_k, output, arguments.inputs, arguments.group_by, arguments.where or ()
            )
    elif destination.format == "table":
        with destination.open_text() as output:
            output.writelines(summary_table.as_tables(study, top_k, arguments.group_by))
    else:
        summary = study.summary(top_k, options.rising)
        summary_table.write_rows(summary, destination)
        if not summary and (options.rising or options.grouped):
            report(summary_table.why_empty(options))
    if destination.path or destination.format != "table":
        report(", ".join(study.census().facts()))
