"""Ranges of words, as arrays."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints, distinct


class Spans(NamedTuple):
    """Half-open ranges of words, in text order."""

    starts: Ints
    stops: Ints

    @classmethod
    def of(cls, pairs: Collection[tuple[int, int]]) -> "Spans":
        return cls(*np.array(sorted(pairs), np.int64).reshape(-1, 2).T)

    @classmethod
    def union(cls, *parts: "Spans") -> "Spans":
        packed = distinct(np.concatenate([starts << 32 | stops for starts, stops in parts]))
        return cls(packed >> 32, packed & 0xFFFFFFFF)

    def where(self, chosen: Bools | Ints | slice) -> "Spans":
        return Spans(self.starts[chosen], self.stops[chosen])

    def within(self, start: int, stop: int) -> slice:
        """Which of the spans begin in this range of words."""
        return slice(*self.starts.searchsorted((start, stop)).tolist())

    def shifted(self, words: int) -> "Spans":
        return Spans(self.starts + words, self.stops + words)

    def cover(self, word_count: int) -> Bools:
        """Whether each word is in any span."""
        opened, closed = (np.bincount(ends, minlength=word_count + 1) for ends in self)
        covered: Bools = (opened - closed).cumsum()[:-1] > 0
        return covered
