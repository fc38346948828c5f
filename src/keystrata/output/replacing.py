"""A file that takes the place of the earlier one only once it is whole."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO


def is_stream(path: str | Path) -> bool:
    """A pipe or a device, which can be neither read again nor replaced."""
    path = Path(path)
    names_a_descriptor = path.parent in (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
    return names_a_descriptor or path.is_fifo() or path.is_char_device()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Gives a file to fill. After an exception or a kill, ``path`` is as it was."""
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()  # a link stays a link
    near = target.parent if os.access(target.parent, os.W_OK) else None
    # It has no name, so that a run that is killed leaves nothing behind.
    with tempfile.TemporaryFile(dir=near) as filled:
        yield filled
        if not _swapped_in(filled, target):
            _copy(filled, target)


def _swapped_in(filled: IO[bytes], target: Path) -> bool:
    """False where only the file itself may be written, as when it is mounted in a container."""
    fresh = target.with_name(f".keystrata-{uuid.uuid4().hex}.partial")
    try:
        with suppress(PermissionError):
            fresh.touch()
        if not fresh.exists():
            return False
        with suppress(OSError):  # no earlier file, or a file system without modes
            shutil.copymode(target, fresh)
        _copy(filled, fresh)
        with suppress(OSError):
            fresh.replace(target)
        return not fresh.exists()
    finally:
        with suppress(OSError):
            fresh.unlink()


def _copy(filled: IO[bytes], path: Path) -> None:
    filled.seek(0)
    with path.open("wb") as file:
        shutil.copyfileobj(filled, file)
        file.flush()
        os.fsync(file.fileno())
