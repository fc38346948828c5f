"""Where the command's results and messages go."""

import sys
from collections.abc import Sequence
from pathlib import Path

from keystrata.errors import OptionError
from keystrata.output.terminal import printable


def report(message: str) -> None:
    print(f"keystrata: {printable(message)}", file=sys.stderr)


def check_output(path: Path | None, inputs: Sequence[str]) -> None:
    """A file within an input folder would be read on the next run, so it counts as one."""
    if path is None:
        return
    exists = path.is_file()
    for name in inputs:
        source = Path("/dev/stdin" if name == "-" else name)
        within = source.is_dir() and path.resolve().is_relative_to(source.resolve())
        if within or (exists and source.exists() and path.samefile(source)):
            cause = f"is in the input folder {name}" if within else "is also an input"
            raise OptionError(f"{path} {cause}; write the output elsewhere")
