"""Keeping fragments and rewordings of one idea out of the list."""

from functools import cache
from itertools import compress

from keystrata.selection.mentions import Mention
from keystrata.text.lexicon import CONTENT, HASH, NUMBER
from keystrata.text.words import Words

_Stems = tuple[int, ...]


@cache
def _parts(count: int) -> list[slice]:
    return [slice(a, b) for a in range(count) for b in range(a + 1, count + (a > 0))]


class VariantFilter:
    """Is shown phrases best first, and admits those that add something to the ones before.

    A phrase is refused if it never occurs outside listed phrases, or occurs wherever a listed part
    of it does; if it would be the third in a nest; or if it only reorders a listed phrase.
    """

    def __init__(self, words: Words) -> None:
        self._stems = words.table[:, HASH].data
        self._solid = (words.flags & (CONTENT | NUMBER)).data
        self._counts: dict[_Stems, int] = {}  # the mentions of each listed phrase
        self._holders: dict[_Stems, int] = {}  # the mentions of the listed that hold a part
        self._bags: set[frozenset[int]] = set()

    def admits(self, mentions: list[Mention]) -> bool:
        start, stop = mentions[0]
        stems, count = tuple(self._stems[start:stop]), len(mentions)
        parts = list(map(stems.__getitem__, _parts(stop - start)))
        held = [*filter(None, map(self._counts.get, parts))]
        inside = self._holders.get(stems, 0)
        if count in held or count <= inside or len(held) + (inside > 0) > 1:
            return False
        bag = frozenset(compress(stems, self._solid[start:stop]))
        if bag in self._bags:
            return False
        self._counts[stems] = count
        self._bags.add(bag)
        for part in parts:
            self._holders[part] = self._holders.get(part, 0) + count
        return True
