"""The first pass: the method ranks each document's candidates, and their weights add up."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Floats, Ints, span_sums
from keystrata.extractor import engine_of
from keystrata.rankers.base import Ranking
from keystrata.selection.acronyms import with_long_forms
from keystrata.selection.entries import Entries
from keystrata.selection.terms import TermRanking
from keystrata.summary.corpus import Chunk, Outcome
from keystrata.summary.passes import Reader
from keystrata.summary.rarity import rarity
from keystrata.summary.tallies import RunningSums, Sums
from keystrata.summary.tenses import entries_of
from keystrata.text.acronyms import Definitions
from keystrata.text.lexicon import CONTENT, NUMBER
from keystrata.text.words import Words

# What is summed for each entry, or term of the user's vocabulary,
# over the documents that have it as a candidate.
WEIGHT, STANDING, DOCUMENTS, WORDS, ODD_START, ODD_END = range(6)
COLUMNS = 6


class Weighed(NamedTuple):
    """Of one chunk."""

    sums: Sums
    definitions: Counter[tuple[int, int]]  # the entries of an acronym and its long form
    statements: bool
    numbers: Ints
    with_boilerplate: int  # documents
    results: list[Outcome]


@dataclass(frozen=True)
class Weigher:
    reader: Reader

    def __call__(self, chunk: Chunk) -> Weighed:
        sums, definitions = RunningSums(), Counter[tuple[int, int]]()
        sums.add(Sums(np.zeros(0, np.int64), np.zeros((0, COLUMNS))))
        statements, with_boilerplate = False, 0
        results, done = self.reader.process(chunk, self._rank)
        for _, (ranking, defined, boilerplate) in done:
            words = ranking.words
            with_boilerplate += len(np.unique(words.document_of[boilerplate]))
            if len(ranking.scores):
                sums.add(_weights(ranking))
                statements |= ranking.closed
            if defined:
                acronyms = words.entries(defined.acronyms, defined.acronyms + 1).tolist()
                long_forms = words.entries(*defined.long_forms).tolist()
                definitions.update(zip(acronyms, long_forms, strict=True))
        outcomes = [
            Outcome(each.read_as.code, each.warnings, str(each.error) if each.error else None)
            for each in results
        ]
        return Weighed(
            sums.total(), definitions, statements, chunk.numbers, with_boilerplate, outcomes
        )

    def _rank(self, words: Words, boilerplate: Bools) -> tuple[Ranking, Definitions | None, Bools]:
        selection, definitions = self.reader.selection, None
        ranking = engine_of(self.reader.extractor).rank(words, selection)
        if len(ranking.scores) and not ranking.closed and not self.reader.is_listed:
            ranking, definitions = with_long_forms(ranking)
        ranking = selection.steered(ranking)[0]
        kept = span_sums(boilerplate, *ranking.spans) == 0
        if (least := selection.options.get("min_score")) is not None:
            kept &= ranking.scores >= least
        return ranking.where(kept), definitions, boilerplate


def _standings(entries: Entries) -> Floats:
    """1 for a document's best entry, falling towards 0 for its last.

    Only the order of the scores counts, so every method and model weighs alike.
    """
    order = entries.best_first()
    documents = entries.documents[order]
    ranks = np.arange(len(order)) - documents.searchsorted(documents)
    standings = np.empty(len(order))
    standings[order] = 1 - ranks / np.bincount(documents)[documents]
    return standings


def _weights(ranking: Ranking) -> Sums:
    words, entries = ranking.words, Entries(ranking)
    starts, stops = entries.spans
    columns = np.ones((len(entries), COLUMNS))
    columns[:, STANDING] = standings = _standings(entries)
    columns[:, WORDS] = stops - starts
    odd = ~words.has(CONTENT | NUMBER)
    columns[:, ODD_START], columns[:, ODD_END] = odd[starts], odd[stops - 1]
    mentions = np.bincount(entries.of_span)
    strengths = (standings * rarity(words, entries.spans)) ** 2
    columns[:, WEIGHT] = strengths * mentions**0.25 / (stops - starts)
    if isinstance(ranking, TermRanking):
        return Sums.of(ranking.mentions.terms[entries.best_spans].astype(np.int64), columns)
    return Sums.of(entries_of(words, ranking.closed)(starts, stops), columns)
