"""The default where `strata` does not read the language: a few wide features, and no corpus."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import Bools, Floats, span_sums
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT, LENGTH
from keystrata.text.tagger import Analysis
from keystrata.text.words import Words

_OPENING_WORDS, _ABSTRACT_WORDS = 20, 300
# Rounded from `python -m recipes.prominence`.
_POSITION_POWER = -0.5
_LETTERS_POWER = 0.5  # long words are rare ones, in any language
# A repeat says more for several words than for one, and the more so the longer the text.
_SEVERAL_POWER, _LENGTH_POWER = 1.8, 0.25
_SEVERAL_FACTOR = 1.6  # twice the fitted one, so that a term said once comes before its words


def measures(words: Words, firsts: Spans) -> tuple[Bools, float, Floats, Floats]:
    """Whether a phrase has several words; the text's length; its place; its letters a word."""
    content = words.has(CONTENT)
    sizes = span_sums(content, *firsts)
    letters = span_sums(words.column(LENGTH) * content, *firsts) / np.maximum(sizes, 1)
    length = max(1, len(words) / _ABSTRACT_WORDS)
    return sizes > 1, length, 1 + firsts.starts / _OPENING_WORDS, letters


@dataclass(frozen=True, kw_only=True)
class Prominence(ChunkedRanker):
    """Favours phrases that are frequent, come early, and have several words and long ones."""

    name = "prominence"
    _summary = "frequent, early and long phrases (the default for languages that strata lacks)"

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return self._rank

    def _rank(self, analysis: Analysis, spans: Spans) -> Ranking:
        words, phrases = analysis.words, group_phrases(analysis.words, spans)
        several, length, position, letters = measures(words, spans.where(phrases.firsts))
        if_several = _SEVERAL_FACTOR * length**_LENGTH_POWER * phrases.counts**_SEVERAL_POWER
        scores = (
            np.where(several, if_several, phrases.counts)
            * position**_POSITION_POWER
            * letters**_LETTERS_POWER
        )
        return Ranking(words, spans, scores[phrases.of_span])
