"""From a group's entries to each document's list of keyphrases."""

from collections.abc import Iterator, Mapping
from itertools import islice, pairwise

import numpy as np

from keystrata.rankers.base import Ranking, Thinning
from keystrata.selection.entries import Entries
from keystrata.selection.variants import VariantFilter
from keystrata.text.lexicon import ACRONYM, BASE_FORM, STOP
from keystrata.types import Keyphrase, Span


def leading_entries(
    ranking: Ranking,
    entries: Entries,
    most: int | None,
    min_score: float | None,
    left_out: list[int],
) -> Iterator[list[int]]:
    """For each document, its best entries in order, less those that the ranking thins out."""
    words, (mentions, bounds) = ranking.words, entries.mentions
    wanted = np.ones(len(entries), bool) if min_score is None else entries.scores >= min_score
    wanted[left_out] = False
    if ranking.thinning is not Thinning.NONE:
        wanted &= ~entries.fragments()
    order = entries.best_first()
    order = order[wanted[order]]
    edges = entries.documents[order].searchsorted(np.arange(words.document_count + 1)).tolist()
    most = most and min(most, len(order))
    if ranking.thinning is Thinning.NONE:
        yield from (order[first:end][:most].tolist() for first, end in pairwise(edges))
        return

    # Memory views give Python's own numbers, several times as quickly as arrays do.
    base_forms, counts = words.column(BASE_FORM).data, (bounds[1:] - bounds[:-1]).data
    starts, stops = (places.data for places in mentions.where(bounds[:-1]))
    is_solid, is_acronym = (~words.has(STOP)).data, words.has(ACRONYM).data
    strict = ranking.thinning is Thinning.VARIANTS
    for first, end in pairwise(edges):
        admits = VariantFilter(is_solid, is_acronym, strict).admits
        admitted = (
            entry
            for entry in order.data[first:end]
            if admits(tuple(base_forms[starts[entry] : stops[entry]]), counts[entry], starts[entry])
        )
        yield list(islice(admitted, most))


class Lister:
    """Writes entries out as keyphrases. An entry's ``aliases`` add their mentions to its own."""

    def __init__(
        self, ranking: Ranking, entries: Entries, aliases: Mapping[int, list[int]]
    ) -> None:
        self._words, self._aliases = ranking.words, aliases
        words, ((starts, stops), bounds) = ranking.words, entries.mentions
        # An entry's mentions in the title come first.
        bodies = bounds[:-1] + np.add.reduceat(words.in_title(starts), bounds[:-1], dtype=np.int32)
        shown = np.where(bodies < bounds[1:], bodies, bounds[:-1])
        self._scores, self._bounds, self._bodies = entries.scores.data, bounds.data, bodies.data
        self._shown_starts, self._shown_stops = starts[shown].data, stops[shown].data
        character_starts, character_ends = words.offsets()
        self._starts, self._ends = character_starts[starts].data, character_ends[stops - 1].data

    def keyphrase(self, entry: int) -> Keyphrase:
        spans, title_spans = self._spans(entry)
        for alias in self._aliases.get(entry, ()):
            more, more_in_title = self._spans(alias)
            spans = tuple(sorted(spans + more))
            title_spans = tuple(sorted(title_spans + more_in_title))
        start, stop = self._shown_starts[entry], self._shown_stops[entry]
        text, key = self._words.written(start, stop), self._words.key(start, stop)
        return Keyphrase(text, key, self._scores[entry], spans, title_spans)

    def _spans(self, entry: int) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        """In the body, and in the title."""
        first, end = self._bounds[entry], self._bounds[entry + 1]
        if end - first == 1:  # as most are
            spans: tuple[Span, ...] = ((self._starts[first], self._ends[first]),)
        else:
            spans = tuple(zip(self._starts[first:end], self._ends[first:end], strict=True))
        in_title = self._bodies[entry] - first
        return spans[in_title:], spans[:in_title]
