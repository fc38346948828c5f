"""Extract the keyphrases of files, folders or standard input."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from keystrata.batch.job import Job, Outcome
from keystrata.cli import input_flags, method_flags, resuming, selection_flags
from keystrata.cli.output import check_not_an_input, check_output, open_output, report
from keystrata.errors import OptionError, check_count
from keystrata.io.documents import input_files, read_items
from keystrata.io.sources import STANDARD_INPUT
from keystrata.output.collection import Tally, write_summary
from keystrata.output.jsonl import as_jsonl
from keystrata.output.page import as_section, write_page
from keystrata.output.result import Result
from keystrata.output.spreadsheet import as_cells, write_csv
from keystrata.output.terminal import as_highlighted, as_table
from keystrata.progress import with_progress
from keystrata.selection import Selection

FORMATS = ("table", "jsonl", "csv", "html")
_ONLY_FOR = {
    "highlight": "table",
    "include_text": "jsonl",
    "resume": "jsonl",
    "keep_columns": "csv",
}
_MOST_ERRORS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, a folder, or - for standard input")
    add("--method", metavar="NAME", help="see: keystrata methods")
    add(
        "--top-k", type=selection_flags.count_or_all, default=10, metavar="N|all", help="default 10"
    )

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default table, or by the extension of --output")
    add("--output", type=Path, metavar="FILE", help="default standard output")
    add("--highlight", action="store_true", help="table: also show the text, with phrases marked")
    add("--keep-columns", action="store_true", help="csv: keep the input's own columns")
    add("--include-text", action="store_true", help="jsonl: add the text that the offsets index")
    add("--summary", type=Path, metavar="FILE", help="phrases by document count, as CSV or JSONL")

    add = parser.add_argument_group("large runs").add_argument
    add("--workers", type=int, default=1, metavar="N", help="processes; default 1")
    add("--resume", action="store_true", help="finish the JSONL --output of an interrupted run")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster; --output is then a folder")
    input_flags.add(parser)
    selection_flags.add(parser)
    method_flags.add(parser)


def _format(arguments: argparse.Namespace) -> str:
    suffix = arguments.output.suffix.lower()[1:] if arguments.output else None
    implied = "jsonl" if arguments.scheduler or arguments.resume else "table"
    chosen: str = arguments.format or (suffix if suffix in FORMATS else implied)
    for option, needed in {**_ONLY_FOR, "scheduler": "jsonl"}.items():
        if getattr(arguments, option) and chosen != needed:
            raise OptionError(f"--{option.replace('_', '-')} needs --format {needed}")
    return chosen


def _renderer(arguments: argparse.Namespace, form: str) -> Callable[[Result], Any]:
    if arguments.highlight:
        colour = not arguments.output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        return partial(as_highlighted, colour=colour)
    renderers: dict[str, Callable[[Result], Any]] = {
        "table": as_table,
        "jsonl": partial(as_jsonl, with_text=arguments.include_text),
        "csv": partial(as_cells, keep_columns=arguments.keep_columns),
        "html": as_section,
    }
    return renderers[form]


def _job(arguments: argparse.Namespace, form: str) -> Job:
    selection = Selection(arguments.top_k, **selection_flags.options(arguments))
    reading, threads = input_flags.options(arguments), arguments.threads
    if threads is None and (arguments.workers > 1 or arguments.scheduler):
        from keystrata.batch.pool import usable_cores

        threads = 1 if arguments.scheduler else max(1, usable_cores() // arguments.workers)
    (extractor,) = method_flags.extractors([arguments.method], arguments, threads)
    page = form == "html"
    tallied = arguments.summary is not None
    return Job(extractor, selection, reading, _renderer(arguments, form), page, tallied)


def run(arguments: argparse.Namespace) -> int:
    check_count("workers", arguments.workers)
    form, inputs = _format(arguments), arguments.inputs or [STANDARD_INPUT]
    files = input_files(inputs)
    resuming.check_call(arguments, files)
    sources = [*inputs, *resuming.option_files(arguments).values()]
    if arguments.scheduler:
        check_not_an_input(arguments.output, sources)
        return _run_on_cluster(arguments, _job(arguments, form), files)
    for path in (arguments.output, arguments.summary):
        check_output(path, sources)
    if (
        arguments.summary
        and arguments.output
        and arguments.summary.resolve() == arguments.output.resolve()
    ):
        raise OptionError("--summary and --output are one file; give each its own")
    return _run_here(arguments, _job(arguments, form), files, form)


def _run_on_cluster(arguments: argparse.Namespace, job: Job, files: list[str]) -> int:
    from keystrata.batch.cluster import run_on_cluster

    options = resuming.result_options(arguments)
    finishing = run_on_cluster(job, files, arguments.output, arguments.scheduler, options)
    shards = list(with_progress(finishing, "extracting", unit="shards"))
    for shard in shards:
        if shard.failed:
            report(f'{shard.failed} documents of {shard.source} failed; see "error" in its shard')
    report(f"{len(shards)} shards are finished, {sum(s.skipped for s in shards)} by earlier runs")
    return int(any(shard.failed for shard in shards))


def _run_here(arguments: argparse.Namespace, job: Job, files: list[str], form: str) -> int:
    done, failed = resuming.begin(arguments, files, form)
    entries = islice(
        chain.from_iterable(read_items(path, job.reading) for path in files), done, None
    )
    outcomes = (job(entry) for entry in entries)
    if arguments.workers > 1:
        from keystrata.batch.pool import run_in_pool

        outcomes = run_in_pool(job, entries, arguments.workers)
    tally = Tally()

    def noted(outcomes: Iterable[Outcome]) -> Iterator[Any]:
        nonlocal failed
        for outcome in outcomes:
            if outcome.error and (failed := failed + 1) <= _MOST_ERRORS_SHOWN:
                report(outcome.error)
            tally.add(outcome.phrases)
            yield outcome.rendered

    with open_output(arguments.output, done > 0, form == "csv") as output, closing(outcomes):
        # Results that scroll by in the terminal are their own progress, and would garble a bar.
        rendered = noted(with_progress(outcomes, "extracting", not output.isatty()))
        _write(rendered, output, form, arguments)
    if arguments.summary:
        as_lines = arguments.summary.suffix.lower() == ".jsonl"
        with open_output(arguments.summary, for_excel=not as_lines) as summary:
            write_summary(tally, summary, as_lines)
    if failed > _MOST_ERRORS_SHOWN or (failed and done):
        report(f"{failed} documents failed in all; each keeps its place in the output")
    return int(failed > 0)


def _write(
    rendered: Iterable[Any], output: TextIO, form: str, arguments: argparse.Namespace
) -> None:
    if form == "csv":
        write_csv(rendered, output, arguments.keep_columns)
    elif form == "html":
        write_page(rendered, output, arguments.inputs or [STANDARD_INPUT])
    else:
        for text in rendered:
            output.write(text)
            output.flush()
