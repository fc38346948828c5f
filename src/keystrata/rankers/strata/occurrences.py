"""The features that mean the same in any language: counts and places, of words and of phrases.

Each is a count, never negative, and a network is given the logarithm of one more than it. Stored
models were trained on these very values: a change needs a new version of the features.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from keystrata.arrays import Bools, Floats, Ints, group, owners_of, ranges, running_total
from keystrata.rankers.strata.inputs import in_rows
from keystrata.text import lexicon
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

Columns = dict[str, Any]  # features by name

MOST_PHRASES = 10_000  # of one document: the most frequent are ranked, and then the earliest
_SCORED_OCCURRENCES = 3  # of each phrase; the others are only counted
_OPENING_WORDS = 250
_PAPER_WORDS = 10_000  # a longer document's counts and places are scaled down to this length
_BOOK_WORDS = 25_000  # and one that is longer still is said to have this length

WORD_FEATURES = (
    *("count", "first place", "first in title", "place", "in title", "opens sentence"),
    *("document length", "letters", "capital", "acronym", "compound"),
)
_OF_OCCURRENCE = ("cut left", "cut right", "whole", "in title", "in opening", "all capitalised")
SPAN_FEATURES = (
    *("extra words", "function words", "capitals", "fills sentence"),
    *_OF_OCCURRENCE,
    *(f"times {name}" for name in _OF_OCCURRENCE),
    *("count", "repeats", "first place", "words after last", "document length", "title length"),
    *("first word's count", "last word's count"),
)
TRAITS = ("several_words", "whole", "repeats")


def logarithms(names: tuple[str, ...], features: Columns, count: int) -> Floats:
    rows = in_rows(names, features, count)
    rows += 1
    return np.log(rows, out=rows)


@dataclass(frozen=True)
class Occurrences:
    """A group's candidates, sorted by phrase and then by place."""

    words: Words
    order: Ints  # of the candidates
    spans: Spans
    bounds: Ints  # where each phrase's spans begin, then the end
    scored: Ints  # the spans that the network reads
    scored_bounds: Ints
    read: Ints  # the words that those hold

    @classmethod
    def of(cls, words: Words, candidates: Spans) -> "Occurrences":
        _, order, bounds = group(words.local_entries(*candidates))
        if len(bounds) > MOST_PHRASES:
            kept = _most_frequent(words, candidates.starts[order[bounds[:-1]]], np.diff(bounds))
            order = order[ranges(bounds[kept], bounds[kept + 1])[0]]
            bounds = running_total(np.diff(bounds)[kept])
        spans = candidates.where(order)
        stops = np.minimum(bounds[1:], bounds[:-1] + _SCORED_OCCURRENCES)
        scored = ranges(bounds[:-1], stops)[0]
        read = spans.where(scored).cover(len(words)).nonzero()[0]
        return cls(words, order, spans, bounds, scored, running_total(stops - bounds[:-1]), read)

    @property
    def firsts(self) -> Spans:
        return self.spans.where(self.bounds[:-1])

    def in_text_order(self) -> tuple[Spans, Ints]:
        """The spans, and the phrase of each."""
        by_place = self.order.argsort()
        return self.spans.where(by_place), owners_of(self.bounds)[by_place]

    def for_scored_spans(self, of_phrases: Columns) -> Columns:
        phrase_of = owners_of(self.scored_bounds).astype(np.int64)
        return {name: values.take(phrase_of) for name, values in of_phrases.items()}

    def span_words(self) -> Ints:
        """Among the words that are read: each scored span's first, middle and last."""
        starts, stops = self.spans.where(self.scored)
        numbers = np.empty(len(self.words), np.int64)
        numbers[self.read] = np.arange(len(self.read))
        firsts, lasts = numbers[starts], numbers[stops - 1]
        return np.array([firsts, (firsts + lasts) >> 1, lasts])

    def features(self, cut_left: Bools, cut_right: Bools) -> tuple[Columns, Columns, Floats]:
        """Of the words that are read, and of the scored spans; and the phrases' traits.

        The arguments tell for each candidate whether its noun phrase goes on before and after it.
        """
        words, lengths = self.words, np.diff(self.words.document_bounds)
        scales = (_PAPER_WORDS / np.maximum(lengths, _PAPER_WORDS)).astype(np.float32)
        scale = scales.repeat(lengths)  # for each word, as are the next three
        length = np.minimum(lengths, _BOOK_WORDS).astype(np.float32).repeat(lengths)
        place = (np.arange(len(words)) - words.document_bounds[:-1].repeat(lengths)) * scale
        in_title = np.arange(len(words)) < words.body_starts.repeat(lengths)
        of_words = self._word_features(scale, length, place, in_title)

        (starts, stops), begins, counts = self.spans, self.bounds[:-1], np.diff(self.bounds)
        capitals, solid = (
            (totals := running_total(words.has(flags)))[stops] - totals[starts]
            for flags in (lexicon.CAPITAL, lexicon.CONTENT | lexicon.NUMBER)
        )
        own = {
            "cut left": cut_left[self.order],
            "cut right": cut_right[self.order],
            "whole": ~(cut_left | cut_right)[self.order],
            "in title": in_title[starts],
            "in opening": place[starts] < _OPENING_WORDS,
            "all capitalised": capitals >= solid,
        }
        firsts, lasts = starts[begins], starts[self.bounds[1:] - 1]
        totals = np.array([running_total(own[name])[self.bounds] for name in _OF_OCCURRENCE])
        times = dict(zip(_OF_OCCURRENCE, np.diff(totals), strict=True))
        scaled = scale[firsts]
        of_phrases = {f"times {name}": total * scaled for name, total in times.items()} | {
            "times in title": times["in title"],
            "count": counts * scaled,
            "repeats": counts > 1,
            "first place": place[firsts],
            "words after last": np.minimum(length[firsts], _PAPER_WORDS) - place[lasts],
            "document length": length[firsts],
            "title length": (words.body_starts - words.document_bounds[:-1])[
                words.document_of[firsts]
            ],
        }

        sizes, span_words = stops - starts, self.span_words()
        own |= {
            "extra words": sizes - 1,
            "function words": sizes - solid,
            "capitals": capitals,
            "fills sentence": np.diff(words.sentence_bounds)[words.sentence_of[starts]]
            <= sizes + 1,
        }
        of_spans = {name: values[self.scored] for name, values in own.items()}
        of_spans |= self.for_scored_spans(of_phrases)
        of_spans["first word's count"], of_spans["last word's count"] = of_words["count"][
            span_words[::2]
        ]
        traits = [sizes[begins] > 1, times["whole"] / counts, np.log(1 + of_phrases["count"])]
        return of_words, of_spans, np.array(traits, np.float32)

    def _word_features(
        self, scale: Floats, length: Floats, place: Floats, in_title: Bools
    ) -> Columns:
        words, read = self.words, self.read
        counted = self.spans.cover(len(words)).nonzero()[0]
        word_of, order, bounds = group(words.local_entries(counted, counted + 1))
        word_of = word_of[counted.searchsorted(read)]
        first = counted[order[bounds[:-1]]][word_of]
        flags = words.flags[read]
        return {
            "count": np.diff(bounds)[word_of] * scale[read],
            "first place": place[first],
            "first in title": in_title[first],
            "place": place[read],
            "in title": in_title[read],
            "opens sentence": words.sentence_bounds[words.sentence_of[read]] == read,
            "document length": length[read],
            "letters": words.table[:, lexicon.LENGTH][words.spelling_of[read]],
            "capital": (flags & lexicon.CAPITAL) > 0,
            "acronym": (flags & lexicon.ACRONYM) > 0,
            "compound": (flags & lexicon.COMPOUND) > 0,
        }


def _most_frequent(words: Words, firsts: Ints, counts: Ints) -> Ints:
    documents = words.document_of[firsts]
    order = np.lexsort((firsts, -counts, documents))
    ranks = np.arange(len(order)) - documents[order].searchsorted(documents[order])
    return np.sort(order[ranks < MOST_PHRASES])
