"""Where the command's results and messages go."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from keystrata.errors import OptionError
from keystrata.output.terminal import printable


def report(message: str) -> None:
    print(f"keystrata: {printable(message)}", file=sys.stderr)


def check_not_an_input(path: Path, inputs: Sequence[str]) -> None:
    """A file within an input folder would be read on the next run, so it counts as one."""
    for name in inputs:
        source = Path("/dev/stdin" if name == "-" else name)
        within = source.is_dir() and path.resolve().is_relative_to(source.resolve())
        if within or (path.is_file() and source.exists() and path.samefile(source)):
            cause = f"is in the input folder {name}" if within else "is also an input"
            raise OptionError(f"{path} {cause}; write the output elsewhere")


def check_output(path: Path | None, inputs: Sequence[str]) -> None:
    if path is None:
        return
    if path.is_dir() or not path.parent.is_dir():
        raise OptionError(f"cannot write {path}; name a file in a folder that exists")
    check_not_an_input(path, inputs)


@contextmanager
def open_output(
    path: Path | None, append: bool = False, for_excel: bool = False
) -> Iterator[TextIO]:
    """Excel needs a byte-order mark to read a CSV file as UTF-8."""
    if path is None:
        yield sys.stdout
        return
    encoding = "utf-8-sig" if for_excel else "utf-8"
    with path.open(
        "a" if append else "w", encoding=encoding, errors="backslashreplace", newline=""
    ) as file:
        yield file
