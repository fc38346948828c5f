"""Leaving out the candidates that the user does not want."""

from collections.abc import Iterable

import numpy as np

from keystrata.arrays import Bools, span_sums
from keystrata.rankers.base import Ranking
from keystrata.text.phrase_list import find_phrases


def touching(ranking: Ranking, phrases: Iterable[str]) -> Bools:
    """The occurrences that share a word with one of the phrases, so no remnant of it is listed."""
    words = ranking.words
    found = find_phrases(words, phrases)
    shared = span_sums(found.cover(len(words)), *ranking.spans) > 0
    return shared | np.isin(words.hashes(*ranking.spans), words.hashes(*found))


def equal_to(ranking: Ranking, phrases: Iterable[str]) -> Bools:
    words = ranking.words
    found = find_phrases(words, phrases)
    return np.isin(words.hashes(*ranking.spans), words.hashes(*found))
