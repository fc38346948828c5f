"""Values that wait on disk, so that memory stays flat."""

import pickle
import tempfile
from collections.abc import Iterator
from typing import Generic, Self, TypeVar

Value = TypeVar("Value")


class Spool(Generic[Value]):
    """Filled first, and then read in order, as often as needed."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed on exit)
        self._count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()

    def append(self, value: Value) -> None:
        pickle.dump(value, self._file)
        self._count += 1

    def __iter__(self) -> Iterator[Value]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._count))
