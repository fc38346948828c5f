"""Tags for any text: from the user's pipeline, from the shipped tagger, or guessed."""

import numpy as np

from keystrata.text.languages import ENGLISH
from keystrata.text.lexicon import CONTENT
from keystrata.text.tagger import CONTEXT_WIDTH, TAGS, Analysis, shipped_tagger
from keystrata.text.words import Words

_NO_CONTEXT = np.zeros((0, CONTEXT_WIDTH), np.float32)


def analyse(words: Words) -> Analysis:
    if words.given_tags is not None:
        return Analysis(words, words.given_tags, _NO_CONTEXT)
    if words.language is ENGLISH:
        return shipped_tagger().analyse(words)
    guessed = np.where(words.has(CONTENT), TAGS.index("NOUN"), TAGS.index("X"))
    return Analysis(words, guessed, _NO_CONTEXT, tagged=False)
