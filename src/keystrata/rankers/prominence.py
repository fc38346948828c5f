"""The default where `strata` does not read the language: a few wide features, and no corpus."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import span_sums
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT, LENGTH
from keystrata.text.tagger import Analysis

# Rounded from logistic regressions on French and Chinese validation abstracts, and on SemEval's
# training papers read without a tagger.
_OPENING_WORDS = 20
_POSITION_POWER = -0.4
_LETTERS_POWER = 0.5  # long words are rare ones, in any language
# A repeat says more for several words than for one, and the more so the longer the text.
_SEVERAL_FACTOR, _SEVERAL_POWER = 1.6, 1.5
_ABSTRACT_WORDS, _LENGTH_POWER = 300, 0.25


@dataclass(frozen=True, kw_only=True)
class Prominence(ChunkedRanker):
    """Favours phrases that are frequent, come early, and have several words and long ones."""

    name = "prominence"
    _summary = "frequent, early and long phrases (the default for languages that strata lacks)"

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return self._rank

    def _rank(self, analysis: Analysis, spans: Spans) -> Ranking:
        words, phrases = analysis.words, group_phrases(analysis.words, spans)
        first = spans.starts[phrases.firsts], spans.stops[phrases.firsts]
        content = words.has(CONTENT)
        sizes = span_sums(content, *first)
        letters = span_sums(words.column(LENGTH) * content, *first) / np.maximum(sizes, 1)
        several = _SEVERAL_FACTOR * max(1, len(words) / _ABSTRACT_WORDS) ** _LENGTH_POWER
        scores = (
            np.where(sizes > 1, several * phrases.counts**_SEVERAL_POWER, phrases.counts)
            * (1 + first[0] / _OPENING_WORDS) ** _POSITION_POWER
            * letters**_LETTERS_POWER
        )
        return Ranking(words, spans, scores[phrases.of_span])
