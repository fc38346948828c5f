"""Folded letters, and the stems that make a phrase's `key`."""

import re
import threading
import unicodedata
from collections.abc import Callable

import Stemmer

_FOLDED = str.maketrans({"’": "'", "\u2010": "-", "–": "-", "\u00ad": None})
_JOINERS = re.compile(r"[-/\s]+")


class _PerThread(threading.local):
    """A PyStemmer object must not be used by two threads at once."""

    def __init__(self, language: str) -> None:
        self.stem: Callable[[str], str] = Stemmer.Stemmer(language, 0).stemWord


def snowball(language: str) -> Callable[[str], str]:
    stemmer = _PerThread(language)
    return lambda word: stemmer.stem(word)  # looked up anew, in the thread that calls


def fold(word: str) -> str:
    """Lower case, with one spelling for ligatures, accents, hyphens and apostrophes."""
    if word.isascii():
        return word.lower()
    typed = word.encode(errors="replace").decode().replace("´", "'")
    compatible = unicodedata.normalize("NFKC", typed)
    return compatible.casefold().translate(_FOLDED)


def stems(word: str, stem: Callable[[str], str]) -> list[str]:
    """The stem of each part of a word, so that "real-time" equals "real time"."""
    if word.islower() and word.isascii() and word.isalpha():
        return [stem(word)]
    plural_acronym = (
        len(word) > 2 and word[-1] == "s" and word[-2].isalnum() and word[:-1].isupper()
    )
    folded = fold(word[:-1] if plural_acronym else word)
    if folded.isalnum():
        return [stem(folded)]
    if folded.endswith(".") and folded[:-1].replace(".", "").isalpha():
        return [folded.replace(".", "")]
    return [stem(part) for part in _JOINERS.split(folded) if part] or [folded]
