"""The entries of a ranking: each document's distinct phrases, with every place where they occur."""

from functools import cached_property

import numpy as np

from keystrata.arrays import Bools, Floats, Ints, group, running_total
from keystrata.rankers.base import Ranking
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CAPITAL, CONTENT, NUMBER, STOP
from keystrata.text.phrase_list import MORE_WORDS
from keystrata.text.search import HashIndex, matches, run_ends

# A mention is packed into one number, so that one sort orders them by entry, start and length.
_LENGTH_BITS, _START_BITS = 8, 31


class Entries:
    """Arrays with an item for each entry, in no order of note. The ranking must not be empty."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking, words = ranking, ranking.words
        hashes = ranking.identities()
        self.of_span, order, bounds = group(hashes)
        self._index = HashIndex(hashes[order[bounds[:-1]]])
        ordered_scores = ranking.scores[order]
        self.scores: Floats = np.maximum.reduceat(ordered_scores, bounds[:-1])
        is_best = ordered_scores == self.scores.repeat(bounds[1:] - bounds[:-1])
        # The first of the ranking's spans at which the entry has its best score.
        self.best_spans: Ints = np.minimum.reduceat(
            np.where(is_best, order, len(order) - 1), bounds[:-1]
        )
        self.spans = ranking.spans.where(self.best_spans)
        self.documents: Ints = words.document_of[self.spans.starts]

    def __len__(self) -> int:
        return len(self.scores)

    def at(self, spans: Spans) -> Ints:
        """The entry that each span is a mention of, or -1."""
        found, numbers = self._index.find(self._ranking.words.local_entries(*spans))
        entries = np.full(len(spans.starts), -1)
        entries[found] = numbers
        return entries

    def best_first(self) -> Ints:
        """The entries by document, then by falling score. A tie goes to the earlier."""
        places = group(-self.scores)[0]  # type: ignore[arg-type]
        by_score = np.sort(places << 32 | self.best_spans) & 0xFFFFFFFF
        entries = self.of_span[by_score]
        in_order: Ints = entries[self.documents[entries].astype(np.int16).argsort(kind="stable")]
        return in_order

    @cached_property
    def mentions(self) -> tuple[Spans, Ints]:
        """Each entry's mentions in text order, without overlaps; and where those of each begin.

        A phrase is mentioned wherever its words stand, whether or not it was a candidate there.
        """
        packed = [_packed(self._ranking.spans, self.of_span)]
        if not self._ranking.closed:
            packed += self._found_in_text()
        mentions = np.concatenate(packed)
        del packed
        mentions.sort()
        owners = (mentions >> (_START_BITS + _LENGTH_BITS)).astype(np.int32)
        stops = (mentions & (1 << _LENGTH_BITS) - 1).astype(np.int32)
        mentions >>= _LENGTH_BITS
        starts = (mentions & (1 << _START_BITS) - 1).astype(np.int32)
        del mentions
        stops += starts
        kept = _apart(owners, starts, stops)
        return Spans(starts[kept], stops[kept]), running_total(np.bincount(owners[kept]))

    def _found_in_text(self) -> list[Ints]:
        words = self._ranking.words
        starts = words.has(CONTENT | NUMBER).nonzero()[0]
        reach = Spans(starts, run_ends(words, words.has(CONTENT | NUMBER | STOP))[starts])
        may_end = words.has(CONTENT | NUMBER | CAPITAL)
        longest = self.spans.stops - self.spans.starts + MORE_WORDS
        found = []
        for spans, entries in matches(self._index, words.local_entries, reach, int(longest.max())):
            sound = may_end[spans.stops - 1] & (spans.stops - spans.starts <= longest[entries])
            found.append(_packed(spans, entries)[sound])
        return found

    def fragments(self) -> Bools:
        """Whether a repeated entry is, every time, part of one entry that is a word longer."""
        words, (mentions, bounds) = self._ranking.words, self.mentions
        counts = bounds[1:] - bounds[:-1]
        repeated = (counts > 1).nonzero()[0]
        starts, stops = mentions.where(bounds[repeated])
        sentences = words.sentence_of[starts]
        first, end = words.sentence_bounds[sentences], words.sentence_bounds[sentences + 1]
        is_fragment = np.zeros(len(self), bool)
        for longer in (
            Spans(np.maximum(starts - 1, first), stops),
            Spans(starts, np.minimum(stops + 1, end)),
        ):
            holders = self.at(longer)
            held = (holders >= 0) & (holders != repeated) & (counts[holders] >= counts[repeated])
            is_fragment[repeated[held]] = True
        return is_fragment


def _packed(spans: Spans, entries: Ints) -> Ints:
    lengths = np.minimum(spans.stops - spans.starts, (1 << _LENGTH_BITS) - 1)
    packed: Ints = (entries << _START_BITS | spans.starts) << _LENGTH_BITS | lengths
    return packed


def _apart(owners: Ints, starts: Ints, stops: Ints) -> Bools:
    """Which sorted mentions to keep, from left to right, so that no two of an entry overlap."""
    same_entry = owners[1:] == owners[:-1]
    repeats = same_entry & (starts[1:] == starts[:-1])
    kept = np.ones(len(owners), bool)
    kept[1:] = ~repeats
    overlaps = same_entry & ~repeats & (starts[1:] < stops[:-1])  # as in "very very very"
    kept_view, start_view, stop_view = kept.data, starts.data, stops.data
    for mention in (overlaps.nonzero()[0] + 1).data:
        before = mention - 1
        while not kept_view[before]:
            before -= 1
        kept_view[mention] = start_view[mention] >= stop_view[before]
    return kept
