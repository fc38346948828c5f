"""The entry point: picks a subcommand, and turns failures into one line and an exit status."""

import argparse
import errno
import io
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import NoReturn

from keystrata import __version__
from keystrata.cli import evaluate, extract, methods, serve, summarize, train
from keystrata.cli.output import report
from keystrata.errors import KeystrataError, OptionError

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message}; see {self.prog} --help")


def _parser() -> argparse.ArgumentParser:
    # No abbreviated flags: a flag added later would break the scripts that used them.
    parser = _Parser(prog="keystrata", description="Extract keyphrases.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"keystrata {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (extract, summarize, evaluate, train, methods, serve):
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run, default_of=command.get_default)
    return parser


def _warner() -> Callable[..., None]:
    """Shows each warning once, on one line."""
    show = cache(lambda text: report(f"warning: {text}"))
    return lambda message, *place, **more: show(str(message))


def _stand_in_for_closed_streams() -> None:
    """Python leaves a closed one None. Messages are dropped; other use fails as an OSError."""
    for name, access, mode in (
        ("stdin", os.O_WRONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, closefd=False))


def _report_write_failure(error: OSError) -> None:
    if error.errno == errno.EBADF:
        report("standard output is closed; leave it open, or give --output")
    elif not isinstance(error, BrokenPipeError):  # the reader, such as head, has had enough
        target = error.filename or "the output"
        report(f"cannot write {target}: {error.strerror}; check the path and the free space")


def _drop_unwritable_output() -> None:
    """Python flushes standard output again as it exits, and would complain."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    _stand_in_for_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        arguments = _parser().parse_args(argv)
        with warnings.catch_warnings():
            warnings.showwarning = _warner()
            status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeystrataError as error:
        report(str(error))
        return WRONG_CALL if isinstance(error, OptionError) else FAILED
    except KeyboardInterrupt:
        report("interrupted")
        return INTERRUPTED
    except OSError as error:
        _report_write_failure(error)
        return FAILED
    finally:
        _drop_unwritable_output()
    return status
