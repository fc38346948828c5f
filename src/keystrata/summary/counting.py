"""The second pass: every mention of the shortlist's phrases, candidate there or not."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints, ranges, span_sums
from keystrata.summary.corpus import Chunk
from keystrata.summary.counts import Found
from keystrata.summary.passes import Reader
from keystrata.text.lexicon import ACRONYM, CONTENT, NUMBER
from keystrata.text.phrase_list import MORE_WORDS
from keystrata.text.search import HashIndex, matches
from keystrata.text.spans import Spans
from keystrata.text.words import Words
from keystrata.types import Span

Marks = dict[int, tuple[list[Span], list[Span]]]  # a phrase's spans in a text, and in its title


class Sought(NamedTuple):
    """What a worker needs of the shortlist."""

    entries: Ints  # sorted
    long_form_of: Ints
    # Whether it has been a candidate with a function word or a mark at that end. If not, such a
    # word only spells it: "us" is not "US", nor "a long" "along".
    odd_start: Bools
    odd_end: Bools
    longest: int  # in words
    statements: bool


class Mentions(NamedTuple):
    """In text order."""

    words: Words
    spans: Spans
    phrases: Ints


@dataclass(frozen=True)
class Finder:
    reader: Reader
    sought: Sought

    @cached_property
    def _index(self) -> HashIndex:
        return HashIndex(self.sought.entries)

    def _mentions(self, words: Words, boilerplate: Bools) -> Mentions:
        sought = self.sought
        reach = Spans(np.arange(len(words)), words.sentence_bounds[words.sentence_of + 1])
        found = matches(self._index, words.entries, reach, sought.longest + MORE_WORDS)
        columns = [np.zeros((3, 0), np.int64), *(np.array([*s, numbers]) for s, numbers in found)]
        table = np.concatenate(columns, axis=1)
        starts, stops, phrases = table[:, table[0].argsort(kind="stable")]

        plain = words.has(CONTENT | NUMBER)
        sound = (plain[starts] | sought.odd_start[phrases]) & (
            plain[stops - 1] | sought.odd_end[phrases]
        )
        sound &= span_sums(boilerplate, starts, stops) == 0
        phrases = np.where(words.has(ACRONYM)[starts], sought.long_form_of[phrases], phrases)
        return Mentions(words, Spans(starts[sound], stops[sound]), phrases[sound])

    def count(self, chunk: Chunk) -> Found:
        size = len(self.sought.entries)
        held: list[Ints] = [np.zeros(0, np.int64)]
        nests: list[Ints] = [np.zeros((0, 2), np.int64)]
        spellings = Counter[tuple[int, str]]()
        for numbers, mentions in self.reader.process(chunk, self._mentions)[1]:
            words, (starts, stops), phrases = mentions
            held.append(np.unique(numbers[words.document_of[starts]] * size + phrases))
            nests.append(_nests(mentions))
            places = map(slice, words.starts[starts].tolist(), words.ends[stops - 1].tolist())
            written = map(words.source.__getitem__, places)
            spellings.update(zip(phrases.tolist(), written, strict=True))
        documents, phrases = np.divmod(np.concatenate(held), size)
        return Found(documents, phrases, spellings, np.concatenate(nests))

    def mark(self, wanted: Bools, chunk: Chunk) -> dict[int, Marks]:
        """For each document by its place in the collection, where it has the wanted phrases."""
        marks: dict[int, Marks] = {number: {} for number in chunk.numbers.tolist()}
        for numbers, (words, spans, phrases) in self.reader.process(chunk, self._mentions)[1]:
            (starts, stops), phrases = spans.where(wanted[phrases]), phrases[wanted[phrases]]
            documents, in_title = words.document_of[starts], words.in_title(starts)
            shifts = np.where(
                in_title, words.title_offsets[documents], words.body_offsets[documents]
            )
            begins, ends = words.starts[starts] - shifts, words.ends[stops - 1] - shifts
            rows = np.column_stack((numbers[documents], phrases, in_title, begins, ends))
            for number, phrase, part, begin, end in rows.tolist():
                marks[number].setdefault(phrase, ([], []))[part].append((begin, end))
        return marks


def _nests(mentions: Mentions) -> Ints:
    """Rows of a phrase and a longer one, from the first mention of each longer one."""
    (starts, stops), phrases = mentions.spans, mentions.phrases
    (long,) = (stops - starts > 1).nonzero()
    wholes = long[np.unique(phrases[long], return_index=True)[1]]
    parts, owners = ranges(starts.searchsorted(starts[wholes]), starts.searchsorted(stops[wholes]))
    wholes = wholes[owners]
    inside = (stops[parts] <= stops[wholes]) & (phrases[parts] != phrases[wholes])
    return np.column_stack((phrases[parts[inside]], phrases[wholes[inside]]))
