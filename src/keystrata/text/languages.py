"""What differs from one language to the next: tokens, stop words and stems."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from keystrata.errors import OptionError
from keystrata.text.english import STOP_WORDS
from keystrata.text.inflection import base_form
from keystrata.text.normal_form import fold, snowball
from keystrata.text.tokens import Tokens, split_tokens

# Every language with a stop list, but for Thai, whose words would need a segmenter.
_NAMES = """
    en:English af:Afrikaans ar:Arabic bg:Bulgarian bn:Bengali br:Breton ca:Catalan cs:Czech
    da:Danish de:German el:Greek eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish
    fr:French ga:Irish gl:Galician gu:Gujarati ha:Hausa he:Hebrew hi:Hindi hr:Croatian hu:Hungarian
    hy:Armenian id:Indonesian it:Italian ja:Japanese ko:Korean ku:Kurdish la:Latin lt:Lithuanian
    lv:Latvian mr:Marathi ms:Malay nl:Dutch no:Norwegian pl:Polish pt:Portuguese ro:Romanian
    ru:Russian sk:Slovak sl:Slovenian so:Somali st:Sesotho sv:Swedish sw:Swahili tl:Tagalog
    tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese yo:Yoruba zh:Chinese zu:Zulu
"""
NAMES = {entry[:2]: entry[3:] for entry in _NAMES.split()}
# Those besides English that have a shipped tagger, and that `strata` reads.
TAGGED = tuple(
    "ar ca cs da de el es fa fi fr he hi hu id it ja ko nl no pl pt ro ru sv tr uk vi zh".split()
)
_OTHER_NAMES = {
    **{"cz": "cs", "farsi": "fa", "iw": "he", "fil": "tl", "filipino": "tl", "mandarin": "zh"},
    **{"nb": "no", "nn": "no", "slovene": "sl"},
}
_ADJECTIVES_FOLLOW = frozenset("ar ca es fa fr gl he id it ms pl pt ro vi".split())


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
        return self.code in _ADJECTIVES_FOLLOW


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
    if plain in NAMES:
        return plain
    for code, english_name in NAMES.items():
        if plain == english_name.lower() or _OTHER_NAMES.get(plain) == code:
            return code
    raise OptionError(f"unknown language {name!r}; choose from {', '.join(NAMES)}")


@cache
def load_language(code: str) -> Language:
    if code == "en":
        return ENGLISH
    from keystrata.text.multilingual.loading import build_language

    return build_language(code)
