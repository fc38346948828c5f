"""The first pass's tallies, merged: the phrases that are worth counting."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.io.terms import Term
from keystrata.summary import weighing
from keystrata.summary.counting import Sought
from keystrata.summary.passes import Reader
from keystrata.summary.tallies import RunningSums, Sums
from keystrata.summary.weighing import Weighed

MOST_PHRASES = 200_000
_MOST_TALLIED = 1_000_000
_AGREEING = 2 / 3  # of an acronym's definitions, for it to be that long form's


class Shortlist:
    """Each array has an item for each phrase; a phrase is known by its place in them."""

    def __init__(self, parts: Iterable[Weighed], reader: Reader) -> None:
        running, definitions = RunningSums(_MOST_TALLIED), Counter[tuple[int, int]]()
        running.add(Sums(np.zeros(0, np.int64), np.zeros((0, weighing.COLUMNS))))
        self.statements, self.with_boilerplate = False, 0
        for part in parts:
            running.add(part.sums)
            definitions.update(part.definitions)
            self.statements |= part.statements
            self.with_boilerplate += part.with_boilerplate
        self.is_listed, self.vocabulary = reader.is_listed, reader.selection.vocabulary

        entries, sums = running.total().largest(MOST_PHRASES)
        long_form_of = _long_forms(definitions, entries)
        self.as_candidate: Floats = sums[:, weighing.DOCUMENTS]
        self.lengths: Floats = sums[:, weighing.WORDS] / self.as_candidate
        self.weights: Floats = sums[:, weighing.WEIGHT]
        self.standings: Floats = sums[:, weighing.STANDING]
        self.credit(long_form_of)
        self.sought = Sought(
            entries,
            long_form_of,
            sums[:, weighing.ODD_START] > 0,
            sums[:, weighing.ODD_END] > 0,
            int(np.ceil(self.lengths.max(initial=0))),
            self.statements,
        )

    def __len__(self) -> int:
        return len(self.weights)

    def credit(self, owners: Ints) -> None:
        """Each phrase's sums also go to its owner, if that is another phrase."""
        (others,) = (owners != np.arange(len(owners))).nonzero()
        for column in (self.weights, self.standings, self.as_candidate):
            np.add.at(column, owners[others], column[others])

    def term(self, phrase: int) -> Term | None:
        if self.vocabulary is None:
            return None
        return self.vocabulary.terms[int(self.sought.entries[phrase])]


def _long_forms(definitions: Counter[tuple[int, int]], entries: Ints) -> Ints:
    """For each entry, the place of its long form if it is an acronym, or else its own."""
    places = dict(zip(entries.tolist(), range(len(entries)), strict=True))
    defined = Counter[int]()
    for (acronym, _), count in definitions.items():
        defined[acronym] += count
    long_form_of = np.arange(len(entries))
    for (acronym, long_form), count in definitions.items():
        if acronym in places and long_form in places and count >= _AGREEING * defined[acronym]:
            long_form_of[places[acronym]] = places[long_form]
    return long_form_of
