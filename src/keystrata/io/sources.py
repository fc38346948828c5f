"""Files and standard input as bytes or text, within the limits on their size."""

import gzip
import io
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from keystrata.errors import KeystrataError, LimitError, OptionError
from keystrata.io.decoding import SAMPLE_BYTES, encoding_of, undecodable
from keystrata.io.options import ReadOptions

STANDARD_INPUT = "-"
_DEFAULTS = ReadOptions()
_USUAL_RATIO = 20  # text seldom shrinks further, so a large honest archive passes


def check_exists(path: str) -> None:
    if path != STANDARD_INPUT and not Path(path).exists():
        raise OptionError(f"there is no file {path}; check the path, or give - for standard input")


def suffix(path: str) -> str:
    """The file's type, whether or not it is gzipped."""
    return Path(path.lower().removesuffix(".gz")).suffix


def too_large(path: str, options: ReadOptions) -> LimitError:
    return LimitError(
        f"{path} unpacks to more than the limit of {options.max_unpacked_mb} MB; "
        "split it, or raise --max-unpacked-mb"
    )


def too_long(place: str, options: ReadOptions) -> LimitError:
    return LimitError(
        f"{place} is over the limit of {options.max_characters:,} characters in a document; "
        "split it, or raise --max-characters"
    )


def unpacked_limit(path: str, options: ReadOptions) -> float:
    """For a compressed file that is read a part at a time."""
    size = Path(path).stat().st_size if Path(path).is_file() else 0
    return max(options.max_unpacked_mb * 1e6, _USUAL_RATIO * size)


class _Source(io.RawIOBase):
    """A stream that can look ahead, since a pipe cannot rewind, and that stops at a limit."""

    def __init__(self, stream: Any, head: bytes, room: float, overflow: KeystrataError) -> None:
        self._stream, self.head, self._room, self._overflow = stream, head, room, overflow
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._unread.readinto(buffer) or self._read_some(buffer)
        self._room -= count
        if self._room < 0:
            raise self._overflow
        return count

    def _read_some(self, buffer: Any) -> int:
        data = self._stream.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def _open(path: str, options: ReadOptions, whole: bool) -> Iterator[_Source]:
    room = options.max_unpacked_mb * 1e6
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer
            if path != STANDARD_INPUT:
                stream = stack.enter_context(Path(path).open("rb"))
            if path.lower().endswith(".gz"):
                stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
                room = room if whole else unpacked_limit(path, options)
            elif not whole:
                room = float("inf")
            # A slow pipe's rows are answered as they come, so its head is what has arrived.
            flows = not whole and not stream.seekable()
            head = stream.read1(SAMPLE_BYTES) if flows else stream.read(SAMPLE_BYTES)
            yield _Source(stream, head, room, too_large(path, options))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise KeystrataError(f"{path} is not a whole gzip file ({error}); copy it anew") from error
    except OSError as error:
        raise KeystrataError(
            f"cannot read {path}: {error.strerror}; check the path and its permissions"
        ) from error


def read_bytes(path: str, options: ReadOptions) -> bytes:
    with _open(path, options, whole=True) as source:
        return source.readall()


@contextmanager
def as_plain_file(path: str, options: ReadOptions) -> Iterator[str]:
    """For a library that needs a file on disk, which a pipe or a gzipped file is not."""
    if Path(path).is_file() and not path.lower().endswith(".gz"):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        (copy := Path(folder, "input")).write_bytes(read_bytes(path, options))
        yield str(copy)


def read_zip(path: str, options: ReadOptions, kind: str) -> BinaryIO:
    """An Office file, once its directory shows that it is within the limit."""
    file = io.BytesIO(data := read_bytes(path, options))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise KeystrataError(
            f"{path} is locked with a password, or in an old format; save it as plain {kind}"
        )
    try:
        with zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise KeystrataError(f"{path} is not a whole {kind} file; save it again as one") from None
    if size > options.max_unpacked_mb * 1e6:
        raise too_large(path, options)
    file.seek(0)
    return file


@contextmanager
def open_text(
    path: str, options: ReadOptions = _DEFAULTS, whole: bool = False, errors: str = "strict"
) -> Iterator[TextIO]:
    """Line ends are left as they are, so that offsets hold in the user's own file."""
    with _open(path, options, whole) as source:
        encoding = encoding_of(source.head, path, options)
        try:
            yield io.TextIOWrapper(io.BufferedReader(source), encoding, errors, newline="")
        except UnicodeError as error:
            raise undecodable(path, error) from error


@contextmanager
def open_lines(path: str, options: ReadOptions) -> Iterator[Iterator[str]]:
    """A bad byte is escaped, so that it costs only its own row: see `has_bad_bytes`."""
    with open_text(path, options, errors="surrogateescape") as file:
        yield _bounded_lines(file, path, options)


def _bounded_lines(file: TextIO, path: str, options: ReadOptions) -> Iterator[str]:
    longest = options.longest_record
    for number, line in enumerate(iter(partial(file.readline, longest + 1), ""), 1):
        if len(line) > longest:
            raise too_long(f"{path}, line {number}", options)
        yield line


def read_list(path: str) -> list[str]:
    """A file with a phrase on each line."""
    check_exists(path)
    with open_text(path, whole=True) as file:
        return [line.strip() for line in file if line.strip()]
