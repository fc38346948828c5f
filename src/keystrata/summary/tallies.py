"""Sums by key, in arrays. Those of a collection's parts merge into that of the whole."""

from hashlib import blake2b
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from keystrata.arrays import Ints, group

_LEAST_WAITING = 100_000  # keys; fewer are not worth a merge


def digest(text: str) -> int:
    """A key for a text, the same in every process."""
    data = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(data, signed=True)


class Sums(NamedTuple):
    keys: Ints  # sorted, each once
    values: NDArray[Any]  # a row for each key

    @classmethod
    def of(cls, keys: Ints, values: NDArray[Any]) -> Self:
        _, order, bounds = group(keys)
        return cls(keys[order[bounds[:-1]]], np.add.reduceat(values[order], bounds[:-1]))

    @classmethod
    def counting(cls, keys: Ints) -> Self:
        return cls(*np.unique(keys, return_counts=True))

    def largest(self, count: int) -> Self:
        """The keys with the largest values, or first columns."""
        if len(self.keys) <= count:
            return self
        sizes = self.values.reshape(len(self.keys), -1)[:, 0]
        kept = np.sort((-sizes).argsort(kind="stable")[:count])
        return self._replace(keys=self.keys[kept], values=self.values[kept])


class RunningSums:
    """Merges parts as they come. Past `most` keys it forgets the smallest, to bound its memory."""

    def __init__(self, most: int | None = None) -> None:
        self._most = most
        self._parts: list[Sums] = []
        self._waiting = 0

    def add(self, part: Sums) -> None:
        self._parts.append(part)
        self._waiting += len(part.keys)
        # Merging only when as much waits as has been merged keeps the whole cost near linear.
        if self._waiting > max(2 * len(self._parts[0].keys), _LEAST_WAITING):
            self.total()

    def total(self) -> Sums:
        if not self._parts:
            return Sums.counting(np.zeros(0, np.int64))
        keys, values = map(np.concatenate, zip(*self._parts, strict=True))
        self._parts.clear()
        merged = Sums.of(keys, values)
        self._parts.append(merged if self._most is None else merged.largest(self._most))
        self._waiting = len(self._parts[0].keys)
        return self._parts[0]
