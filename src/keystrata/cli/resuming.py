"""What the command records of a run, so that another can finish it."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import Any

from keystrata.batch.resume import RunRecord, file_digest, finished_work, record_path
from keystrata.cli.output import report
from keystrata.errors import OptionError
from keystrata.io.sources import STANDARD_INPUT
from keystrata.model_folder import MANIFEST

_FILE_OPTIONS = ("dictionary", "candidates", "stop_phrases_file")
_NO_EFFECT_ON_RESULTS = (
    *("inputs", "output", "format", "summary", "resume", "workers", "threads", "scheduler"),
    *("run", "default_of"),
)


def option_files(arguments: argparse.Namespace) -> dict[str, str]:
    files = {name: path for name in _FILE_OPTIONS if (path := getattr(arguments, name))}
    return files | ({"model": str(Path(arguments.model, MANIFEST))} if arguments.model else {})


def result_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The options that are not at their defaults; a file counts by its content."""
    given = {
        name: value
        for name, value in vars(arguments).items()
        if name not in _NO_EFFECT_ON_RESULTS and value != arguments.default_of(name)
    }
    return given | {name: file_digest(path) for name, path in option_files(arguments).items()}


def _can_be_read_again(files: list[str]) -> bool:
    streams = (Path(file).is_fifo() or Path(file).is_char_device() for file in files)
    return STANDARD_INPUT not in files and not any(streams)


def check_call(arguments: argparse.Namespace, files: list[str]) -> None:
    if not (arguments.resume or arguments.scheduler):
        return
    flag = "--scheduler" if arguments.scheduler else "--resume"
    if arguments.output is None or not _can_be_read_again(files):
        raise OptionError(f"{flag} needs files as input and an --output; give both")
    if arguments.summary:
        raise OptionError(f"--summary needs one unbroken run on one machine; leave out {flag}")
    if arguments.scheduler and arguments.workers > 1:
        raise OptionError("a cluster has its own workers; leave out --workers")


def begin(arguments: argparse.Namespace, files: list[str], form: str) -> tuple[int, int]:
    """How many documents are done already, and how many of those failed."""
    output: Path | None = arguments.output
    if output is None or (output.exists() and not output.is_file()):
        return 0, 0
    if form != "jsonl" or not _can_be_read_again(files):
        record_path(output).unlink(missing_ok=True)
        return 0, 0
    run = RunRecord(result_options(arguments), [[file, file_digest(file)] for file in files])
    done, failed = finished_work(output, run) if arguments.resume else (0, 0)
    if done:
        report(f"resuming after {done:,} documents")
    else:
        output.write_bytes(b"")  # first, so that no record ever vouches for another run's lines
        with suppress(PermissionError, FileNotFoundError):  # a file may be writable, its folder not
            run.write(record_path(output))
    return done, failed
