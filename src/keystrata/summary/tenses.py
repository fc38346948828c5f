"""Entries for statements, under which "stopped working" is "stops working"."""

import re

from keystrata.text import hashing, lexicon
from keystrata.text.hashing import SpanHasher
from keystrata.text.languages import ENGLISH
from keystrata.text.words import Words

_AUXILIARIES = {
    ENGLISH.base_form(form + ending): verb + ending.replace("n't", "not")
    for verb, forms in {
        "do": "do does did",
        "be": "is are was were",
        "have": "has have had",
    }.items()
    for form in forms.split()
    for ending in ("", "n't")
}
_INFLECTION = re.compile(r"e?|d|.?(?:ed|ing)")


def _without_tense(word: str) -> bytes:
    letters = ENGLISH.base_form(lexicon.readable(word))
    stem = ENGLISH.stem(letters)
    # The stem would also make "useful" one with "used".
    if _INFLECTION.fullmatch(letters[len(stem) :]) and letters not in _AUXILIARIES:
        letters = stem
    return hashing.TERMS.pack(*hashing.letter_terms(_AUXILIARIES.get(letters, letters)))


_RECORDS = lexicon.Records(_without_tense, hashing.TERMS)


def entries_of(words: Words, statements: bool) -> SpanHasher:
    if not statements:
        return words.entries
    return SpanHasher(_RECORDS.table(words.spellings), words.spelling_of)
