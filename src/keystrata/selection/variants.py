"""Keeping fragments and rewordings of one idea out of a list."""

from collections.abc import Sequence
from functools import cache
from itertools import compress

Phrase = tuple[int, ...]  # the hash of each of its words' base forms


@cache
def _parts(length: int) -> list[slice]:
    """Every shorter run of words in a phrase of this length."""
    return [slice(a, b) for a in range(length) for b in range(a + 1, length + (a > 0))]


class VariantFilter:
    """Is shown one document's phrases best first, and admits those that add to the ones before."""

    def __init__(self, is_solid: Sequence[int], is_acronym: Sequence[int], strict: bool) -> None:
        """The first two have an item for each word of the group. A function word is not solid."""
        self._is_solid, self._is_acronym, self._strict = is_solid, is_acronym, strict
        self._listed: dict[Phrase, int] = {}  # with the number of its mentions
        self._holders: dict[Phrase, list[int]] = {}  # those numbers for the listed that hold a part
        self._bags: set[frozenset[int]] = set()
        self._inner_gaps: set[int] = set()  # the words that go on a listed phrase's first mention

    def admits(self, phrase: Phrase, count: int, start: int) -> bool:
        """The phrase has ``count`` mentions, of which the first begins at word ``start``."""
        holders = self._holders.get(phrase, ())
        if holders and count <= sum(holders):
            return False  # it never occurs outside listed phrases
        if len(phrase) > 1:
            parts = list(map(phrase.__getitem__, _parts(len(phrase))))
            listed_parts = list(filter(self._listed.__contains__, parts))
            if listed_parts and not self._adds_to(listed_parts, count, bool(holders)):
                return False
            if self._strict and listed_parts and self._is_third_around(listed_parts[0]):
                # Nor may another word of it come in its place.
                self._hold([(word,) for word in phrase if (word,) not in self._listed], count)
                return False
            if self._strict and self._straddles(start, start + len(phrase), count):
                return False
            bag = frozenset(compress(phrase, self._is_solid[start : start + len(phrase)]))
            if bag in self._bags:
                return False  # it only reorders a listed phrase
            self._bags.add(bag)
            self._inner_gaps.update(range(start + 1, start + len(phrase)))
            self._hold(parts, count)
        elif self._strict and len(holders) > 1 and self._is_acronym[start]:
            return False  # "GPS signal" and "GPS receiver" have said it
        self._listed[phrase] = count
        return True

    def _hold(self, parts: Sequence[Phrase], count: int) -> None:
        for part in parts:
            self._holders.setdefault(part, []).append(count)

    def _adds_to(self, listed_parts: list[Phrase], count: int, is_held: bool) -> bool:
        if len(listed_parts) > 1 or is_held:
            return False  # with "pump" and "heat pump" listed, "air heat pump" says little more
        return self._listed[listed_parts[0]] != count  # or it occurs wherever its part does

    def _is_third_around(self, part: Phrase) -> bool:
        """Whether it is a word that a listed phrase holds too, as "GPS signal" holds "GPS"."""
        return len(part) == 1 and part in self._holders

    def _straddles(self, start: int, stop: int, count: int) -> bool:
        """Whether its only mention begins or ends in the middle of a listed phrase."""
        return count == 1 and (start in self._inner_gaps or stop in self._inner_gaps)
