"""Tags for any text: from the user's pipeline, from the shipped tagger, or guessed."""

import numpy as np

from keystrata.arrays import Bools
from keystrata.text.languages import ENGLISH, TAGGED
from keystrata.text.lexicon import CONTENT, LENGTH
from keystrata.text.tagger import CONTEXT_WIDTH, TAGS, Analysis, shipped_tagger, tag_mask
from keystrata.text.words import Words

_NO_CONTEXT = np.zeros((0, CONTEXT_WIDTH), np.float32)
_IN_A_TERM = tag_mask("NOUN", "PROPN", "ADJ", "X")


def analyse(words: Words) -> Analysis:
    if words.given_tags is not None:
        return Analysis(words, words.given_tags, _NO_CONTEXT)
    if words.language is ENGLISH:
        return shipped_tagger().analyse(words)
    if words.language.code in TAGGED:
        from keystrata.text.multilingual.tagging import shipped_language_tagger

        return shipped_language_tagger(words.language.code).analyse(words)
    guessed = np.where(words.has(CONTENT), TAGS.index("NOUN"), TAGS.index("X"))
    return Analysis(words, guessed, _NO_CONTEXT, tagged=False)


def content_words(analysis: Analysis) -> Bools:
    """Those that may open or close a phrase. No stop list holds all of a language's verb forms."""
    words, in_a_term = analysis.words, _IN_A_TERM[analysis.tags]
    if words.language.code == "zh":  # whose longer verbs serve as nouns too, unchanged
        in_a_term |= (analysis.tags == TAGS.index("VERB")) & (words.column(LENGTH) > 1)
    return words.has(CONTENT) & in_a_term
