"""Files and standard input as bytes or text, within the limits on their size."""

import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from keystrata.errors import KeystrataError, LimitError, OptionError
from keystrata.io.options import ReadOptions

STANDARD_INPUT = "-"
_DEFAULTS = ReadOptions()
_SAMPLE_BYTES = 200_000
_USUAL_RATIO = 20  # text seldom shrinks further, so a large honest archive passes

# Left to choose among every code page, chardet reads short Western text as Central European.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = {
    **dict.fromkeys(["hu", "pl", "ro"], ("cp1250", "iso8859-2")),
    "ru": ("cp1251", "koi8-r"),
    "tr": ("cp1254",),
    "zh": ("gb18030", "big5"),
}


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

    def __init__(self, stream: Any, room: float, overflow: KeystrataError) -> None:
        self._stream, self._room, self._overflow = stream, room, overflow
        self.head: bytes = stream.read(_SAMPLE_BYTES)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._unread.readinto(buffer) or self._stream.readinto1(buffer)
        self._room -= count
        if self._room < 0:
            raise self._overflow
        return count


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
            yield _Source(stream, room, too_large(path, options))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise KeystrataError(f"{path} is not a whole gzip file ({error}); copy it anew") from error
    except OSError as error:
        raise KeystrataError(
            f"cannot read {path}: {error.strerror}; check the path and its permissions"
        ) from error


def read_bytes(path: str, options: ReadOptions) -> bytes:
    with _open(path, options, whole=True) as source:
        return source.readall()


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
    return file


def _detect(head: bytes, path: str, language: str | None) -> str:
    import chardet

    likely = (*_UNICODE, *_CODE_PAGES.get(language or "en", ("cp1252",)))
    found = chardet.detect(head, include_encodings=likely, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise KeystrataError(f"{path} is not text; give it the extension of its format")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


@contextmanager
def open_text(path: str, options: ReadOptions = _DEFAULTS, whole: bool = False) -> Iterator[TextIO]:
    """Line ends are left as they are, so that offsets hold in the user's own file."""
    with _open(path, options, whole) as source:
        try:
            encoding = options.encoding or _detect(source.head, path, options.language)
            encoding = "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding
            yield io.TextIOWrapper(io.BufferedReader(source), encoding, newline="")
        except UnicodeError as error:
            raise KeystrataError(
                f"cannot decode {path} ({error}); save it as UTF-8, or give its --encoding"
            ) from error


def bounded_lines(file: TextIO, path: str, options: ReadOptions) -> Iterator[str]:
    number = 0
    while line := file.readline(options.longest_record + 1):
        number += 1
        if len(line) > options.longest_record:
            raise too_long(f"{path}, line {number}", options)
        yield line


def read_list(path: str) -> list[str]:
    """A file with a phrase on each line."""
    check_exists(path)
    with open_text(path, whole=True) as file:
        return [line.strip() for line in file if line.strip()]
