"""Noticing text that is plainly not English."""

from keystrata.text.english import STOP_WORDS
from keystrata.text.languages import NAMES, listed_stop_words
from keystrata.text.tokens import split_tokens
from keystrata.types import Document

_SAMPLE_WORDS = 120
_TELLING = ("the", "of", "and")
_USUAL_SHARE = 0.04  # of those words: nearly all English prose has more
_LAST_LATIN = "\u024f"


def is_plainly_foreign(document: Document) -> bool:
    opening = split_tokens(document.text[: 8 * _SAMPLE_WORDS])[0][:_SAMPLE_WORDS]
    if sum(map(opening.count, _TELLING)) >= _USUAL_SHARE * len(opening):
        return False
    sample = [form.lower() for form in opening if form.isalpha()]
    letters = "".join(sample)[: 10 * _SAMPLE_WORDS]
    if not letters.isascii() and 2 * sum(letter > _LAST_LATIN for letter in letters) > len(letters):
        return True
    distinct = set(sample)
    english = len(distinct & STOP_WORDS)
    other = max(len(distinct & listed_stop_words(code)) for code in NAMES if code != "en")
    return other >= max(3, 2 * english, len(distinct) / 6)
