"""The second pass's tallies, merged: which documents hold each phrase of the shortlist."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from keystrata.arrays import Ints
from keystrata.summary.corpus import Corpus
from keystrata.summary.tallies import RunningSums, Sums

_EXAMPLES, _VARIANTS = 3, 12  # the most that are listed


class Found(NamedTuple):
    """In one chunk. A phrase is known by its place in the shortlist."""

    documents: Ints  # each document once for each phrase that it holds,
    phrases: Ints  # and that phrase
    spellings: Counter[tuple[int, str]]  # the mentions of a phrase in each spelling
    nests: Ints  # rows of a phrase, and a longer one that it is part of


class Cells(NamedTuple):
    """How many documents of a group and period hold a phrase, wherever some do."""

    phrases: Ints
    groups: Ints
    periods: Ints  # -1 for documents without a date
    documents: Ints


class _Examples:
    """The first few documents for each key."""

    def __init__(self) -> None:
        self._parts = [np.zeros((0, 2), np.int64)]
        self._waiting = 0

    def add(self, keys: Ints, documents: Ints) -> None:
        self._parts.append(np.column_stack((keys, documents)))
        self._waiting += len(keys)
        if self._waiting > max(len(self._parts[0]), 100_000):
            self.pairs()

    def pairs(self) -> Ints:
        """Rows of a key and a document, sorted."""
        pairs = np.concatenate(self._parts)
        pairs = pairs[np.lexsort(pairs.T[::-1])]
        is_early = np.arange(len(pairs)) - pairs[:, 0].searchsorted(pairs[:, 0]) < _EXAMPLES
        self._parts, self._waiting = [pairs[is_early]], 0
        return self._parts[0]


def _first_alike(spellings: Counter[tuple[int, str]], size: int) -> Ints:
    """For each phrase, the one that most often has its commonest spelling."""
    owner_of_spelling: dict[str, int] = {}
    owners: dict[int, int] = {}
    for (phrase, spelling), _ in spellings.most_common():
        if phrase not in owners:
            owners[phrase] = owner_of_spelling.get(spelling, phrase)
        owner_of_spelling.setdefault(spelling, owners[phrase])
    return np.array([owners.get(phrase, phrase) for phrase in range(size)], np.int64)


class Counts:
    """The tallies' keys end in the phrase, as the last digit in a base of the shortlist's size.

    With `join_alike`, phrases that are written alike become one, as "Alexa" does when each
    language has stemmed it in its own way. `owners` then says which that is.
    """

    def __init__(self, parts: Iterable[Found], corpus: Corpus, size: int, join_alike: bool) -> None:
        self.size, period_count = size, len(corpus.period_names) + 1
        cells, nests, examples = RunningSums(), RunningSums(), _Examples()
        spellings: Counter[tuple[int, str]] = Counter()
        for found in parts:
            groups, periods = corpus.group_of[found.documents], corpus.period_of[found.documents]
            places = (groups * period_count + periods + 1) * size + found.phrases
            cells.add(Sums.counting(places))
            nests.add(Sums.counting(found.nests[:, 0] * size + found.nests[:, 1]))
            examples.add(groups * size + found.phrases, found.documents)
            spellings.update(found.spellings)

        self.owners = _first_alike(spellings, size) if join_alike else np.arange(size)
        keys, documents = cells.total()
        keys, documents = Sums.of(self._owned(keys), documents)
        groups, periods = np.divmod(keys // size, period_count)
        self._cells = Cells(keys % size, groups, periods - 1, documents)
        self.parts, self.wholes = (self.owners[p] for p in np.divmod(nests.total().keys, size))

        keys, documents = examples.pairs().T
        examples = _Examples()
        examples.add(self._owned(keys), documents)
        self._example_keys, self._example_documents = examples.pairs().T.copy()
        self._spellings: list[dict[str, int]] = [{} for _ in range(size)]
        for (phrase, written), count in spellings.items():
            counts, spelling = self._spellings[self.owners.item(phrase)], " ".join(written.split())
            counts[spelling] = counts.get(spelling, 0) + count

    def _owned(self, keys: Ints) -> Ints:
        phrases = keys % self.size
        return keys - phrases + self.owners[phrases]

    def cells(self, group: int | None) -> Cells:
        if group is None:
            return self._cells
        start, stop = self._cells.groups.searchsorted([group, group + 1])
        return Cells(*(column[start:stop] for column in self._cells))

    def documents_in(self, group: int | None) -> Ints:
        cells = self.cells(group)
        return np.bincount(cells.phrases, cells.documents, self.size).astype(np.int64)

    def by(
        self, axis: Literal["groups", "periods"], group: int | None, phrases: Ints
    ) -> list[Counter[int]]:
        """For each of the phrases, its documents by group or by period."""
        cells = self.cells(group)
        wanted = np.isin(cells.phrases, phrases) & (getattr(cells, axis) >= 0)
        columns = (cells.phrases, getattr(cells, axis), cells.documents)
        held = {phrase: Counter[int]() for phrase in phrases.tolist()}
        for phrase, part, documents in zip(*(c[wanted].tolist() for c in columns), strict=True):
            held[phrase][part] += documents
        return list(held.values())

    @cached_property
    def documents(self) -> Ints:
        return self.documents_in(None)

    @cached_property
    def mentions(self) -> Ints:
        return np.array([sum(counts.values()) for counts in self._spellings], np.int64)

    def variants(self, phrase: int) -> list[str]:
        """Commonest first. Capitals that may only open a sentence count for the plain spelling."""
        counts = self._spellings[phrase]
        plain = Counter[str]()
        for spelling, count in counts.items():
            lowered = spelling[0].lower() + spelling[1:]
            plain[lowered if counts.get(lowered, 0) * 2 >= count else spelling] += count
        return sorted(counts, key=lambda s: (-plain[s], -counts[s], s.swapcase()))[:_VARIANTS]

    def examples(self, phrase: int, group: int) -> list[int]:
        key = group * self.size + phrase
        start, stop = self._example_keys.searchsorted([key, key + 1])
        found: list[int] = self._example_documents[start:stop].tolist()
        return found
