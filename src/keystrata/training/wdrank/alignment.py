"""From a document's list of keyphrases to a label for each word."""

import numpy as np

from keystrata.arrays import Ints
from keystrata.evaluation.matching import match_key
from keystrata.rankers.wdrank.labels import BEGIN, INSIDE, OUTSIDE
from keystrata.text.words import Words


def word_labels(words: Words, gold: set[str]) -> Ints:
    """Every occurrence by stems, from left to right; of two that overlap, the first and longest."""
    openings = {" ".join(key.split()[:n]) for key in gold for n in range(1, len(key.split()) + 1)}
    keys = list(map(match_key, words.forms))
    sentence_ends = words.sentence_bounds[words.sentence_of + 1].tolist()
    labels = np.full(len(words), OUTSIDE)
    for start, opening in enumerate(keys):
        if labels[start] != OUTSIDE or opening not in openings:
            continue
        key = ""
        for last in range(start, sentence_ends[start]):
            if not keys[last]:  # punctuation may stand inside a phrase
                continue
            key = f"{key} {keys[last]}".lstrip()
            if key not in openings:
                break
            if key in gold:
                labels[start], labels[start + 1 : last + 1] = BEGIN, INSIDE
    return labels
