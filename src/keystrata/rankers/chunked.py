"""What the methods that first pick candidates by their tags have in common."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

import numpy as np

from keystrata.errors import OptionError
from keystrata.rankers.base import Ranker, Ranking, Scorer, Thinning, by_document
from keystrata.text.analysis import analyse, content_words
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
        if words.language is ENGLISH:
            return NounPhrases(self._english_pattern).find(analysis)
        if not words.language.adjectives_follow:
            return NounPhrases().find(analysis)
        link, other = TAGS.index("ADP"), TAGS.index("X")
        tags = np.where(words.has(OF), link, np.where(analysis.tags == link, other, analysis.tags))
        return NounPhrases(_ADJECTIVES_AFTER).find(replace(analysis, tags=tags))

    def _scorer(self, threads: int | None) -> Scorer:
        rank = self._span_ranker(threads)
        usual = self.candidates.find if self.candidates else self._usual_candidates

        def score_one(words: Words, given: Spans | None, by_runs: bool) -> Ranking:
            analysis = analyse(words)
            if given is not None:
                spans = given
            else:
                spans = (
                    between_stop_words(words, content_words(analysis))
                    if by_runs
                    else usual(analysis)
                )
            if not len(spans.starts):
                return Ranking.empty(words)
            ranking = rank(analysis, spans)
            overlapping = by_runs and given is None
            return replace(ranking, thinning=Thinning.FRAGMENTS) if overlapping else ranking

        def score(words: Words, given: Spans | None) -> Ranking:
            # In other languages, runs and their parts score far better than longest noun phrases.
            chosen = self.candidates is not None or words.given_tags is not None
            by_runs = words.language is not ENGLISH and not chosen
            analysis = analyse(words)  # once for the whole group
            tagged = replace(words, given_tags=analysis.tags) if analysis.tagged else words
            return by_document(partial(score_one, by_runs=by_runs))(tagged, given)

        return score
