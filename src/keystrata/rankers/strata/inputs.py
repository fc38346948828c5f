"""What a `strata` network is given, whatever its language or version."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.rankers.base import Ranking
from keystrata.text.candidates import Spans
from keystrata.text.words import Words


class Features(NamedTuple):
    """Of the spans that are scored, which are sorted by phrase, and of the words that they hold."""

    context: Floats  # a row for each word, from the tagger
    pieces: Ints  # a row for each word, which `Reader.meanings` turns into a vector
    words: Floats  # a row for each feature, and a column for each word
    document_of: Ints  # for each word
    span_words: Ints  # three rows: each span's first, middle and last word
    spans: Floats  # a row for each feature, and a column for each span


class Phrases(NamedTuple):
    """The distinct candidates of each document."""

    begins: Ints  # where each one's scored spans begin
    firsts: Spans  # its first occurrence; these are not in text order
    hashes: Ints  # by which the corpus counts know it
    counts: Ints
    documents: Ints
    traits: Floats  # a row for each of the reader's traits, which a style weighs


class Description(NamedTuple):
    spans: Spans  # every candidate, scored or not
    phrase_of: Ints  # for each of those
    phrases: Phrases
    features: Features
    known_terms: Ints = np.zeros(0, np.int64)  # phrases that are whole whatever the network finds
    acronyms: Ints = np.zeros((2, 0), np.int64)  # the phrases of acronyms, and of their long forms


class Reader(Protocol):
    """A model's own way from words to its network's input: tagger, candidates and features."""

    word_features: tuple[str, ...]
    span_features: tuple[str, ...]
    traits: tuple[str, ...]
    context_width: int
    meaning_width: int

    def describe(self, words: Words, given: Spans | None) -> Description | None:
        """None if there are no candidates."""

    def meanings(self, pieces: Ints) -> Ints:
        """A vector of 16-bit numbers for each row of ``Features.pieces``."""

    def ranking(
        self, words: Words, described: Description, scores: Floats, wholeness: Floats | None
    ) -> Ranking:
        """From each phrase's score, and its chance of being a whole term, to the final ranking."""


def in_rows(names: tuple[str, ...], features: Mapping[str, Ints | Floats], count: int) -> Floats:
    rows = np.empty((len(names), count), np.float32)
    for row, name in zip(rows, names, strict=True):
        row[:] = features[name]
    return rows
