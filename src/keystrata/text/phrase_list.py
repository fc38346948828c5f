"""Finding a user's phrases in a text, whatever their letter case, hyphens or plural."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from keystrata.arrays import among
from keystrata.text.candidates import Spans
from keystrata.text.languages import ENGLISH, Language
from keystrata.text.lexicon import STOP
from keystrata.text.normal_form import without_plural
from keystrata.text.words import Words, split_words
from keystrata.types import Document

Form = tuple[str, int] | None


def last_form(words: Words, stop: int) -> Form:
    """Equal stems are not enough in English: "computed" is not "computer", nor "us" "US"."""
    if words.language is not ENGLISH:
        return None
    return without_plural(words.forms[stop - 1]), int(words.flags[stop - 1] & STOP)


class PhraseList:
    def __init__(self, phrases: Iterable[str], language: Language) -> None:
        self._forms: dict[int, set[str | None]] = defaultdict(set)
        self._longest = 0
        for phrase in phrases:
            if length := len(words := split_words(Document(phrase), language)):
                form = last_form(words, length)
                self._forms[words.hash(0, length)].add(form and form[0])
                self._longest = max(self._longest, len(words.key(0, length).split()))
        self._hashes = np.array(sorted(self._forms), np.int64)

    def find(self, words: Words) -> Spans:
        """Every occurrence, overlapping or not."""
        found = []
        sentence_ends = words.sentence_bounds[words.sentence_of + 1]
        for length in range(1, self._longest + 1):
            starts = (np.arange(len(words)) + length <= sentence_ends).nonzero()[0]
            hashes = words.hashes(starts, starts + length)
            hits = among(hashes, self._hashes)
            for start, phrase in zip(starts[hits].tolist(), hashes[hits].tolist(), strict=True):
                form = last_form(words, start + length)
                if form is None or (
                    form[0] in self._forms[phrase] and not (form[1] and length == 1)
                ):
                    found.append((start, start + length))
        return Spans.of(found)


_compiled = lru_cache(maxsize=32)(PhraseList)


def find_phrases(words: Words, phrases: Iterable[str]) -> Spans:
    return _compiled(frozenset(phrases), words.language).find(words)
