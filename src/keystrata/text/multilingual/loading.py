"""Putting together the record of a language other than English."""

from collections.abc import Callable
from functools import cache

import Stemmer

from keystrata.errors import require_extra
from keystrata.runtime import LANGUAGES_FOLDER
from keystrata.text.languages import NAMES, TAGGED, Language
from keystrata.text.multilingual.folding import folder
from keystrata.text.multilingual.inflection import base_former
from keystrata.text.multilingual.splitting import Splitter, spaced_splitter
from keystrata.text.multilingual.word_list import STOP_WORDS
from keystrata.text.normal_form import snowball

# Words that join two nouns into one term, as in "réseau de neurones".
_LINKS = {
    "ca": "de del dels d'",
    "es": "de del",
    "fr": "de du des d' à",
    "gl": "de do da dos das",
    "hi": "का के की",
    "it": "di del dello della dei degli delle d' dell'",
    "ja": "の",
    "ko": "의",
    "pt": "de do da dos das",
    "ro": "de",
}


def listed_stop_words(code: str) -> set[str]:
    """The list of stopwords-iso, which holds content words too."""
    from stopwordsiso import stopwords

    return set(map(folder(code), stopwords(code)))


@cache
def stop_words(code: str) -> frozenset[str]:
    links = _LINKS.get(code, "").split()
    if code not in TAGGED:
        return frozenset([*listed_stop_words(code), *links])
    listing = (LANGUAGES_FOLDER / code / STOP_WORDS).read_text(encoding="utf-8")
    return frozenset([*listing.splitlines(), *links])


def splitter(code: str) -> Splitter:
    if code == "zh":
        require_extra("chinese", "Chinese text", "rjieba")
        from keystrata.text.multilingual import chinese

        return chinese.split
    if code == "ja":
        require_extra("japanese", "Japanese text", "sudachipy", "sudachidict_small")
        from keystrata.text.multilingual import japanese

        return japanese.split
    if code == "ko":
        from keystrata.text.multilingual import korean

        return korean.split
    if code == "vi":
        from keystrata.text.multilingual import vietnamese

        return vietnamese.splitter(folder(code))
    if code in ("ar", "he"):
        from keystrata.text.multilingual import semitic

        return semitic.splitter(code, folder(code))
    return spaced_splitter(code)


def stemmer(code: str) -> Callable[[str], str]:
    """Keys and stored counts are made of these stems, so a language's stemmer never changes."""
    name = NAMES[code].lower()
    return snowball(name) if name in Stemmer.algorithms() else str


def build_language(code: str) -> Language:
    fold, stem, stops = folder(code), stemmer(code), stop_words(code)
    return Language(
        code,
        splitter(code),
        stem,
        lambda word: word in stops or word.endswith("'"),
        frozenset(_LINKS.get(code, "").split()),
        fold,
        base_former(code, fold, stem),
    )
