"""Candidates without a pattern: runs of words between stop words, and their likely parts."""

import numpy as np

from keystrata.arrays import Bools, group, running_total
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT, OF
from keystrata.text.words import Words

_MOST_CONTENT_WORDS = 3
_LONGEST = 4


def content_ngrams(words: Words, longest: int) -> Spans:
    """Spans that begin and end with a content word, and hold only those and linking words."""
    content = words.has(CONTENT)
    return ngrams(words, content, content, content | words.has(OF), longest)


def ngrams(words: Words, may_start: Bools, may_end: Bools, inside: Bools, longest: int) -> Spans:
    """Every span within one sentence, and within one run of words that may be inside."""
    runs = (~inside).cumsum() + words.sentence_of
    ending_runs = np.concatenate((np.where(may_end, runs, -1), np.full(longest, -1)))
    firsts = may_start.nonzero()[0][:, None]
    rows, extra_words = (ending_runs[firsts + np.arange(longest)] == runs[firsts]).nonzero()
    starts = firsts.take(rows)
    return Spans(starts, starts + extra_words + 1)


def between_stop_words(words: Words, content: Bools) -> Spans:
    """Repeated spans that are no mere part of a longer one, and short ones that open a run."""
    totals = running_total(content)
    spans = ngrams(words, content, content, content | words.has(OF), _LONGEST)
    spans = spans.where(totals[spans.stops] - totals[spans.starts] <= _MOST_CONTENT_WORDS)
    starts, stops = spans
    phrase_of, _, bounds = group(words.entries(starts, stops))
    counts = np.diff(bounds)[phrase_of]

    # A longer span with the same count, and an end in common, holds every occurrence.
    held = np.zeros(len(starts), bool)
    for shared, other in ((starts, stops), (stops, -starts)):
        order = np.lexsort((other, shared))
        shorter, longer = order[:-1], order[1:]
        held[shorter] |= (shared[shorter] == shared[longer]) & (counts[shorter] == counts[longer])

    joined = content[:-1] & (np.diff(words.sentence_of) == 0)
    opens_run = ~np.concatenate(([False], joined))[starts]
    size = totals[stops] - totals[starts]
    return spans.where(np.where(counts > 1, ~held, opens_run & ((size == 2) | ~held & (size == 1))))
