"""Keeping fragments and rewordings of one idea out of a list."""

from collections.abc import Sequence
from functools import cache

from keystrata.text.lexicon import ACRONYM, STOP

Phrase = tuple[int, ...]  # the hash of each of its words' base forms


@cache
def _parts(length: int) -> list[slice]:
    """Every shorter run of words in a phrase of this length."""
    return [slice(a, b) for a in range(length) for b in range(a + 1, length + (a > 0))]


class VariantFilter:
    """Is shown one document's phrases best first, and admits those that add to the ones before."""

    def __init__(self, flags: Sequence[int], strict: bool) -> None:
        """``flags`` has the lexicon's flags for each word of the group."""
        self._flags, self._strict = flags, strict
        self._listed: dict[Phrase, int] = {}  # with the number of its mentions
        self._holders: dict[Phrase, list[int]] = {}  # those numbers for the listed that hold a part
        self._bags: set[frozenset[int]] = set()
        self._inner_gaps: set[int] = set()  # the words that go on a listed phrase's first mention

    def admits(self, phrase: Phrase, count: int, start: int) -> bool:
        """The phrase has ``count`` mentions, of which the first begins at word ``start``."""
        holders = self._holders.get(phrase, ())
        if count <= sum(holders):
            return False  # it never occurs outside listed phrases
        if len(phrase) > 1:
            parts = list(map(phrase.__getitem__, _parts(len(phrase))))
            listed_parts = list(filter(self._listed.__contains__, parts))
            if listed_parts and not self._adds_to(listed_parts, count, bool(holders)):
                return False
            if self._strict and self._straddles(start, start + len(phrase), count):
                return False
            flags = self._flags[start : start + len(phrase)]
            bag = frozenset([w for w, own in zip(phrase, flags, strict=True) if not own & STOP])
            if bag in self._bags:
                return False  # it only reorders a listed phrase
            self._bags.add(bag)
            self._inner_gaps.update(range(start + 1, start + len(phrase)))
            for part in parts:
                self._holders.setdefault(part, []).append(count)
        elif self._strict and len(holders) > 1 and self._flags[start] & ACRONYM:
            return False  # "GPS signal" and "GPS receiver" have said it
        self._listed[phrase] = count
        return True

    def _adds_to(self, listed_parts: list[Phrase], count: int, is_held: bool) -> bool:
        if len(listed_parts) > 1 or is_held:
            return False  # it would be the third in a nest, as of "pump" and "heat pump"
        (part,) = listed_parts
        if self._listed[part] == count:
            return False  # it occurs wherever its part does
        # "GPS" and "GPS signal" leave no room for "GPS receiver".
        return not (self._strict and len(part) == 1 and part in self._holders)

    def _straddles(self, start: int, stop: int, count: int) -> bool:
        """Whether its only mention begins or ends in the middle of a listed phrase."""
        return count == 1 and (start in self._inner_gaps or stop in self._inner_gaps)
