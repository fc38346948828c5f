"""The network's input for one document: its words' vectors and the wide features.

Stored models were trained on these very columns: a change needs a new format version.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Floats, Ints, group
from keystrata.rankers.strata.spans import Candidates
from keystrata.text import lexicon
from keystrata.text.tagger import Analysis

WORD_FEATURES = 12
SPAN_FEATURES = 21
CORPUS_COUNTS = slice(18, 21)  # the rows of span features that hold them

_BLOCK_SPANS = 30_000
_OPENING_WORDS = 250
_SHAPE_FLAGS = np.array([lexicon.CAPITAL, lexicon.ACRONYM, lexicon.COMPOUND])[:, None]


class Phrases(NamedTuple):
    """The candidates, grouped by their normal form."""

    of_span: Ints
    order: Ints  # the spans, sorted by phrase and then by position
    begins: Ints  # where each phrase's spans begin in that order
    hashes: Ints
    counts: Ints
    traits: Floats  # a row each: several words; the share of occurrences that are whole


class Features(NamedTuple):
    """A feature is a count or a position, never negative, in a row of its own."""

    context: Floats
    pieces: Ints
    words: Floats
    span_words: Ints  # for each span, its first, middle and last word
    spans: Floats


def describe(analysis: Analysis, candidates: Candidates) -> tuple[Features, Phrases]:
    """Words that can be in no phrase are left out. The caller fills in the corpus counts."""
    read = candidates.inside.nonzero()[0]
    table = analysis.words.table.take(read, axis=0)
    sentences = analysis.words.sentence_of[read]
    word_features = _word_features(analysis, read, table, sentences)

    starts, stops = candidates.spans
    span_words = np.empty((3, len(starts)), np.int64)
    span_words[0] = read.searchsorted(starts)
    span_words[2] = span_words[0] + (stops - starts - 1)
    span_words[1] = (span_words[0] + span_words[2]) >> 1
    span_features, phrases = _span_features(analysis, candidates)
    span_features[16:18] = word_features[0][span_words[::2]]

    features = Features(
        context=analysis.context.take(read, axis=0),
        pieces=table[:, lexicon.PIECES].T,
        words=word_features,
        span_words=span_words,
        spans=span_features,
    )
    return features, phrases


def blocks(features: Features) -> Iterator[Features]:
    """A book in equal parts, which bounds the network's memory. Counts stay those of the whole."""
    count = features.spans.shape[1]
    parts = math.ceil(count / _BLOCK_SPANS)
    if parts == 1:
        yield features
        return
    for part in range(parts):
        spans = slice(count * part // parts, count * (part + 1) // parts)
        span_words = features.span_words[:, spans]
        read = slice(span_words.min(), span_words.max() + 1)
        yield Features(
            features.context[read],
            features.pieces[:, read],
            features.words[:, read],
            span_words - read.start,
            features.spans[:, spans],
        )


def _word_features(analysis: Analysis, read: Ints, table: Ints, sentences: Ints) -> Floats:
    words = analysis.words
    stem_of, order, bounds = group(table[:, lexicon.HASH])
    first_places = read[order[bounds[:-1]]][stem_of]
    features = np.empty((WORD_FEATURES, len(read)), np.float32)
    features[0] = (bounds[1:] - bounds[:-1])[stem_of]
    features[1] = first_places
    features[2] = first_places < words.title_length
    features[3] = read
    features[4] = read < words.title_length
    features[5] = sentences
    features[6] = len(words)
    features[7] = table[:, lexicon.PIECE_COUNT]
    features[8] = table[:, lexicon.LENGTH]
    features[9:12] = (table[:, lexicon.FLAGS] & _SHAPE_FLAGS) > 0
    return features


def _span_features(analysis: Analysis, candidates: Candidates) -> tuple[Floats, Phrases]:
    words = analysis.words
    starts, stops = candidates.spans
    hashes = words.hashes(starts, stops)
    phrase_of, order, bounds = group(hashes)
    begins, counts = bounds[:-1], bounds[1:] - bounds[:-1]
    firsts = order[begins]

    features = np.zeros((SPAN_FEATURES, len(starts)), np.float32)
    features[0] = stops - starts - 1
    features[1] = candidates.cut_left
    features[2] = candidates.cut_right
    features[3] = ~(candidates.cut_left | candidates.cut_right)
    features[4] = starts < words.title_length
    features[5] = starts < _OPENING_WORDS
    totals = np.add.reduceat(features[:6].take(order, axis=1), begins, axis=1)
    features[6:11] = totals[1:].take(phrase_of, axis=1)
    features[11] = counts[phrase_of]
    features[12] = starts[firsts][phrase_of]
    features[13] = (len(words) - starts[order[bounds[1:] - 1]])[phrase_of]
    features[14] = len(words)
    features[15] = words.title_length

    traits = np.empty((2, len(counts)), np.float32)
    traits[0] = totals[0] > 0
    traits[1] = totals[3] / counts
    return features, Phrases(phrase_of, order, begins, hashes[firsts], counts, traits)
