"""Words in scripts that put spaces between them, and ways to cut or join those further."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from keystrata.text.tokens import Tokens, splitter

Splitter = Callable[[str], Tokens]

_LONGEST_CUT = 40  # in letters
_LETTERS = r"[^\W\d_]++"
_COMMON_WORD = rf"{_LETTERS}(?=[ ,\n])"
_ELISION = r"(?i:[cdjlmnst]|[a-z]{0,5}qu|(?:a|da|de|ne|su|que)ll|un|quest|aujourd)['’](?=\w)"
_ENDS = r"(?![\w@/]|-\w)"  # or else it is part of a code or an address, for the general rules
_CASE_ENDING = r"[^\W_]{1,20}+(?:[-&][^\W_]{1,20}+){0,3}+:[a-zäö]{1,8}+\b"  # EU:n
_ARABIC = r"[\u0620-\u065f\u066e-\u06d3\u06d5]++"
_HEBREW = r"[\u05d0-\u05ea\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7]++"
_CYRILLIC = r"[\u0400-\u04ff\u0301]++"
_CYRILLIC_WORD = rf"""
      [А-ЯЁІЇЄ]\.(?=\s?[А-ЯЁІЇЄ](?:\.|[а-яёіїє]))         # an initial
    | {_CYRILLIC}(?:[-'’ʼ]{_CYRILLIC}){{0,4}}+{_ENDS}
"""
_PERSIAN_WORD = rf"""
    (?:ن?م[یي]\ )?{_ARABIC}(?:\u200c{{1,3}}+{_ARABIC}){{0,4}}+
    (?:\ ها(?:[یي]{{1,2}})?(?!\w))?                        # a plural ending that stands apart
"""
# Each language's own words, which are tried before the rules that all share.
_OWN_WORDS = {
    "ar": _ARABIC,
    "ca": rf"{_ELISION} | {_LETTERS}(?:(?<=[lL])[·•‧.](?=[lL]){_LETTERS})++",
    "de": rf"{_LETTERS}(?:-{_LETTERS}){{0,3}}+[:*][iI]n(?:nen)?\b",  # Bürger:innen
    "el": r"[\u0386-\u03ff]{1,4}+['’](?=\s?\w)",
    "fa": _PERSIAN_WORD,
    "fi": _CASE_ENDING,
    "fr": _ELISION,
    "he": rf"{_HEBREW}(?:[\"״'׳]{_HEBREW}){{0,3}}+׳?",
    "hi": r"(?:[\u0900-\u0963]++[-\u200c\u200d]?+(?=[\u0900-\u0963]))*+[\u0900-\u0963]++",
    "it": _ELISION,
    "nl": rf"{_LETTERS}['’]s\b",  # auto's
    "ru": _CYRILLIC_WORD,
    "sv": _CASE_ENDING,
    "tr": r"[^\W_]++['’][a-zçğıöşü]++",  # Ankara'da
    "uk": _CYRILLIC_WORD,
    "ur": _ARABIC,
}


def spaced_splitter(code: str) -> Splitter:
    if code not in _OWN_WORDS:
        return splitter(_COMMON_WORD)
    if code == "fa":  # whose words may go on after a space
        return splitter(_OWN_WORDS[code])
    return splitter(_COMMON_WORD, _OWN_WORDS[code])


def cutting(split: Splitter, cut: Callable[[str], Sequence[str]]) -> Splitter:
    """A splitter that cuts each of another's words into parts."""
    cached_cut = lru_cache(maxsize=50_000)(cut)

    def split_further(text: str) -> Tokens:
        forms: list[str] = []
        gaps: list[str] = []
        for word, gap in zip(*split(text), strict=True):
            parts = cached_cut(word) if len(word) <= _LONGEST_CUT else (word,)
            forms += parts
            gaps += (gap, *[""] * (len(parts) - 1))
        return forms, gaps

    return split_further


def segmenting(
    split: Splitter, runs: re.Pattern[str], segment: Callable[[str], Iterable[str]]
) -> Splitter:
    """A splitter for a script without spaces. ``runs`` finds that script, as its only group."""

    def split_mixed(text: str) -> Tokens:
        forms: list[str] = []
        gaps: list[str] = []
        pending = ""
        for index, part in enumerate(runs.split(text)):
            if index % 2:
                words = list(segment(part))
                spaces = [""] * len(words)
            else:
                words, spaces = split(part)
            if words:
                spaces[0], pending = pending + spaces[0], ""
            forms += words
            gaps += spaces
            pending += part[len(part.rstrip()) :]
        return forms, gaps

    return split_mixed
