"""Finding the spans of a text that have one of many hashes."""

from collections.abc import Callable, Iterator

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

_SLOTS_FOR_EACH = 16


class HashIndex:
    """Distinct hashes in rising order, behind a sieve that turns away most others at once."""

    def __init__(self, hashes: Ints) -> None:
        self._hashes = hashes
        bits = (_SLOTS_FOR_EACH * len(hashes) + 1).bit_length()
        self._shift = 64 - bits
        self._sieve = np.zeros(1 << bits, bool)
        self._sieve[hashes >> self._shift] = True

    def find(self, hashes: Ints) -> tuple[Ints, Ints]:
        """Which of these are known, and the number of each in the index."""
        passed = self._sieve.take(hashes >> self._shift).nonzero()[0]
        numbers = self._hashes.searchsorted(hashes[passed])
        known = self._hashes.take(numbers, mode="clip") == hashes[passed]
        return passed[known], numbers[known]


def run_ends(words: Words, inside: Bools) -> Ints:
    """For each word, where its run of such words ends; never past the end of its sentence."""
    opens = np.ones(len(words) + 1, bool)
    opens[:-1] = ~inside
    opens[words.sentence_bounds] = True
    ends: Ints = opens.nonzero()[0][opens[:-1].cumsum()]
    return ends


def matches(
    index: HashIndex, hashes_of: Callable[[Ints, Ints], Ints], reach: Spans, longest: int
) -> Iterator[tuple[Spans, Ints]]:
    """Spans in the index, and their numbers there, a length at a time.

    Each begins at one of the starts in ``reach``, and ends no later than the stop beside it.
    """
    starts, limits = reach
    for length in range(1, longest + 1):
        fits = (starts + length <= limits).nonzero()[0]
        if not len(fits):
            return
        starts, limits = starts[fits], limits[fits]
        found, numbers = index.find(hashes_of(starts, starts + length))
        yield Spans(starts[found], starts[found] + length), numbers
