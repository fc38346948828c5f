"""The normal form under which variants of a phrase count as one."""

import re
import threading
import unicodedata
from collections.abc import Iterable

import Stemmer

_FOLDED = str.maketrans({"’": "'", "\u2010": "-", "\u00ad": None})
_JOINERS = re.compile(r"[-/\s]+")


class _PerThread(threading.local):
    """A PyStemmer object must not be used by two threads at once."""

    def __init__(self) -> None:
        self.stem = Stemmer.Stemmer("english", 0).stemWord


_stemmer = _PerThread()


def fold(word: str) -> str:
    """Lower case, with one spelling for ligatures, accents, hyphens and apostrophes."""
    if word.isascii():
        return word.lower()
    compatible = unicodedata.normalize("NFKC", word.encode(errors="replace").decode())
    return compatible.casefold().translate(_FOLDED)


def stems(folded: str) -> list[str]:
    """The stem of each part of a word, so that "real-time" equals "real time"."""
    if folded.isalnum():
        return [_stemmer.stem(folded)]
    if folded.endswith(".") and folded[:-1].replace(".", "").isalpha():
        return [folded.replace(".", "")]
    return [_stemmer.stem(part) for part in _JOINERS.split(folded) if part] or [folded]


def phrase_key(words: Iterable[str]) -> str:
    return " ".join([stem for word in words for stem in stems(fold(word))])
