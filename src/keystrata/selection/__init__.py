"""From the scores of occurrences to the final lists, in the same way for every method."""

from math import inf
from typing import Unpack

from keystrata.errors import check_count
from keystrata.rankers.base import Ranking
from keystrata.selection import acronyms, filters, steering
from keystrata.selection.entries import Entries
from keystrata.selection.listing import Lister, leading_entries
from keystrata.selection.options import SelectionOptions, checked
from keystrata.selection.terms import TermLister, TermRanking, by_terms, with_defined_acronyms
from keystrata.text.acronyms import Definitions
from keystrata.text.candidates import Spans
from keystrata.text.phrase_list import find_phrases
from keystrata.text.words import Words
from keystrata.types import Keyphrase
from keystrata.vocabulary import Vocabulary, as_vocabulary

__all__ = ["Selection", "SelectionOptions"]

_POOL_FACTOR, _LEAST_POOL = 4, 30  # diversity chooses among so many of the best


class Selection:
    """The user's options, checked. What is worked out from a list of phrases is cached by it."""

    def __init__(self, top_k: int | None = 10, **options: Unpack[SelectionOptions]) -> None:
        check_count("top_k", top_k)
        self.top_k, self.options = top_k, checked(options)

    @property
    def vocabulary(self) -> Vocabulary | None:
        given = self.options.get("vocabulary")
        return None if given is None else as_vocabulary(given)

    def with_top_k(self, top_k: int | None) -> "Selection":
        return Selection(top_k, **self.options)

    def own_spans(self, words: Words) -> Spans | None:
        """Where the user's candidates occur, for a method to score in place of its own."""
        if self.vocabulary is not None:
            return Spans.union(self.vocabulary.mentions(words).spans)
        candidates = self.options.get("candidates")
        return None if candidates is None else find_phrases(words, frozenset(candidates))

    def names(self, ranking: Ranking) -> list[str]:
        """Each occurrence as it is written, or as the label of its term."""
        if self.vocabulary is None:
            return list(map(ranking.words.written, *ranking.spans))
        if not isinstance(ranking, TermRanking):
            ranking = by_terms(ranking, self.vocabulary.mentions(ranking.words))
        return [self.vocabulary.terms[term].label for term in ranking.mentions.terms.tolist()]

    def apply(self, ranking: Ranking) -> list[list[Keyphrase]]:
        """A list for each document of the ranking, best first."""
        ranking, definitions = self.steered(ranking)
        if not len(ranking.scores):
            return [[] for _ in range(ranking.words.document_count)]
        entries = Entries(ranking)
        aliases = acronyms.aliases(entries, definitions) if definitions else {}
        merged = [short for shorts in aliases.values() for short in shorts]

        most, diversity = self.top_k, self.options.get("diversity")
        if most and diversity:
            most = max(_POOL_FACTOR * most, _LEAST_POOL)
        chosen = list(
            leading_entries(ranking, entries, most, self.options.get("min_score"), merged)
        )
        if self.top_k and diversity:
            chosen = steering.diverse(ranking.words, entries, chosen, self.top_k, diversity)
        if self.vocabulary is not None and isinstance(ranking, TermRanking):
            keyphrase = TermLister(ranking, entries, self.vocabulary.terms).keyphrase
        else:
            keyphrase = Lister(ranking, entries, aliases).keyphrase
        return [list(map(keyphrase, listed)) for listed in chosen]

    def steered(self, ranking: Ranking) -> tuple[Ranking, Definitions | None]:
        """The occurrences that the options leave, and the acronyms that are to be merged."""
        options, definitions = self.options, None
        if self.vocabulary is not None:
            mentions = self.vocabulary.mentions(ranking.words)
            if options.get("merge_acronyms"):
                mentions = with_defined_acronyms(ranking.words, mentions)
            ranking = by_terms(ranking, mentions)
        elif self.top_k is None and ranking.least_tagged is not None:
            ranking = ranking.where(ranking.scores >= ranking.least_tagged)
        if options.get("merge_acronyms") and self.vocabulary is None and len(ranking.scores):
            ranking, definitions = acronyms.with_long_forms(ranking)
        if stop_phrases := options.get("stop_phrases"):
            ranking = ranking.where(~filters.touching(ranking, frozenset(stop_phrases)))
        if stop_alone := options.get("stop_alone"):
            ranking = ranking.where(~filters.equal_to(ranking, frozenset(stop_alone)))
        least, most = options.get("min_words"), options.get("max_words")
        if least or most:
            lengths = ranking.spans.stops - ranking.spans.starts
            ranking = ranking.where((lengths >= (least or 1)) & (lengths <= (most or inf)))
        if (seeds := options.get("seeds")) and len(ranking.scores):
            ranking = steering.pulled_towards(ranking, frozenset(seeds))
        return ranking, definitions
