"""Extract the keyphrases of files, folders or standard input."""

import argparse
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

from keystrata.batch.feed import can_be_read_again
from keystrata.batch.growing_output import growing_output
from keystrata.batch.job import Job, Outcome
from keystrata.batch.resume import record_path
from keystrata.batch.workers import Workers, local_workers
from keystrata.cli import extract_output, input_flags, method_flags, resuming, selection_flags
from keystrata.cli.output import check_output, report
from keystrata.errors import OptionError, check_count
from keystrata.io.documents import input_files
from keystrata.io.sources import STANDARD_INPUT
from keystrata.output.collection import Tally
from keystrata.output.destination import Destination
from keystrata.output.replacing import is_stream
from keystrata.output.spool import Spool
from keystrata.progress import with_progress
from keystrata.selection import Selection

_MOST_ERRORS_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, a folder, or - for standard input")
    add("--method", metavar="NAME", help="see: keystrata methods")
    add(
        "--top-k", type=selection_flags.count_or_all, default=10, metavar="N|all", help="default 10"
    )
    extract_output.add_flags(parser)

    add = parser.add_argument_group("large runs").add_argument
    add("--workers", type=int, default=1, metavar="N", help="processes; default 1")
    add("--resume", action="store_true", help="finish the JSONL --output of an interrupted run")
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster; --output is then a folder")
    input_flags.add(parser)
    selection_flags.add(parser)
    method_flags.add(parser)


def _job(arguments: argparse.Namespace, destination: Destination) -> Job:
    selection = Selection(arguments.top_k, **selection_flags.options(arguments))
    reading = input_flags.options(arguments)
    extractor = method_flags.extractor_for_workers(arguments)
    render = extract_output.renderer(arguments, destination)
    shaded, tallied = destination.format == "html", arguments.summary is not None
    return Job(extractor, selection, reading, render, shaded, tallied)


def run(arguments: argparse.Namespace) -> int:
    check_count("workers", arguments.workers)
    inputs = arguments.inputs or [STANDARD_INPUT]
    files = input_files(inputs)
    resuming.check_call(arguments, files)
    destination = extract_output.choose(arguments)
    summary = arguments.summary and Destination.choose(arguments.summary)
    for path in (arguments.output, arguments.summary):
        check_output(path, [*inputs, *files, *resuming.option_files(arguments).values()])
    if summary and arguments.output and arguments.summary.resolve() == arguments.output.resolve():
        raise OptionError("--summary and --output are one file; give each its own")

    job = _job(arguments, destination)
    if arguments.scheduler:
        return _run_on_cluster(arguments, job, files)
    with local_workers(arguments.workers) as workers:
        local = _LocalRun(arguments, job, files, workers)
        local.write(destination)
    if summary:
        if not local.succeeded:
            summary.spare_earlier()
        extract_output.write_summary(local.tally, summary)
    if local.failed > _MOST_ERRORS_SHOWN or (local.failed and local.resumed):
        report(f"{local.failed} documents failed in all; each keeps its place in the output")
    return int(local.failed > 0)


def _run_on_cluster(arguments: argparse.Namespace, job: Job, files: list[str]) -> int:
    from keystrata.batch.shards import write_shards

    record = resuming.run_record(arguments, [])
    finishing = write_shards(job, files, arguments.output, arguments.scheduler, record)
    shards = list(with_progress(finishing, "extracting", unit="shards"))
    for shard in shards:
        if shard.failed:
            report(f'{shard.failed} documents of {shard.source} failed; see "error" in its shard')
    report(f"{len(shards)} shards are finished, {sum(s.skipped for s in shards)} by earlier runs")
    return int(any(shard.failed for shard in shards))


class _LocalRun:
    def __init__(
        self, arguments: argparse.Namespace, job: Job, files: list[str], workers: Workers
    ) -> None:
        self._arguments, self._job, self._files, self._workers = arguments, job, files, workers
        self.resumed = self.succeeded = self.failed = 0  # documents
        self.tally = Tally()

    def write(self, destination: Destination) -> None:
        path, resumable = destination.path, can_be_read_again(self._files)
        is_file = path is not None and not is_stream(path)
        is_plain_jsonl = is_file and destination.format == "jsonl" and not destination.compressed
        # Lines go straight to the file if a stopped run can be finished, or costs no earlier one.
        if path and is_plain_jsonl and (resumable or not destination.holds_earlier_output()):
            record = resuming.run_record(self._arguments, self._files) if resumable else None
            with growing_output(path, record) as output:
                if self._arguments.resume:
                    output.resume()
                self.resumed, self.failed = output.done, output.failed
                if self.resumed:
                    report(f"resuming after {self.resumed:,} documents")
                if self.resumed and output.begun_by_first_release:
                    reading = replace(self._job.reading, numbers_empty_rows=False)
                    self._job = replace(self._job, reading=reading)
                output.write(self._rendered(destination))
            return
        extract_output.write(self._rendered(destination), destination, self._arguments, self._files)
        if path and is_file:
            with suppress(OSError):
                record_path(path).unlink()  # it was of the output that has been replaced

    def _rendered(self, destination: Destination) -> Iterator[list[Any]]:
        # Results that scroll by in the terminal are their own progress, and would garble a bar.
        scrolls = destination.path is None and sys.stdout.isatty()
        outcomes = self._job.run(self._files, self._workers, self.resumed)
        groups = map(self._noted, with_progress(outcomes, "extracting", not scrolls, size=len))
        if self.resumed or not destination.holds_earlier_output():
            return groups
        return self._once_one_succeeds(groups, destination)

    def _noted(self, outcomes: list[Outcome]) -> list[Any]:
        for outcome in outcomes:
            self.succeeded += not outcome.error
            self.failed += bool(outcome.error)
            if outcome.error and self.failed <= _MOST_ERRORS_SHOWN:
                report(outcome.error)
            self.tally.add(outcome.phrases)
        for caution in dict.fromkeys(chain.from_iterable(each.warnings for each in outcomes)):
            warnings.warn(caution, stacklevel=1)
        return [outcome.rendered for outcome in outcomes]

    def _once_one_succeeds(
        self, groups: Iterator[list[Any]], destination: Destination
    ) -> Iterator[list[Any]]:
        """Failures alone, as from a mistyped column's name, never replace an earlier output."""
        with Spool[list[Any]]() as held:
            for group in groups:
                held.append(group)
                if self.succeeded:
                    break
            else:
                destination.spare_earlier()
            yield from held
        yield from groups
