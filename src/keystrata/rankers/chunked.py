"""What the methods that first pick candidates by their tags have in common."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from keystrata.errors import OptionError
from keystrata.rankers.base import Ranker, Ranking, Scorer, Thinning, by_document
from keystrata.text.analysis import analyse
from keystrata.text.boundaries import between_stop_words
from keystrata.text.candidates import NOUN_PHRASE, CandidateFinder, NounPhrases, Spans
from keystrata.text.languages import ENGLISH
from keystrata.text.lexicon import OF
from keystrata.text.tagger import TAGS, Analysis
from keystrata.text.words import Words

RUN = "<NOUN|PROPN|ADJ>+"
_ADJECTIVES_AFTER = "<ADJ>?<NOUN|PROPN>+<ADJ>*(<ADP><NOUN|PROPN>+<ADJ>*)?"

# Scores candidates, of which there is at least one.
SpanRanker = Callable[[Analysis, Spans], Ranking]


@dataclass(frozen=True, kw_only=True)
class ChunkedRanker(Ranker):
    _english_pattern: ClassVar[str] = NOUN_PHRASE

    candidates: CandidateFinder | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.candidates, CandidateFinder | None):
            raise OptionError("candidates must be NounPhrases(), MaxSpan() or Dictionary(phrases)")

    @abstractmethod
    def _span_ranker(self, threads: int | None) -> SpanRanker:
        """Load what the method needs."""

    def _usual_candidates(self, analysis: Analysis) -> Spans:
        words = analysis.words
        if not analysis.tagged:
            return between_stop_words(words)
        if words.language is ENGLISH:
            return NounPhrases(self._english_pattern).find(analysis)
        if not words.language.adjectives_follow:
            return NounPhrases().find(analysis)
        link, other = TAGS.index("ADP"), TAGS.index("X")
        tags = np.where(words.has(OF), link, np.where(analysis.tags == link, other, analysis.tags))
        return NounPhrases(_ADJECTIVES_AFTER).find(replace(analysis, tags=tags))

    def _scorer(self, threads: int | None) -> Scorer:
        rank = self._span_ranker(threads)
        find = self.candidates.find if self.candidates else self._usual_candidates

        @by_document
        def score_each(words: Words, given: Spans | None) -> Ranking:
            analysis = analyse(words)
            spans = find(analysis) if given is None else given
            if not len(spans.starts):
                return Ranking.empty(words)
            ranking = rank(analysis, spans)
            overlapping = not analysis.tagged and given is None and self.candidates is None
            return replace(ranking, thinning=Thinning.FRAGMENTS) if overlapping else ranking

        def score(words: Words, given: Spans | None) -> Ranking:
            analysis = analyse(words)  # once for the whole group
            tagged = replace(words, given_tags=analysis.tags) if analysis.tagged else words
            return score_each(tagged, given)

        return score
