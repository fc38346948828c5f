"""Where the command's results and messages go."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from keystrata.errors import OptionError
from keystrata.io.writers import printable


def report(message: str) -> None:
    print(f"keystrata: {printable(message)}", file=sys.stderr)


def check_output(path: Path | None, inputs: Sequence[str]) -> None:
    if path is None:
        return
    if path.is_dir() or not path.parent.is_dir():
        raise OptionError(f"cannot write {path}; give --output a file in a folder that exists")
    if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
        raise OptionError(f"{path} is also an input; give --output another file")


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    if path is None:
        yield sys.stdout
        return
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        yield file
