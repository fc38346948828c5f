"""Pulling the ranking towards a subject, and spreading the list over several."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from keystrata.arrays import from_zero_to_one
from keystrata.rankers.base import Ranking
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.rankers.word_vectors import span_vectors
from keystrata.text.candidates import Spans
from keystrata.text.words import split_words
from keystrata.types import Document

_PULL = 0.7


def pulled_towards(ranking: Ranking, seeds: Collection[str]) -> Ranking:
    """A phrase moves towards the best score by its likeness to the nearest seed."""
    words, spans = ranking.words, ranking.spans
    phrases = group_phrases(words, spans)
    vectors = span_vectors(words, Spans(spans.starts[phrases.firsts], spans.stops[phrases.firsts]))
    likeness = np.zeros(len(vectors))
    for seed in seeds:
        seed_words = split_words(Document(seed), words.language)
        vector = span_vectors(seed_words, Spans.of([(0, len(seed_words))]))[0]
        likeness = np.maximum(likeness, vectors @ vector)
    likeness = likeness.clip(max=1)[phrases.of_span]
    mixed = (1 - _PULL) * from_zero_to_one(ranking.scores) + _PULL * likeness
    low = ranking.scores.min()
    spread = np.ptp(ranking.scores) or abs(low) * 1e-6 or 1e-6  # equal scores must part too
    return replace(ranking, scores=low + spread * mixed)


def diverse(pool: Ranking, count: int, diversity: float) -> list[int]:
    """Maximal marginal relevance over phrases sorted best first; the picks keep that order."""
    vectors = span_vectors(pool.words, pool.spans)
    gain, redundancy = (1 - diversity) * from_zero_to_one(pool.scores), np.zeros(len(vectors))
    picks = [0]
    while len(picks) < count:
        gain[picks[-1]] = -np.inf
        redundancy = np.maximum(redundancy, vectors @ vectors[picks[-1]])
        picks.append(int((gain - diversity * redundancy).argmax()))
    return sorted(picks)
