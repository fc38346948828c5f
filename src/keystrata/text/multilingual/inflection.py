"""The letters that a noun's or an adjective's inflected forms have in common.

Snowball also strips the endings that derive one word from another, so that Spanish "casa" meets
"caso", and it misses Slavic vowels that come and go. Where that matters, a few rules of
inflection take its place. `python -m benchmarks.languages.inflection` compares the two.
"""

import re
from collections.abc import Callable

_Reducer = Callable[[str], str]
_Rules = tuple[tuple[str, str], ...]

_PARTS = re.compile(r"[-/\s.\u200c]+")


def _endings(listing: str, least: int = 3) -> tuple[str, str]:
    """A rule that takes off the longest of these endings which leaves enough letters."""
    return rf"^(.{{{least},}}?)(?:{'|'.join(listing.split())})$", r"\1"


_FINAL_S_AND_E = (r"^(...*?)[se]+$", r"\1")
# Each language's rules are applied in turn, each to the result of the one before.
_RULES: dict[str, _Rules] = {
    "ar": (
        ("^ال(?=..)", ""),
        _endings("ات ون ين تان تين ة ا"),
        ("ى$", "ي"),
    ),
    "ca": (
        ("(?<=..)ques$", "ca"),
        ("(?<=..)gues$", "ga"),
        ("(?<=..)ces$", "ça"),
        ("(?<=..)es$", "a"),
        ("(?<=[sxç])s?os$", ""),
        ("(?<=..[aeiou])ns$", ""),
        ("(?<=..)[ae]$", "a"),
        ("(?<=..)s+$", ""),
    ),
    "es": (("(?<=.)ces?$", "z"), _FINAL_S_AND_E),
    "fa": (_endings("ها های هایی ات", 2), ("(?<=[او])ی$", "")),
    "fr": (("(?<=..[^e])aux$", "al"), ("(?<=..)[sx]$", ""), ("^[éèê]", "e"), ("œ", "oe")),
    "he": (("^ה(?=...)", ""), _endings("ים ות יות ית ה ת י")),
    "hi": (_endings("ों ें ओं एं ियों ियां ाओं ाएं ा े ी ि", 2),),
    "id": (_endings("nya", 4),),
    "it": (("(?<=..[cg])h(?=[ei]$)", ""), _endings("a e i o ia ie ii io")),
    "pt": (
        ("(?<=.)(?:oes|aes)$", "ao"),
        ("(?<=..[aeou])is$", "l"),
        ("(?<=.)ns$", "m"),
        _FINAL_S_AND_E,
    ),
    "ru": (
        _endings(
            "а я о е ы и у ю ь й ой ей ий ый ая яя ое ее ые ие ую юю ою ею ого его ому ему ым им "
            "ом ем ых их ыми ими ам ям ах ях ами ями ов ев ия ию ии ием ией иям иях иями иев ья "
            "ье ью ьи ьев ьям ьях ьями ьей"
        ),
        # An ending's letters may also end a stem, as in "система" beside "систем".
        _endings("ом ем ам им ым ов ев ах их е о"),
        ("(?<=..)[оеь](?=[кцнл]$)", ""),
    ),
    "uk": (
        _endings(
            "а я о е є и і ї у ю ь й ою ею єю ій ий ої ого ього ому ьому им ім ом ем єм их іх ими "
            "іми ам ям ах ях ами ями ів їв ей ові еві ія ію ії ією іям іях іями"
        ),
        _endings("ом ем ам им ім ов ів ах их"),
        ("(?<=..)[оеь](?=[кцнл]$)", ""),
        ("і(?=[^аеиіоуюя]+$)", "о"),
        (r"(.)\1$", r"\1"),
    ),
}
# These accents move or vanish in the plural, as in "nación" and "naciones".
_ACCENTS = str.maketrans("àáâãèéêìíïòóôõùúü", "aaaaeeeiiioooouuu")
_SHIFTING_ACCENTS = ("ca", "es", "pt")
# A name's case ending follows a mark, as in "Ankara'da" and "EU:n".
_MARKED_ENDING = {"da": "'", "fi": ":", "nl": "'", "no": "'", "pl": "'", "sv": ":", "tr": "'"}
# Snowball leaves Finnish stems in their strong and weak grades, as in "pöytä" and "pöydän".
_FINNISH_GRADES = (
    ("(?<=...)(?:in|ist)$", "is"),
    ("(?<=...[aeuy][uy])[dt]$", "s"),
    ("(?<=...)ks$", "s"),
    ("(?<=..)d$", "t"),
    ("(?<=..)ng$", "nk"),
    (r"([kpt])\1$", r"\1"),
)


def _by_rules(rules: _Rules) -> _Reducer:
    compiled = [(re.compile(pattern).sub, replacement) for pattern, replacement in rules]

    def reduced(word: str) -> str:
        for substitute, replacement in compiled:
            word = substitute(replacement, word)
        return word

    return reduced


def _reducer(code: str, stem: _Reducer) -> _Reducer:
    if code == "fi":
        ungraded = _by_rules(_FINNISH_GRADES)
        return lambda word: ungraded(stem(word))
    if code not in _RULES:
        return stem
    reduced = _by_rules(_RULES[code])
    if code in _SHIFTING_ACCENTS:
        return lambda word: reduced(word.translate(_ACCENTS))
    return reduced


def base_former(code: str, fold: _Reducer, stem: _Reducer) -> _Reducer:
    reduced, mark = _reducer(code, stem), _MARKED_ENDING.get(code)

    def base_form(word: str) -> str:
        folded = fold(word)
        if folded.isalpha():
            return reduced(folded)
        if not any(map(str.isalpha, folded)):
            return folded
        if mark and folded.find(mark) > 1:
            folded = folded.partition(mark)[0]
        if code == "fa":  # a suffix may be joined, half joined or apart
            return reduced(_PARTS.sub("", folded))
        parts = _PARTS.split(folded)
        if code == "id":  # a plural says the word twice
            parts = list(dict.fromkeys(map(reduced, parts)))
        return "".join(map(reduced, parts))

    if code == "tr":  # a foreign word's capital I stands for i
        return lambda word: re.sub("^ı", "i", base_form(word))
    return base_form
