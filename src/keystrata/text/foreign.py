"""Noticing text that is plainly not English."""

from keystrata.text.english import STOP_WORDS
from keystrata.text.languages import NAMES, listed_stop_words
from keystrata.text.words import Words

_SAMPLE_WORDS = 120
_TELLING = ("the", "of", "and")
_USUAL_SHARE = 0.04  # of those words: nearly all English prose has more
_LAST_LATIN = "\u024f"


def is_plainly_foreign(words: Words) -> bool:
    opening = words.forms[:_SAMPLE_WORDS]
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
