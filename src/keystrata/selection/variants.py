"""Keeping fragments and rewordings of one idea out of the list."""

from collections import defaultdict

from keystrata.selection.mentions import Mention
from keystrata.text.lexicon import CONTENT, HASH, NUMBER
from keystrata.text.words import Words

_Stems = tuple[int, ...]
_MOST_RELATIVES = 2


def _parts(stems: _Stems) -> list[_Stems]:
    count = len(stems)
    return [stems[a:b] for a in range(count) for b in range(a + 1, count + (a > 0))]


class VariantFilter:
    """Is shown phrases best first, and admits those that add something to the ones before.

    Two phrases are relatives when one holds the other. A phrase is refused if it occurs exactly
    where a listed relative does, if it has several listed relatives, or if it only reorders one.
    """

    def __init__(self, words: Words) -> None:
        self._words = words
        self._counts: dict[_Stems, int] = {}  # the mentions of each listed phrase
        self._holders: dict[_Stems, list[_Stems]] = defaultdict(list)
        self._bags: set[frozenset[int]] = set()

    def admits(self, mentions: list[Mention]) -> bool:
        start, stop = mentions[0]
        stems = tuple(self._words.table[start:stop, HASH].tolist())
        flags = self._words.flags[start:stop].tolist()
        bag = frozenset(s for s, f in zip(stems, flags, strict=True) if f & (CONTENT | NUMBER))
        parts = _parts(stems)
        relatives = [part for part in parts if part in self._counts] + self._holders.get(stems, [])
        if (
            bag in self._bags
            or len(relatives) >= _MOST_RELATIVES
            or any(self._counts[relative] == len(mentions) for relative in relatives)
        ):
            return False
        self._counts[stems] = len(mentions)
        self._bags.add(bag)
        for part in parts:
            self._holders[part].append(stems)
        return True
