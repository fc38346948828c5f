"""Pulling the ranking towards a subject, and spreading the list over several."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from keystrata.arrays import Floats, from_zero_to_one, group
from keystrata.rankers.base import Ranking
from keystrata.selection.entries import Entries
from keystrata.text.candidates import Spans
from keystrata.text.languages import Language
from keystrata.text.word_vectors import cosines, span_vectors
from keystrata.text.words import Words, split_words
from keystrata.types import Document

_PULL = 0.7
_BLOCK_PHRASES = 4096  # compared at a time, which bounds the memory


@lru_cache(maxsize=32)
def _seed_vectors(seeds: frozenset[str], language: Language) -> Floats:
    words = split_words([Document(seed) for seed in seeds], language)
    return span_vectors(words, Spans(words.document_bounds[:-1], words.document_bounds[1:]))


def likeness_to(words: Words, spans: Spans, seeds: frozenset[str]) -> Floats:
    """To the nearest seed, from 0 to 1."""
    wanted = _seed_vectors(seeds, words.language)
    blocks = (
        slice(top, top + _BLOCK_PHRASES) for top in range(0, len(spans.starts), _BLOCK_PHRASES)
    )
    nearest = [cosines(span_vectors(words, spans.where(b)), wanted).max(axis=1) for b in blocks]
    likeness: Floats = np.concatenate(nearest).clip(0, 1)
    return likeness


def pulled_towards(ranking: Ranking, seeds: frozenset[str]) -> Ranking:
    """A phrase moves towards its document's best score by its likeness to the nearest seed."""
    entries = Entries(ranking)
    likeness = likeness_to(ranking.words, entries.spans, seeds)[entries.of_span]
    document_of, _, bounds = group(ranking.words.document_of[ranking.spans.starts])
    low = np.minimum.reduceat(ranking.scores, bounds[:-1])[document_of]
    spread = np.maximum.reduceat(ranking.scores, bounds[:-1])[document_of] - low
    least_spread = np.where(low == 0, 1, abs(low)) * 1e-6  # equal scores must part too
    pulled = (1 - _PULL) * (ranking.scores - low)
    pulled += _PULL * np.where(spread == 0, least_spread, spread) * likeness
    return replace(ranking, scores=low + pulled)


def diverse(
    words: Words, entries: Entries, pools: list[list[int]], count: int, diversity: float
) -> list[list[int]]:
    """Maximal marginal relevance over each pool, which is best first. The picks keep that order."""
    members = np.array([entry for pool in pools for entry in pool], np.int64)
    vectors = span_vectors(words, entries.spans.where(members))
    chosen, end = [], 0
    for pool in pools:
        own, end = vectors[end : end + len(pool)], end + len(pool)
        if len(pool) > count:
            pool = [
                pool[pick] for pick in diverse_picks(own, entries.scores[pool], count, diversity)
            ]
        chosen.append(pool)
    return chosen


def diverse_picks(vectors: Floats, scores: Floats, count: int, diversity: float) -> list[int]:
    gain, redundancy = (1 - diversity) * from_zero_to_one(scores), np.zeros(len(vectors))
    likeness, picks = cosines(vectors, vectors), [0]
    while len(picks) < count:
        gain[picks[-1]] = -np.inf
        redundancy = np.maximum(redundancy, likeness[picks[-1]])
        picks.append(int((gain - diversity * redundancy).argmax()))
    return sorted(picks)
