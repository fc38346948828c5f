"""How seldom a phrase is met outside the collection, which tells a term from an everyday word."""

import numpy as np

from keystrata.arrays import Floats, span_sums
from keystrata.rankers.maths.counts import BACKGROUND_FOLDER, load_counts
from keystrata.text.languages import ENGLISH, TAGGED
from keystrata.text.lexicon import CONTENT, DOTTED
from keystrata.text.multilingual.word_list import FREQUENCY_STEPS, shipped_word_list
from keystrata.text.spans import Spans
from keystrata.text.words import Words

# Log10 of a word's uses in 10**9 words, at which its rarity is 0 and 1 as it would be in English.
_EVERYDAY, _RARE = 6.5, 2.0
_LEAST = 0.05


def rarity(words: Words, spans: Spans) -> Floats:
    """From 0 to 1: the mean over the phrase's content words."""
    content = words.has(CONTENT)
    # An abbreviation such as "z.B." is common, though no list of words has it.
    rarities = np.where(words.has(DOTTED), _LEAST, _word_rarities(words))
    totals = span_sums(rarities * content, *spans)
    means: Floats = totals / span_sums(content, *spans).clip(min=1)
    return means


def _word_rarities(words: Words) -> Floats:
    language = words.language
    if language is ENGLISH:
        background = load_counts(BACKGROUND_FOLDER, None)[0]
        rarities: Floats = background.idf(words.stems) / np.log2(background.documents + 1)
        return rarities
    if language.code not in TAGGED:
        return np.ones(len(words))
    listed = map(shipped_word_list(language.code).frequency, map(language.fold, words.spellings))
    uses = np.fromiter(listed, float)[words.spelling_of] / FREQUENCY_STEPS
    shares: Floats = ((_EVERYDAY - uses) / (_EVERYDAY - _RARE)).clip(_LEAST, 1)
    return shares
