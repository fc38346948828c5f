"""The default outside English: a few wide features, with no tagger, corpus or encoder."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import span_sums
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.occurrences import group_phrases
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT, LENGTH
from keystrata.text.tagger import Analysis

# Rounded from logistic regressions on French and Chinese validation abstracts.
_OPENING_WORDS = 20
_POSITION_POWER = -0.4
_LENGTH_POWER = 0.5  # long words are rare ones, in any language
_BY_CONTENT_WORDS = np.array([1.0, 1.0, 1.7, 1.5])


@dataclass(frozen=True, kw_only=True)
class Prominence(ChunkedRanker):
    """Favours phrases that are frequent, come early, and have several words and long ones."""

    name = "prominence"
    _summary = "frequent, early and long phrases (the default outside English)"

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return self._rank

    def _rank(self, analysis: Analysis, spans: Spans) -> Ranking:
        words, phrases = analysis.words, group_phrases(analysis.words, spans)
        first = spans.starts[phrases.firsts], spans.stops[phrases.firsts]
        content = words.has(CONTENT)
        sizes = span_sums(content, *first)
        letters = span_sums(words.table[:, LENGTH] * content, *first) / np.maximum(sizes, 1)
        scores = (
            phrases.counts
            * (1 + first[0] / _OPENING_WORDS) ** _POSITION_POWER
            * letters**_LENGTH_POWER
            * _BY_CONTENT_WORDS.take(sizes, mode="clip")
        )
        return Ranking(words, spans, scores[phrases.of_span])
