"""The input's documents in groups: full ones from a file, and from a pipe what has arrived."""

import queue
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from keystrata.engine import GROUP_DOCUMENTS, groups
from keystrata.io.documents import Item, Unopened, read_items
from keystrata.io.options import ReadOptions
from keystrata.io.sources import STANDARD_INPUT

Entry = Item | Unopened

_GROUP_SECONDS = 0.2  # long enough to hide the cost of sending, short enough to lose little
_PATIENCE_SECONDS = 0.01  # for the rest of a group to come down a pipe
_READ_AHEAD = 64  # documents of a pipe


def can_be_read_again(files: Sequence[str]) -> bool:
    streams = (Path(file).is_fifo() or Path(file).is_char_device() for file in files)
    return STANDARD_INPUT not in files and not any(streams)


def characters(entry: Entry) -> int:
    """Of a file that is not open yet, its size stands in."""
    if isinstance(entry, Item):
        return len(entry.document.text)
    with suppress(OSError):
        return Path(entry.path).stat().st_size
    return 0


class Feed:
    """Gives groups, and None before it waits for a pipe, as ``Workers.map`` takes them.

    Groups start at one document and grow while they are quick, so that a slow method too is
    shared among the workers, shows progress, and loses little when it is stopped.
    """

    def __init__(self, files: Sequence[str], reading: ReadOptions, skipped: int = 0) -> None:
        entries = chain.from_iterable(read_items(path, reading) for path in files)
        self._entries = islice(entries, skipped, None)
        self._may_wait = not can_be_read_again(files)
        self._most = 1

    def pace(self, documents: int, seconds: float) -> None:
        """Tell it how long a group took."""
        fitting = int(documents * _GROUP_SECONDS / max(seconds, 1e-6))
        self._most = max(1, min(fitting, 2 * self._most, GROUP_DOCUMENTS))

    def _group(self, entries: Iterable[Entry]) -> list[Entry] | None:
        return next(groups(entries, characters, self._most), None)

    def __iter__(self) -> Iterator[list[Entry] | None]:
        if not self._may_wait:
            while group := self._group(self._entries):
                yield group
            return
        pipe = _Pipe(self._entries)
        while not pipe.ended:
            group = self._group(pipe.arrivals())
            yield group
            if group is None and not pipe.ended:
                yield self._group(pipe.arrivals(wait=True))


class _Pipe:
    """Reads in a thread, since nothing else tells on every system whether a read would block."""

    def __init__(self, entries: Iterator[Entry]) -> None:
        self.ended = False
        self._arrived: queue.Queue[Entry | Exception | None] = queue.Queue(_READ_AHEAD)
        # Python aborts if it collects sys.stdin at exit while the thread is reading it.
        self._kept_alive = sys.stdin
        threading.Thread(target=self._read, args=[entries], daemon=True).start()

    def _read(self, entries: Iterator[Entry]) -> None:
        try:
            for entry in entries:
                self._arrived.put(entry)
        except Exception as error:
            self._arrived.put(error)
        self._arrived.put(None)

    def arrivals(self, wait: bool = False) -> Iterator[Entry]:
        """What comes within a moment; with ``wait``, within a moment of the first."""
        if wait:
            yield from self._next(timeout=None)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        with suppress(queue.Empty):
            while not self.ended:
                yield from self._next(timeout=max(0, deadline - time.monotonic()))

    def _next(self, timeout: float | None) -> list[Entry]:
        arrival = self._arrived.get(timeout=timeout)
        if isinstance(arrival, Exception):
            raise arrival
        self.ended = arrival is None
        return [] if arrival is None else [arrival]
