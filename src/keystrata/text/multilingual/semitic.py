"""Arabic and Hebrew join "and", "in" and the like to the next word. A phrase comes without them.

A first letter is taken for such a prefix when the rest is commoner than the whole: "وزارة" is
one word, but "وقال" is two. The article stays with its word.
"""

import re
from collections.abc import Callable

from keystrata.text.multilingual.splitting import Splitter, cutting, spaced_splitter
from keystrata.text.multilingual.word_list import shipped_word_list

_VOWELS = r"[\u064b-\u0652\u0591-\u05bd\u05bf]*"
# In the order in which they may stand, each with how much commoner the rest must be.
_PREFIXES = {
    "ar": {"و": 2, "ف": 18, "ب": 2, "ل(?!ل)": 2, "ك": 18},
    "he": {"ו": 2, "ש": 8, "[בל]": 3, "[כמ]": 10},
}
_ARTICLE, _ARTICLE_ALLOWANCE = "ال", 10  # few words begin as a prefix and this article do
_UNLISTED = 28  # the frequency taken for a word just too rare for the list
_VERY_COMMON = 60
_SHORT, _SHORT_MARGIN = 3, 4  # so few letters often make a word by chance


def _cutter(code: str, fold: Callable[[str], str]) -> Callable[[str], list[str]]:
    prefixes = {re.compile(prefix + _VOWELS): margin for prefix, margin in _PREFIXES[code].items()}
    frequency = shipped_word_list(code).frequency

    def stands_alone(rest: str, whole: str, margin: int) -> bool:
        own, joined = (frequency(fold(word)) or _UNLISTED for word in (rest, whole))
        letters = len(fold(rest))
        if letters < _SHORT or joined >= _VERY_COMMON:
            return False
        if rest.startswith(_ARTICLE) and letters > len(_ARTICLE) + 2:
            margin -= _ARTICLE_ALLOWANCE
        return own > joined + margin + _SHORT_MARGIN * (letters == _SHORT)

    def cut(word: str) -> list[str]:
        parts = []
        for prefix, margin in prefixes.items():
            if (match := prefix.match(word)) and stands_alone(word[match.end() :], word, margin):
                parts.append(match[0])
                word = word[match.end() :]
        return [*parts, word]

    return cut


def splitter(code: str, fold: Callable[[str], str]) -> Splitter:
    return cutting(spaced_splitter(code), _cutter(code, fold))
