"""When a phrase counts as a gold one: equal lower-cased words, by NLTK's Porter stemmer."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from keystrata.types import LabelledDocument

_WORD = re.compile(r"\w+")


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # slow to import

    return lru_cache(maxsize=200_000)(PorterStemmer().stem)


def match_key(phrase: str, stemmed: bool = False) -> str:
    words = _WORD.findall(phrase.lower())
    return " ".join(words if stemmed else map(_porter(), words))


def gold_keys(labelled: LabelledDocument, present_only: bool = False) -> set[str]:
    keys = {match_key(phrase, labelled.stemmed) for phrase in labelled.keyphrases} - {""}
    if not present_only:
        return keys
    document = labelled.document
    parts = [f" {match_key(part)} " for part in (document.title or "", document.text)]
    return {key for key in keys if any(f" {key} " in part for part in parts)}
