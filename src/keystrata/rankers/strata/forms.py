"""The labels of a form, such as a bug report's "Python version", say little of its subject."""

import numpy as np

from keystrata.arrays import Bools, Floats, span_sums
from keystrata.rankers.strata.inputs import Description
from keystrata.text.lexicon import TERMINAL
from keystrata.text.spans import Spans
from keystrata.text.words import Words

_LEAST_LABELS = 3  # make a document a form
_LONGEST_LABEL = 8
_LABEL_SHARE = 0.4  # of its score, which a phrase keeps if it is only ever in a label


def _spelled(words: Words, mark: str) -> Bools:
    if mark not in words.spellings:
        return np.zeros(len(words), bool)
    found: Bools = words.spelling_of == words.spellings.index(mark)
    return found


def _labels(words: Words) -> Spans:
    """Markdown headings, and the opening of each line such as "OS version: 11"."""
    starts, stops = words.sentence_bounds[:-1], words.sentence_bounds[1:]
    colons = np.append(_spelled(words, ":").nonzero()[0], len(words))
    first_colons = colons[colons.searchsorted(starts)]
    is_heading = _spelled(words, "#")[starts] & _spelled(words, "#").take(starts + 1, mode="clip")
    is_field = first_colons < np.minimum(stops, starts + _LONGEST_LABEL)
    is_field &= span_sums(words.has(TERMINAL), starts, stops) == 0
    is_label = (is_field | (is_heading & (stops > starts + 1))) & ~words.in_title(starts)
    return Spans(starts, np.where(is_heading, stops, first_colons)).where(is_label)


def with_labels_lowered(words: Words, described: Description, scores: Floats) -> Floats:
    labels = _labels(words)
    documents = words.document_of[labels.starts]
    labels = labels.where(np.bincount(documents)[documents] >= _LEAST_LABELS)
    if not len(labels.starts):
        return scores
    in_prose = ~labels.cover(len(words))[described.spans.starts]
    is_ever_prose = np.bincount(described.phrase_of, in_prose) > 0
    return np.where(is_ever_prose, scores, _LABEL_SHARE * scores)
