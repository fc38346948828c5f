"""The second pass: every mention of the shortlist's phrases, candidate there or not."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints, among, distinct, ranges, span_sums
from keystrata.selection.terms import with_defined_acronyms
from keystrata.summary.corpus import Chunk
from keystrata.summary.counts import Found
from keystrata.summary.passes import Reader
from keystrata.summary.tenses import entries_of
from keystrata.text.lexicon import ACRONYM, CONTENT, NUMBER
from keystrata.text.phrase_list import MORE_WORDS
from keystrata.text.search import HashIndex, matches
from keystrata.text.spans import Spans
from keystrata.text.words import Words
from keystrata.types import Span
from keystrata.vocabulary import Vocabulary
from keystrata.vocabulary.mentions import Mentions, whole_words

Marks = dict[int, tuple[list[Span], list[Span]]]  # a phrase's spans in a text, and in its title


class Sought(NamedTuple):
    """What a worker needs of the shortlist."""

    entries: Ints  # sorted; with a vocabulary, its terms' numbers
    long_form_of: Ints
    # Whether it has been a candidate with a function word or a mark at that end. If not, such a
    # word only spells it: "us" is not "US", nor "a long" "along".
    odd_start: Bools
    odd_end: Bools
    longest: int  # in words
    statements: bool


@dataclass(frozen=True)
class Finder:
    reader: Reader
    sought: Sought

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.sought.entries)

    def _mentions(self, words: Words, boilerplate: Bools) -> tuple[Words, Mentions]:
        """In text order. Each one's `terms` is its phrase's place in the shortlist."""
        vocabulary = self.reader.selection.vocabulary
        found = self._by_entry(words) if vocabulary is None else self._by_term(words, vocabulary)
        found = found.where(span_sums(boilerplate, *found.spans) == 0)
        if self.sought.statements and len(found.terms):
            from keystrata.rankers.statements import sheds_negation

            found = found.where(~sheds_negation(words, found.spans))  # "works" in "never works"
        return words, found

    def _by_term(self, words: Words, vocabulary: Vocabulary) -> Mentions:
        found, terms = with_defined_acronyms(words, vocabulary.mentions(words)), self.sought.entries
        found = found.where(among(found.terms, terms))
        return found._replace(terms=terms.searchsorted(found.terms))

    def _by_entry(self, words: Words) -> Mentions:
        sought = self.sought
        reach = Spans(np.arange(len(words)), words.sentence_bounds[words.sentence_of + 1])
        entries = entries_of(words, sought.statements)
        found = matches(self._index, entries, reach, sought.longest + MORE_WORDS)
        columns = [np.zeros((3, 0), np.int64), *(np.array([*s, numbers]) for s, numbers in found)]
        table = np.concatenate(columns, axis=1)
        starts, stops, phrases = table[:, table[0].argsort(kind="stable")]

        plain = words.has(CONTENT | NUMBER)
        sound = (plain[starts] | sought.odd_start[phrases]) & (
            plain[stops - 1] | sought.odd_end[phrases]
        )
        phrases = np.where(words.has(ACRONYM)[starts], sought.long_form_of[phrases], phrases)
        return whole_words(words, Spans(starts[sound], stops[sound]), phrases[sound])

    def count(self, chunk: Chunk) -> Found:
        size = len(self.sought.entries)
        held: list[Ints] = [np.zeros(0, np.int64)]
        nests: list[Ints] = [np.zeros((0, 2), np.int64)]
        spellings = Counter[tuple[int, str]]()
        for numbers, (words, mentions) in self.reader.process(chunk, self._mentions)[1]:
            documents = numbers[words.document_of[mentions.spans.starts]]
            held.append(distinct(documents * size + mentions.terms))
            nests.append(_nests(mentions))
            places = map(slice, *(offsets.tolist() for offsets in mentions.characters))
            written = map(words.source.__getitem__, places)
            spellings.update(zip(mentions.terms.tolist(), written, strict=True))
        documents, phrases = np.divmod(np.concatenate(held), size)
        return Found(documents, phrases, spellings, np.concatenate(nests))

    def mark(self, names: Ints, chunk: Chunk) -> dict[int, Marks]:
        """Where each document has the phrases, by their names; one named -1 is left out."""
        marks: dict[int, Marks] = {number: {} for number in chunk.numbers.tolist()}
        for numbers, (words, mentions) in self.reader.process(chunk, self._mentions)[1]:
            (starts, _), phrases, (begins, ends) = mentions.where(names[mentions.terms] >= 0)
            documents, in_title = words.document_of[starts], words.in_title(starts)
            shifts = np.where(
                in_title, words.title_offsets[documents], words.body_offsets[documents]
            )
            columns = numbers[documents], names[phrases], in_title, begins - shifts, ends - shifts
            for number, name, part, begin, end in np.column_stack(columns).tolist():
                marks[number].setdefault(name, ([], []))[part].append((begin, end))
        return marks


def _nests(mentions: Mentions) -> Ints:
    """Rows of a phrase and a longer one, from the first mention of each longer one."""
    (starts, stops), phrases = mentions.spans, mentions.terms
    (long,) = (stops - starts > 1).nonzero()
    wholes = long[np.unique(phrases[long], return_index=True)[1]]
    parts, owners = ranges(starts.searchsorted(starts[wholes]), starts.searchsorted(stops[wholes]))
    wholes = wholes[owners]
    inside = (stops[parts] <= stops[wholes]) & (phrases[parts] != phrases[wholes])
    return np.column_stack((phrases[parts[inside]], phrases[wholes[inside]]))
