"""A number for any span of words, read from running totals in constant time.

A span's hash is a polynomial in _BASE over its units, modulo 2**64. An odd base has an inverse,
which takes out the powers of all that came before the span.
"""

import struct
from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import mul
from zlib import crc32

import numpy as np

from keystrata.arrays import Ints, running_total

TERMS = struct.Struct("=3Q")  # of one word: its hash, and the base's power and inverse for it
_MASK = (1 << 64) - 1
_BASE = 0x9E3779B97F4A7C15
_MOST_UNITS = 512


def _powers(base: int) -> list[int]:
    return list(accumulate(repeat(base, _MOST_UNITS), lambda a, b: a * b & _MASK, initial=1))


_POWERS, _INVERSES = _powers(_BASE), _powers(pow(_BASE, -1, 1 << 64))
_LETTER_POWERS = _POWERS[1:]  # so that one letter alone reaches the upper bits too


def _terms(units: Sequence[int], powers: list[int]) -> tuple[int, int, int]:
    count = len(units) if len(units) < _MOST_UNITS else _MOST_UNITS
    return sum(map(mul, units, powers)) & _MASK, _POWERS[count], _INVERSES[count]


def stem_terms(stems: list[str]) -> tuple[int, int, int]:
    """Stored counts hold these hashes, so they never change."""
    units = [crc32(data) << 32 | crc32(data[::-1]) for data in map(str.encode, stems)]
    return _terms(units, _POWERS)


def letter_terms(letters: str) -> tuple[int, int, int]:
    """Each byte is a unit, so that it makes no difference where the words of a span part."""
    return _terms(letters.encode(), _LETTER_POWERS)


class SpanHasher:
    def __init__(self, terms: Ints, row_of: Ints) -> None:
        """``terms`` has the columns of TERMS, and ``row_of`` names a row of it for each word."""
        hashes, powers, inverses = terms.T[:3]
        self._unscale = np.ones(len(row_of) + 1, np.int64)
        inverses.take(row_of).cumprod(out=self._unscale[1:])
        scaled = hashes.take(row_of)
        scaled[1:] *= powers.take(row_of[:-1]).cumprod()
        self._totals = running_total(scaled)

    def __call__(self, starts: Ints, stops: Ints) -> Ints:
        totals = self._totals
        hashes: Ints = (totals.take(stops) - totals.take(starts)) * self._unscale.take(starts)
        return hashes
