"""Seed terms and diversity, which act on a collection's list as they do on a document's."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.selection import steering
from keystrata.text.languages import Language
from keystrata.text.spans import Spans
from keystrata.text.word_vectors import span_vectors
from keystrata.text.words import split_words
from keystrata.types import Document

_PULL = 0.7
_POOL = 2000  # the best phrases, among which the steering chooses
_DIVERSITY_POOL_FACTOR = 4


@dataclass(frozen=True)
class Steering:
    seeds: frozenset[str]
    diversity: float
    language: Language

    def choose(
        self, texts: Iterable[str], scores: Floats, top_k: int | None
    ) -> tuple[Ints, Floats]:
        """The places and new scores of the phrases to list, of some that are given best first."""
        places = np.arange(len(scores))
        if not len(scores) or not (self.seeds or self.diversity):
            return places[:top_k], scores[:top_k]
        size = len(scores) if top_k is None else max(_POOL, _DIVERSITY_POOL_FACTOR * top_k)
        places, scores = places[:size], scores[:size]
        words = split_words([Document(text) for text in islice(texts, size)], self.language)
        spans = Spans(words.document_bounds[:-1], words.document_bounds[1:])
        if self.seeds:
            likeness = steering.likeness_to(words, spans, self.seeds)
            spread = np.ptp(scores) or 1e-6
            scores = (1 - _PULL) * scores + _PULL * (scores.min() + spread * likeness)
            places = (-scores).argsort(kind="stable")
        if self.diversity and top_k and len(places) > top_k:
            places = places[: _DIVERSITY_POOL_FACTOR * top_k]
            vectors = span_vectors(words, spans.where(places))
            places = places[steering.diverse_picks(vectors, scores[places], top_k, self.diversity)]
        return places[:top_k], scores[places[:top_k]]
