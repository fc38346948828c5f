"""Everything that depends on a spelling alone, worked out once and packed for NumPy.

A table is its spellings' cached records joined together, so no Python code runs for a word that
was met before. What only one model reads, such as word pieces, is in records of that model's own.
"""

import re
import struct
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TypeVar

import numpy as np

from keystrata.arrays import Ints
from keystrata.text import hashing
from keystrata.text.languages import Language
from keystrata.text.normal_form import stems
from keystrata.text.prose import is_machine_word
from keystrata.text.tokens import LEFTOVER

Value = TypeVar("Value")

# Columns of a word's record. The first three are the hashing terms of its base form.
BASE_FORM, FLAGS, LENGTH, SHAPE = 0, 3, 4, 5
_RECORD = struct.Struct("=3Q3q")

# Flags. CONTENT is a word with a letter that is neither a stop word nor made for machines.
CONTENT, STOP, NUMBER, CAPITAL, ACRONYM, COMPOUND = (1 << bit for bit in range(6))
TERMINAL, CLOSER, DOTTED, BULLET, COMMA, OF, POSSESSIVE = (1 << bit for bit in range(6, 13))
ALL_CAPITALS, BRACKET = (1 << bit for bit in range(13, 15))

# The bits of a shape, which the taggers read. A mark and a machine's word have shapes of their own.
CAPITAL_SHAPE, ACRONYM_SHAPE, DIGIT_SHAPE, COMPOUND_SHAPE, NUMBER_SHAPE = 1, 2, 4, 8, 16
_MARK_SHAPE, _MACHINE_SHAPE = 32, 33
SHAPE_COUNT = 64

MAX_WORD_LENGTH = 80
_MAX_CACHED = 100_000

_MARK_FLAGS = {
    **dict.fromkeys([".", "!", "?", "...", "。"], TERMINAL),
    **dict.fromkeys([")", "]", '"', "'", "''", "”", "»"], CLOSER),
    **dict.fromkeys([*"-*•·▪◦‣●–#>|"], BULLET),
    ",": COMMA,
    "(": BRACKET,
}


def _flags_and_shape(word: str, folded: str, language: Language) -> tuple[int, int]:
    capital = word[0].isupper()
    acronym = len(word) > 1 and not word[1:].islower() and word[1:] != word[1:].lower()
    flags = capital * CAPITAL | acronym * ACRONYM | (capital and word.isupper()) * ALL_CAPITALS
    shape = capital * CAPITAL_SHAPE | acronym * ACRONYM_SHAPE
    # "US", "IT" and "WHO" are names; the tagger sorts them from shouted function words.
    if language.is_stop(folded) and not (acronym and len(word) <= 3):
        flags |= STOP | OF * (folded in language.links) | POSSESSIVE * (folded == "'s")
    elif folded.isalpha():
        return flags | CONTENT, shape
    elif not any(map(str.isalnum, folded)):
        return _MARK_FLAGS.get(folded, 0), _MARK_SHAPE
    elif word[0] in "&\x1b" and re.fullmatch(LEFTOVER, word):
        return 0, _MARK_SHAPE
    elif not word.replace("-", "").isalpha() and is_machine_word(word):
        return 0, _MACHINE_SHAPE
    else:
        flags |= CONTENT if any(map(str.isalpha, folded)) else NUMBER
        flags |= COMPOUND * ("-" in folded or "/" in folded)
        shape |= DIGIT_SHAPE * any(map(str.isdigit, folded))
        shape |= COMPOUND_SHAPE * bool(flags & COMPOUND) | NUMBER_SHAPE * bool(flags & NUMBER)
    return flags | DOTTED * word.endswith("."), shape


def readable(word: str) -> str:
    """What stands for the word in every record: an endless one reads as an address would."""
    return word if len(word) <= MAX_WORD_LENGTH else "@"


def _word_record(language: Language, word: str) -> bytes:
    length = len(word)
    if length > MAX_WORD_LENGTH:
        word = readable(word)
    folded = language.fold(word)
    # Most new words are plain, and their records take much of a short run's time.
    if word.isalpha() and word[1:].islower() and not language.is_stop(folded):
        flags, shape = (CONTENT | CAPITAL, CAPITAL_SHAPE) if word[0].isupper() else (CONTENT, 0)
    else:
        flags, shape = _flags_and_shape(word, folded, language)
    value, power, inverse = hashing.letter_terms(language.base_form(word))
    return _RECORD.pack(value, power, inverse, flags, length, shape)


def _stem_record(language: Language, word: str) -> bytes:
    return hashing.TERMS.pack(*hashing.stem_terms(stems(readable(word), language.stem)))


def _key(language: Language, word: str) -> str:
    return " ".join(stems(word, language.stem))


class _BySpelling(dict[str, Value]):
    """A cache that is emptied when full, which keeps memory flat over any corpus."""

    def __init__(self, describe: Callable[[str], Value]) -> None:
        self._describe = describe

    def __missing__(self, token: str) -> Value:
        value = self._describe(token)
        if len(token) <= MAX_WORD_LENGTH:
            if len(self) >= _MAX_CACHED:
                self.clear()
            self[token] = value
        return value


class Records(_BySpelling[bytes]):
    def __init__(self, describe: Callable[[str], bytes], layout: struct.Struct) -> None:
        super().__init__(describe)
        self._columns = layout.size // 8

    def table(self, tokens: Sequence[str]) -> Ints:
        packed = b"".join(map(self.__getitem__, tokens))
        return np.frombuffer(packed, np.int64).reshape(-1, self._columns)


@cache
def word_keys(language: Language) -> Mapping[str, str]:
    return _BySpelling(partial(_key, language))


@cache
def word_records(language: Language) -> Records:
    return Records(partial(_word_record, language), _RECORD)


@cache
def stem_records(language: Language) -> Records:
    return Records(partial(_stem_record, language), hashing.TERMS)
