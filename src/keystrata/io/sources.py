"""Files and standard input as text."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from keystrata.errors import KeystrataError, OptionError

STANDARD_INPUT = "-"
_SAMPLE_BYTES = 200_000

# Left to choose among every code page, chardet misreads short Western text.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def check_readable(path: str) -> None:
    if path == STANDARD_INPUT:
        return
    if Path(path).is_dir():
        raise OptionError(f"{path} is a folder; name the files in it, as in {Path(path, '*.txt')}")
    if not Path(path).exists():
        raise OptionError(f"there is no file {path}; check the path, or give - for standard input")


def suffix(path: str) -> str:
    """The file's type, whether or not it is gzipped."""
    return Path(path.lower().removesuffix(".gz")).suffix


class _Replay(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot rewind."""

    def __init__(self, head: bytes, rest: io.BufferedIOBase) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)


def _detect(head: bytes, path: str) -> str:
    import chardet

    found = chardet.detect(head, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise KeystrataError(f"{path} is not text; save it as plain text or JSONL")
    return found["encoding"]


@contextmanager
def open_text(path: str, encoding: str | None = None) -> Iterator[TextIO]:
    """Line ends are left as they are, so that offsets hold in the user's own file."""
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer
            if path != STANDARD_INPUT:
                stream = stack.enter_context(Path(path).open("rb"))
            if path.lower().endswith(".gz"):
                stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
            head = stream.read(_SAMPLE_BYTES)
            whole = io.BufferedReader(_Replay(head, stream))
            yield io.TextIOWrapper(whole, encoding or _detect(head, path), newline="")
    except UnicodeError as error:
        raise KeystrataError(
            f"cannot decode {path} ({error}); save it as UTF-8, or give its --encoding"
        ) from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise KeystrataError(f"{path} is not a whole gzip file ({error}); copy it anew") from error
    except OSError as error:
        raise KeystrataError(
            f"cannot read {path}: {error.strerror}; check the path and its permissions"
        ) from error
