"""What differs from one language to the next: tokens, stop words and stems."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from keystrata.errors import OptionError, require_extra
from keystrata.text.english import STOP_WORDS
from keystrata.text.inflection import base_form
from keystrata.text.normal_form import fold, snowball, stems
from keystrata.text.tokens import Tokens, split_elided_tokens, split_tokens

# Snowball's name for each language.
NAMES = {
    **{"en": "english", "ca": "catalan", "da": "danish", "de": "german", "es": "spanish"},
    **{"fi": "finnish", "fr": "french", "hu": "hungarian", "id": "indonesian", "it": "italian"},
    **{"nl": "dutch", "pl": "polish", "pt": "portuguese", "ro": "romanian", "ru": "russian"},
    **{"sv": "swedish", "tr": "turkish", "zh": "chinese"},
}
# Words that join two nouns into one term, as in "réseau de neurones".
_LINKS = {
    "ca": "de del dels d'",
    "es": "de del",
    "fr": "de du des d' à",
    "it": "di del dello della dei degli delle d' dell'",
    "pt": "de do da dos das",
    "ro": "de",
}
_ELIDING = ("ca", "fr", "it")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    split: Callable[[str], Tokens]
    stem: Callable[[str], str]
    is_stop: Callable[[str], bool]  # of a folded word
    links: frozenset[str] = frozenset()
    fold: Callable[[str], str] = fold  # a word as written, in lower case by this language's rules
    # From a word as written to the letters under which its inflections are one entry.
    base_form: Callable[[str], str] = fold

    @property
    def adjectives_follow(self) -> bool:
        return self.code in (*_LINKS, "id", "pl")


ENGLISH = Language(
    "en",
    split_tokens,
    snowball("english"),
    STOP_WORDS.__contains__,
    frozenset({"of"}),
    base_form=base_form,
)


def language_code(name: object) -> str:
    """Takes "fr", "FR", "fr-CA", "fr_FR" or "French"."""
    plain = str(name).strip().lower().replace("_", "-").partition("-")[0]
    for code, english_name in NAMES.items():
        if plain in (code, english_name):
            return code
    raise OptionError(f"unknown language {name!r}; choose from {', '.join(NAMES)}")


@cache
def listed_stop_words(code: str) -> frozenset[str]:
    from stopwordsiso import stopwords

    return frozenset(map(fold, stopwords(code)))


@cache
def load_language(code: str) -> Language:
    if code == "en":
        return ENGLISH
    listed = listed_stop_words(code)
    if code == "zh":
        require_extra("chinese", "Chinese text", "rjieba")
        from keystrata.text import chinese

        return Language(code, chinese.split, str, lambda w: w in listed or chinese.is_function(w))
    links = frozenset(_LINKS.get(code, "").split())
    stem = snowball(NAMES[code])
    return Language(
        code,
        split_elided_tokens if code in _ELIDING else split_tokens,
        stem,
        lambda word: word in listed or word in links or word.endswith("'"),
        links,
        base_form=lambda word: "".join(stems(word, stem)),
    )
