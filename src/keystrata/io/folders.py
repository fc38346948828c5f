"""The files behind the names, folders and patterns of a call."""

import glob
import warnings
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from keystrata.errors import OptionError
from keystrata.io.sources import STANDARD_INPUT, check_exists, suffix


def expand_inputs(inputs: Sequence[str], suffixes: Collection[str]) -> list[str]:
    """A folder gives its files with these suffixes, at any depth and in order of name."""
    files = []
    for name in (match for given in inputs for match in _matches(given)):
        is_folder = name != STANDARD_INPUT and Path(name).is_dir()
        files += _known_files(name, suffixes) if is_folder else [name]
    return files


def _matches(name: str) -> list[str]:
    """Windows' shells leave a pattern as it is. A file that has that very name comes first."""
    if glob.escape(name) == name or Path(name).exists():
        check_exists(name)
        return [name]
    found = sorted(glob.glob(name, recursive=True))  # noqa: PTH207 (the pattern may be absolute)
    if "**" in name:  # gives each folder, and its files as well
        found = [path for path in found if not Path(path).is_dir()]
    if found := [path for path in found if not Path(path).name.startswith("~$")]:
        return found
    raise OptionError(f"there is no file {name}, nor one that matches it; check the path")


def _known_files(folder: str, suffixes: Collection[str]) -> list[str]:
    visible = [str(path) for path in sorted(_walk(Path(folder)))]
    known = [path for path in visible if suffix(path) in suffixes]
    if not known:
        raise OptionError(f"the folder {folder} has no file of a known format; name each file")
    if skipped := sorted(set(visible).difference(known)):
        message = f"skipped {len(skipped)} files of unknown format, such as {skipped[0]}"
        warnings.warn(message, stacklevel=2)
    return known


def _walk(root: Path) -> Iterator[Path]:
    """Links are followed last, so that each folder is read once, under its own name."""
    waiting, seen = deque([root]), set()
    while waiting:
        folder = waiting.popleft()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        try:
            for path in sorted(folder.iterdir()):
                if path.name.startswith((".", "~$")):  # hidden, or Office's lock
                    continue
                if not path.is_dir():
                    yield path
                elif path.is_symlink():
                    waiting.append(path)
                else:
                    waiting.appendleft(path)
        except OSError as error:
            warnings.warn(f"skipped the folder {folder}: {error.strerror}", stacklevel=2)
