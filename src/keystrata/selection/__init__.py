"""From the scores of occurrences to the final list, in the same way for every method."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf
from typing import TypedDict

import numpy as np

from keystrata.errors import OptionError, check_count, check_range
from keystrata.rankers.base import Ranking
from keystrata.selection import filters, steering
from keystrata.selection.acronyms import with_long_forms
from keystrata.selection.listing import as_keyphrases, best_first
from keystrata.selection.variants import VariantFilter
from keystrata.text.candidates import Spans
from keystrata.text.phrase_list import find_phrases
from keystrata.text.words import Words
from keystrata.types import Keyphrase

_PHRASE_OPTIONS = ("seeds", "candidates", "stop_phrases", "stop_alone")
_POOL_FACTOR, _LEAST_POOL = 4, 30  # diversity chooses among so many of the best


class SelectionOptions(TypedDict, total=False):
    """The keyword-only options that every method takes."""

    min_score: float | None
    merge_acronyms: bool
    diversity: float
    seeds: Collection[str] | None
    candidates: Collection[str] | None
    stop_phrases: Collection[str] | None
    stop_alone: Collection[str] | None
    min_words: int | None
    max_words: int | None


@dataclass(frozen=True, slots=True)
class Selection:
    top_k: int | None = 10
    min_score: float | None = None
    merge_acronyms: bool = False
    diversity: float = 0.0
    seeds: Collection[str] | None = None
    candidates: Collection[str] | None = None
    stop_phrases: Collection[str] | None = None
    stop_alone: Collection[str] | None = None
    min_words: int | None = None
    max_words: int | None = None

    def __post_init__(self) -> None:
        for name in ("top_k", "min_words", "max_words"):
            check_count(name, getattr(self, name))
        if (self.min_words or 1) > (self.max_words or inf):
            raise OptionError("min_words is above max_words; swap them")
        if self.min_score is not None:
            check_range("min_score", self.min_score, -inf)
        check_range("diversity", self.diversity, 0, 1)
        for name in _PHRASE_OPTIONS:
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, _phrases(name, given))

    def own_spans(self, words: Words) -> Spans | None:
        """Where the user's candidates occur, for a method to score in place of its own."""
        if self.candidates is None:
            return None
        return find_phrases(words, self.candidates)

    def admits(self, score: float) -> bool:
        return self.min_score is None or score >= self.min_score

    def apply(self, ranking: Ranking) -> list[Keyphrase]:
        ranking, long_forms = self.steered(ranking)
        wanted = self.top_k
        if self.diversity and wanted:
            wanted = max(_POOL_FACTOR * wanted, _LEAST_POOL)
        variants = VariantFilter(ranking.words) if ranking.nested else None
        chosen = []
        for score, mentions, aliases in best_first(ranking, long_forms):
            if not self.admits(score):
                break
            if variants is None or variants.admits(mentions):
                chosen.append((score, mentions, aliases))
                if len(chosen) == wanted:
                    break
        if self.top_k and len(chosen) > self.top_k:
            spans = Spans(*np.array([mentions[0] for _, mentions, _ in chosen]).T)
            pool = Ranking(ranking.words, spans, np.array([score for score, _, _ in chosen]))
            chosen = [chosen[i] for i in steering.diverse(pool, self.top_k, self.diversity)]
        return as_keyphrases(ranking.words, chosen)

    def steered(self, ranking: Ranking) -> tuple[Ranking, dict[int, int]]:
        """The occurrences that the options leave, and the long form of each merged acronym."""
        if self.top_k is None and ranking.least_tagged is not None:
            ranking = ranking.where(ranking.scores >= ranking.least_tagged)
        long_forms: dict[int, int] = {}
        if self.merge_acronyms:
            ranking, long_forms = with_long_forms(ranking)
        if self.stop_phrases:
            ranking = ranking.where(~filters.touching(ranking, self.stop_phrases))
        if self.stop_alone:
            ranking = ranking.where(~filters.equal_to(ranking, self.stop_alone))
        if self.min_words or self.max_words:
            lengths = ranking.spans.stops - ranking.spans.starts
            fits = (lengths >= (self.min_words or 1)) & (lengths <= (self.max_words or inf))
            ranking = ranking.where(fits)
        if long_forms:
            left = set(ranking.words.hashes(*ranking.spans).tolist())
            long_forms = {
                short: long for short, long in long_forms.items() if {short, long} <= left
            }
        if self.seeds and len(ranking.scores):
            ranking = steering.pulled_towards(ranking, self.seeds)
        return ranking, long_forms


def _phrases(name: str, given: object) -> frozenset[str]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        phrases = tuple(given)
        if all(isinstance(phrase, str) for phrase in phrases):
            return frozenset(phrases)
    raise OptionError(f'{name} must be a list of strings, as in ["solar power"]')
