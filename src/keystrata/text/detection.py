"""Finding the language of each text.

py3langid names the language, but it takes a second to load and mistakes some short English. So it
is asked only where a text's words leave doubt, and its answer must outweigh those words.
"""

import re
from collections.abc import Iterable
from functools import cache
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from keystrata.runtime import MODELS_FOLDER
from keystrata.text.languages import NAMES, TAGGED

ENGLISH_WORDS = MODELS_FOLDER / "detection" / "english_words.txt"
FOREIGN_WORDS = MODELS_FOLDER / "detection" / "foreign_words.txt"

_GLANCE = 240  # in characters
_SHORT_SAMPLE, _LONG_SAMPLE = 135, 1200  # the longer is read where the shorter leaves doubt
_WINDOWS = 3
_NOT_PROSE = re.compile(r"(?:https?://|www\.|[@#])\S++|`[^`\n]*+`|&\w++;")
_LATIN_LETTERS = r"A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
_WORD = re.compile(rf"[{_LATIN_LETTERS}]++|[^\W\d_{_LATIN_LETTERS}]++")
_LATIN = re.compile(f"[{_LATIN_LETTERS}]")
_NAME = re.compile(r"\s[A-ZÀ-Þ]\w*+")
_STYLED = re.compile(r"[\u02b0-\u02ff\u2100-\u214f\uff21-\uff5a\U0001d400-\U0001d7ff]")  # 𝐛𝐨𝐥𝐝
_FIRST_UNSPACED = "\u0e00"  # from Thai on, a run of letters may be several words
_FEW_WORDS = 5

# Log odds, on py3langid's scale. Settings were chosen on validation splits and training treebanks.
_FOR_ENGLISH, _FOR_ENGLISH_WORD, _FOR_FOREIGN_WORD = 26, 8, 10
_FOR_TAGGED, _FOR_READABLE = 22, 8
_SURE = 30
# Varieties that are read as their standard language.
_READ_AS = {"arz": "ar", "ary": "ar", "bs": "hr", "hbo": "he", "nn": "no", "wuu": "zh", "yue": "zh"}
_READ_AS |= {"pcm": "en", "zxx": "en"}  # Nigerian Pidgin, and what is in no language


class _Evidence(NamedTuple):
    words: int
    english: int
    foreign: int

    @property
    def is_plain_english(self) -> bool:
        too_short = self.words < _FEW_WORDS and not self.foreign
        if too_short or self.words == self.foreign == 1:  # such as a name
            return True
        return self.english > 2 * self.foreign and 4 * self.english >= self.words


@cache
def _listed(path: Path) -> frozenset[str]:
    return frozenset(path.read_text(encoding="utf-8").split())


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    # Half of each call would go into converting these weights.
    identifier.nb_ptc = identifier.nb_ptc.astype("float32")
    return identifier


def _sample(text: str, size: int) -> str:
    """From all over a long text, since a paper may open with an abstract in English."""
    if len(text) <= size:
        return text
    width, step = size // _WINDOWS, len(text) // _WINDOWS
    starts = range((step - width) // 2, len(text) - width, step)
    return " ".join([text[start : start + width] for start in starts])


def _evidence(sample: str) -> _Evidence:
    """Names say nothing of a language, so a capitalised word counts only for English."""
    words = _WORD.findall(sample)
    names_show = any(map(str.islower, words))
    english_words, foreign_words = _listed(ENGLISH_WORDS), _listed(FOREIGN_WORDS)
    count = english = foreign = 0
    for place, word in enumerate(words):
        if (lower := word.lower()) in english_words:
            english += 1
        elif not _LATIN.match(word):
            weight = len(word) // 2 if word >= _FIRST_UNSPACED else len(word) > 1
            foreign += 2 * weight * (not _STYLED.match(word))
        elif word != lower and place and names_show:
            continue
        else:
            foreign += lower in foreign_words or not word.isascii()
        count += 1
    return _Evidence(count, english, foreign)


def _weighed(sample: str, evidence: _Evidence) -> tuple[str, float]:
    """The likeliest language, and its lead over the next."""
    in_doubt = evidence.english or evidence.foreign <= 1
    if in_doubt and any(map(str.islower, sample.split())):
        sample = _NAME.sub("", sample)
    for_english = _FOR_ENGLISH + _FOR_ENGLISH_WORD * evidence.english
    scores = {"en": -inf}  # first, so that it wins where the sample tells nothing
    for label, score in reversed(_identifier().rank(sample)):
        code, prior = _read_as(label)
        scores[code] = score + prior
    scores["en"] += for_english - _FOR_FOREIGN_WORD * evidence.foreign
    best = max(scores, key=scores.__getitem__)
    return best, scores.pop(best) - max(scores.values())


@cache
def _read_as(label: str) -> tuple[str, int]:
    """Our code for a label of py3langid's, and how much we favour that language."""
    code = _READ_AS.get(label, label)
    return code, _FOR_TAGGED if code == "en" or code in TAGGED else _FOR_READABLE * (code in NAMES)


def _language_of(text: str) -> str:
    for size in (_SHORT_SAMPLE, _LONG_SAMPLE):
        sample = _NOT_PROSE.sub(" ", _sample(text, size))
        evidence, last = _evidence(sample), size == _LONG_SAMPLE or len(text) <= size
        if evidence.is_plain_english and (last or (evidence.english and not evidence.foreign)):
            return "en"
        if last or evidence.foreign > 4 * evidence.english:
            code, lead = _weighed(sample, evidence)
            if last or lead > _SURE:
                break
    return code


def detect_languages(texts: Iterable[str]) -> list[str]:
    """Each text's code, which may be that of a language that we cannot read."""
    is_english = _listed(ENGLISH_WORDS).__contains__
    codes = []
    for text in texts:
        words = _sample(text, _GLANCE).lower().split()
        # Most English is settled here, by one look at each of a few dozen words.
        if 5 * sum(map(is_english, words)) > 2 * len(words) and text.isascii():
            codes.append("en")
        else:
            codes.append(_language_of(text))
    return codes
