"""Candidate occurrences, grouped into phrases."""

from typing import NamedTuple

import numpy as np

from keystrata.arrays import Ints, group
from keystrata.text.candidates import Spans
from keystrata.text.languages import ENGLISH
from keystrata.text.words import Words


class Phrases(NamedTuple):
    """Numbered in the order in which they first occur."""

    of_span: Ints
    firsts: Ints  # each phrase's first occurrence, as an index into the spans
    counts: Ints


def group_phrases(words: Words, spans: Spans) -> Phrases:
    # The published methods join by stems; other languages' stemmers join too little or too much.
    hashes = words.hashes if words.language is ENGLISH else words.entries
    of_span, order, bounds = group(hashes(*spans))
    firsts = order[bounds[:-1]]
    by_position = firsts.argsort()
    return Phrases(
        by_position.argsort()[of_span], firsts[by_position], np.diff(bounds)[by_position]
    )


def phrase_words(words: Words, spans: Spans, phrases: Phrases) -> list[list[str]]:
    bounds = zip(spans.starts[phrases.firsts], spans.stops[phrases.firsts], strict=True)
    return [words.forms[start:stop] for start, stop in bounds]
