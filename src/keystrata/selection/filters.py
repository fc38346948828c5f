"""Leaving out the candidates that the user does not want."""

import numpy as np

from keystrata.arrays import Bools, span_sums
from keystrata.rankers.base import Ranking
from keystrata.text.candidates import Spans
from keystrata.text.phrase_list import find_phrases


def _same_entry(ranking: Ranking, found: Spans) -> Bools:
    entries = ranking.words.local_entries
    return np.isin(entries(*ranking.spans), entries(*found))


def touching(ranking: Ranking, phrases: frozenset[str]) -> Bools:
    """The occurrences that share a word with one of the phrases, so no remnant of it is listed."""
    found = find_phrases(ranking.words, phrases)
    shared = span_sums(found.cover(len(ranking.words)), *ranking.spans) > 0
    return shared | _same_entry(ranking, found)


def equal_to(ranking: Ranking, phrases: frozenset[str]) -> Bools:
    return _same_entry(ranking, find_phrases(ranking.words, phrases))
