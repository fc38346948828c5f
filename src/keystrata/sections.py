"""Ranking a book in sections, so that any text within the limit on length fits in memory."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from keystrata.rankers.base import Ranking, Scorer, joined, part_of
from keystrata.selection.entries import Entries
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

SECTION_WORDS = 200_000  # punctuation included
_KEPT_FROM_EACH = 10_000


def _edges(words: Words) -> list[int]:
    """Of equal sections, each cut at the start of a sentence where one is near."""
    count = -(-len(words) // SECTION_WORDS)
    even = np.arange(1, count) * len(words) // count
    openings = words.sentence_bounds[words.sentence_of[even]]
    near = even - openings < SECTION_WORDS // 100
    return [0, *np.where(near, openings, even).tolist(), len(words)]


def rank_in_sections(scorer: Scorer, words: Words, given: Spans | None) -> Ranking:
    """One long document. A phrase takes its best score in any section."""

    def parts() -> Iterator[tuple[int, Ranking]]:
        for start, stop in pairwise(_edges(words)):
            ranking = scorer(words.section(0, start, stop), part_of(given, start, stop))
            if len(ranking.scores):
                entries = Entries(ranking)
                leading = entries.best_first()[:_KEPT_FROM_EACH]
                # Where mentions are looked for in the text, one occurrence is enough.
                every = np.isin(entries.of_span, leading).nonzero()[0]
                kept = every if ranking.closed else np.sort(entries.best_spans[leading])
                yield start, ranking.where(kept)

    return joined(words, parts())
