"""Finding a user's phrases in a text, whatever their letter case, hyphens or plural."""

from functools import lru_cache

import numpy as np

from keystrata.arrays import distinct
from keystrata.text.candidates import Spans
from keystrata.text.languages import Language
from keystrata.text.lexicon import STOP
from keystrata.text.search import HashIndex, matches
from keystrata.text.words import Words, split_words
from keystrata.types import Document

MORE_WORDS = 3  # a text may part a phrase into so many more, as in "state of the art"


class PhraseList:
    def __init__(self, phrases: frozenset[str], language: Language) -> None:
        words = split_words([Document(phrase) for phrase in phrases], language)
        spans = Spans(words.document_bounds[:-1], words.document_bounds[1:])
        spans = spans.where(spans.stops > spans.starts)
        hashes = words.entries(*spans)
        self._index = HashIndex(distinct(hashes))
        self._longest = int((spans.stops - spans.starts).max(initial=0)) + MORE_WORDS
        self._opened_by_stop_word = hashes[words.has(STOP)[spans.starts]]

    def find(self, words: Words) -> Spans:
        """Every occurrence, overlapping or not."""
        reach = Spans(np.arange(len(words)), words.sentence_bounds[words.sentence_of + 1])
        found = (spans for spans, _ in matches(self._index, words.entries, reach, self._longest))
        spans = Spans.union(Spans.of([]), *found)
        # A function word only spells part of another word: "us" is not "US", nor "a long" "along".
        meant = np.isin(words.entries(*spans), self._opened_by_stop_word)
        return spans.where(
            ~words.has(STOP)[spans.starts] | meant & (spans.stops > spans.starts + 1)
        )


_prepared = lru_cache(maxsize=32)(PhraseList)


def find_phrases(words: Words, phrases: frozenset[str]) -> Spans:
    return _prepared(phrases, words.language).find(words)
