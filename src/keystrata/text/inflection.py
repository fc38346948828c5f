"""The letters under which an English word's inflections and spellings are one.

A base form need not be a word: where a plural could come from two singulars, as "-ies" from "-y"
or "-ie", both singulars are brought to one spelling.
"""

import re

from keystrata.text.normal_form import fold

_LONGEST_ACRONYM = 4  # a longer word in capitals is more often shouted
_SEPARATORS = re.compile(r"[-/_'\s]|(?<!\d)\.|\.(?!\d)")
_VOWEL = re.compile("[aeiouy]")
_NOT_PLURALS = frozenset("news series species means goods lens gas bias alias canvas atlas".split())
_IRREGULAR = {
    **dict(pair.split(":") for pair in "men:man women:woman children:child feet:foot".split()),
    **dict(pair.split(":") for pair in "teeth:tooth mice:mouse geese:goose ads:ad".split()),
    **dict(pair.split(":") for pair in "indices:index vertices:vertex matrices:matrix".split()),
    **dict(pair.split(":") for pair in "criteria:criterion phenomena:phenomenon".split()),
    **{f"{stem}ves": f"{stem}f" for stem in "lea loa hal cal shel wol thie scar".split()},
    **{f"{stem}ves": f"{stem}fe" for stem in ("kni", "wi", "li")},
    **{f"{word}es": word for word in _NOT_PLURALS},
    **{word: word for word in _NOT_PLURALS},
    **{"cant": "cannot", "wont": "willnot", "dont": "donot", "does": "does"},
    **{
        f"{verb}nt": f"{verb}not"
        for verb in "does did is are was were has have had could should would must need".split()
    },
}
_RESPELLINGS = {
    "ie": "y",  # movie, like cities
    "che": "ch",
    "she": "sh",
    "sse": "ss",
    "xe": "x",
    "oe": "o",
    "use": "u",  # viruses, like virus and menus
    "si": "se",  # analysis, like analyses
    # British spellings
    "our": "or",
    "tre": "ter",
    "ise": "ize",
    "ised": "ized",
    "iser": "izer",
    "ising": "izing",
    "isation": "ization",
    "elling": "eling",
}
_ENDINGS = tuple(_RESPELLINGS)
_ENDING = re.compile(
    r"(?:ie|che|she|sse|xe|oe|(?<=[^aeiou])use|(?<=...)(?:si|our|tre|ise[dr]?|ising|isation|elling))$"
)


def base_form(word: str) -> str:
    letters = word.lower() if word.isascii() else fold(word)
    if not letters.isalnum():
        letters = _SEPARATORS.sub("", letters) or letters
    if len(word) > 1 and not word[1:].islower():
        if word[-1] == "s" and word[:-1].isupper():  # GPUs
            return base_form(word[:-1])
        is_acronym = word.isupper() and len(letters) <= _LONGEST_ACRONYM
        if is_acronym and not fold(word).endswith("n't"):  # SARS is no plural
            return letters
    if letters in _IRREGULAR:
        return _IRREGULAR[letters]
    if letters[-1:] == "s" and _may_be_plural(letters):
        letters = letters[:-1]
    if letters.endswith(_ENDINGS) and (ending := _ENDING.search(letters)):
        return letters[: ending.start()] + _RESPELLINGS[ending[0]]
    return letters


def _may_be_plural(letters: str) -> bool:
    long_enough = len(letters) > 3 or letters.endswith("us")
    return long_enough and letters[-2] != "s" and _VOWEL.search(letters) is not None
