"""When a phrase counts as a gold one: equal lower-cased words, by NLTK's stemmers.

These are not the stems that extraction uses, so that no method is scored by its own rules.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from keystrata.types import LabelledDocument

_WORD, _CHARACTER = re.compile(r"\w+"), re.compile(r"\w")
_BY_CHARACTER = ("ja", "ko", "zh")  # their labels are spaced as each writer likes
_SNOWBALL = {
    **{"ar": "arabic", "da": "danish", "de": "german", "es": "spanish", "fi": "finnish"},
    **{"fr": "french", "it": "italian", "nl": "dutch", "no": "norwegian", "pt": "portuguese"},
    **{"ro": "romanian", "ru": "russian", "sv": "swedish"},
}


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    if language != "en" and language not in _SNOWBALL:
        return str
    from nltk.stem import PorterStemmer, SnowballStemmer  # slow to import

    stemmer = PorterStemmer() if language == "en" else SnowballStemmer(_SNOWBALL[language])
    return lru_cache(maxsize=200_000)(stemmer.stem)


def matching_rule(language: str) -> str:
    """In words, for a protocol line."""
    if language == "en":
        return "NLTK Porter stems"
    if language in _SNOWBALL:
        return f"NLTK Snowball stems of {language}"
    unit = "characters" if language in _BY_CHARACTER else "unstemmed words"
    return f"{unit} of {language}"


def match_key(phrase: str, stemmed: bool = False, language: str = "en") -> str:
    if language != "en":
        phrase = unicodedata.normalize("NFKC", phrase)
    words = (_CHARACTER if language in _BY_CHARACTER else _WORD).findall(phrase.lower())
    return " ".join(words if stemmed else map(_stemmer(language), words))


def gold_keys(
    labelled: LabelledDocument, present_only: bool = False, language: str = "en"
) -> set[str]:
    keys = {match_key(phrase, labelled.stemmed, language) for phrase in labelled.keyphrases} - {""}
    if not present_only:
        return keys
    texts = (labelled.document.title or "", labelled.document.text)
    parts = [f" {match_key(text, language=language)} " for text in texts]
    return {key for key in keys if any(f" {key} " in part for part in parts)}
