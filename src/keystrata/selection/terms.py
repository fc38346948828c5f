"""Listing a ranking under the terms of a vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from keystrata.arrays import Bools, Floats, Ints, group
from keystrata.io.terms import Term
from keystrata.rankers.base import Ranking
from keystrata.selection.entries import Entries
from keystrata.text.acronyms import find_definitions
from keystrata.text.normal_form import stems
from keystrata.text.spans import Spans
from keystrata.text.words import Words
from keystrata.types import Keyphrase
from keystrata.vocabulary.mentions import Mentions, whole_words


@dataclass(frozen=True, slots=True, kw_only=True)
class TermRanking(Ranking):
    """Its spans are all the mentions, each with the score of its term in its document."""

    mentions: Mentions

    def where(self, chosen: Bools | Ints | slice) -> Self:
        mentions = self.mentions.where(chosen)
        return replace(self, spans=mentions.spans, scores=self.scores[chosen], mentions=mentions)

    def identities(self) -> Ints:
        return _identities(self.words, self.mentions)


def _identities(words: Words, mentions: Mentions) -> Ints:
    identities: Ints = words.document_of[mentions.spans.starts].astype(np.int64) << 32
    return identities | mentions.terms


def _packed(spans: Spans) -> Ints:
    packed: Ints = spans.starts.astype(np.int64) << 32 | spans.stops
    return packed


def _places(spans: Spans, among: Spans) -> Ints:
    """Where each span is among others, which are in text order, or -1."""
    wanted, known = _packed(spans), np.append(_packed(among), -1)
    places = known[:-1].searchsorted(wanted)
    return np.where(known[places] == wanted, places, -1)


def with_defined_acronyms(words: Words, mentions: Mentions) -> Mentions:
    """An acronym that a document defines by a term mentions that term, wherever it stands."""
    acronyms, long_forms = find_definitions(words)
    each = np.arange(len(words))
    entries, parts = words.local_entries(each, each + 1), [mentions]
    for acronym, at in zip(acronyms, _places(long_forms, mentions.spans), strict=True):
        if at >= 0:
            alike = (entries == entries[acronym]).nonzero()[0]
            uses = alike[[words.forms[i].startswith(words.forms[acronym][:2]) for i in alike]]
            terms = np.full(len(uses), mentions.terms[at])
            parts.append(whole_words(words, Spans(uses, uses + 1), terms))
    return Mentions.joined(*parts)


def _term_scores(ranking: Ranking, mentions: Mentions, terms: Ints, count: int) -> Floats:
    """The best of each term's mentions. One that the method passed over comes last, at zero."""
    words = ranking.words
    scores = np.full(count, -np.inf)
    in_order = ranking.where(_packed(ranking.spans).argsort(kind="stable"))
    places = _places(mentions.spans, in_order.spans)
    np.maximum.at(scores, terms[places >= 0], in_order.scores[places[places >= 0]])
    floors = np.zeros(words.document_count)
    np.minimum.at(floors, words.document_of[ranking.spans.starts], ranking.scores)
    of_mentions = scores[terms]
    floor_of_mentions = floors[words.document_of[mentions.spans.starts]]
    return np.where(np.isfinite(of_mentions), of_mentions, floor_of_mentions)


def by_terms(ranking: Ranking, mentions: Mentions) -> TermRanking:
    terms, _, bounds = group(_identities(ranking.words, mentions))
    scores = _term_scores(ranking, mentions, terms, len(bounds) - 1)
    return TermRanking(
        ranking.words,
        mentions.spans,
        scores,
        closed=True,
        sentence_scores=ranking.sentence_scores,
        mentions=mentions,
    )


class TermLister:
    """Writes the entries of a `TermRanking` out as keyphrases."""

    def __init__(self, ranking: TermRanking, entries: Entries, terms: Sequence[Term]) -> None:
        self._words, self._terms, self._scores = ranking.words, terms, entries.scores.data
        _, order, bounds = group(entries.of_span)
        words, mentions = ranking.words, ranking.mentions.where(order)
        documents = words.document_of[mentions.spans.starts]
        in_title = words.in_title(mentions.spans.starts)
        shifts = np.where(in_title, words.title_offsets[documents], words.body_offsets[documents])
        self._bounds, self._shifts, self._numbers = bounds.data, shifts.data, mentions.terms.data
        self._in_title = np.add.reduceat(in_title, bounds[:-1], dtype=np.int32).data
        self._starts, self._ends = ((places - shifts).data for places in mentions.characters)
        self._first_words, self._stop_words = (places.data for places in mentions.spans)

    def keyphrase(self, entry: int) -> Keyphrase:
        words, first, end = self._words, self._bounds[entry], self._bounds[entry + 1]
        spans = tuple(zip(self._starts[first:end], self._ends[first:end], strict=True))
        in_title = self._in_title[entry]  # those in the title come first
        shown = first + in_title % len(spans)
        shift, start, stop = self._shifts[shown], self._first_words[shown], self._stop_words[shown]
        text = " ".join(
            words.source[self._starts[shown] + shift : self._ends[shown] + shift].split()
        )
        if stop - start == 1 and text != words.forms[start]:  # a part of a word
            key = " ".join(stems(text, words.language.stem))
        else:
            key = words.key(start, stop)
        label, identifier, _ = self._terms[self._numbers[first]]
        score = self._scores[entry]
        return Keyphrase(text, key, score, spans[in_title:], spans[:in_title], label, identifier)
