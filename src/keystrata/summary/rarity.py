"""How seldom a phrase is met outside the collection, which tells a term from an everyday word."""

import numpy as np

from keystrata.arrays import Floats, span_sums
from keystrata.rankers.maths.counts import BACKGROUND_FOLDER, load_counts
from keystrata.text.languages import ENGLISH
from keystrata.text.lexicon import CONTENT
from keystrata.text.spans import Spans
from keystrata.text.words import Words


def rarity(words: Words, spans: Spans) -> Floats:
    """From 0 to 1: the mean over the phrase's content words."""
    if words.language is not ENGLISH:
        return np.ones(len(spans.starts))
    background = load_counts(BACKGROUND_FOLDER, None)[0]
    content = words.has(CONTENT)
    of_words = background.idf(words.stems) / np.log2(background.documents + 1)
    means: Floats = span_sums(of_words * content, *spans) / span_sums(content, *spans).clip(min=1)
    return means
