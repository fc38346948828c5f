"""Everything that depends on a word alone, worked out once and packed for NumPy.

A text's table is its words' cached records joined together, so no Python code runs for a word
that was met before.
"""

import re
import struct
from collections.abc import Callable, Sequence
from functools import cache, partial
from zlib import crc32

import numpy as np

from keystrata.arrays import Ints
from keystrata.text.languages import ENGLISH, Language
from keystrata.text.normal_form import fold, stems
from keystrata.text.pieces import piece_ids
from keystrata.text.tokens import LEFTOVER

# Columns of a word's record. The three pieces are its first, second and last.
HASH, POWER, INVERSE_POWER, FLAGS, LENGTH, PIECE_COUNT = range(6)
PIECES = slice(6, 9)
SPELLING = slice(6, 11)  # the pieces, an ending and a shape: what the tagger reads
SHAPE = 10
_RECORD = struct.Struct("=3Q8q")
_GAP = struct.Struct("=2q")

# Flags. CONTENT is a word with a letter that is neither a stop word nor an address.
CONTENT, STOP, NUMBER, CAPITAL, ACRONYM, COMPOUND = (1 << bit for bit in range(6))
TERMINAL, CLOSER, DOTTED, BULLET, COMMA, OF, POSSESSIVE = (1 << bit for bit in range(6, 13))

ENDING_COUNT = 2048
SHAPE_COUNT = 64
MAX_WORD_LENGTH = 80
_MAX_CACHED = 100_000

_MARK_FLAGS = {
    **dict.fromkeys([".", "!", "?", "...", "。"], TERMINAL),
    **dict.fromkeys([")", "]", '"', "'", "''", "”", "»"], CLOSER),
    **dict.fromkeys("-*•·▪◦‣●–#>|", BULLET),
    ",": COMMA,
}

# A phrase's hash is a polynomial in _BASE over its stems, modulo 2**64. An odd base has an
# inverse, which lets any span's hash be read from running totals.
_MASK = (1 << 64) - 1
_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 1 << 64)


def _hash_stem(data: bytes) -> int:
    return crc32(data) << 32 | crc32(data[::-1])


def _hash_stems(parts: list[str]) -> tuple[int, int, int]:
    total, power, inverse = 0, 1, 1
    for stem in parts:
        total += _hash_stem(stem.encode()) * power
        power = power * _BASE & _MASK
        inverse = inverse * _INVERSE & _MASK
    return total & _MASK, power, inverse


def _flags_and_shape(word: str, folded: str, language: Language) -> tuple[int, int]:
    capital = word[0].isupper()
    acronym = len(word) > 1 and not word[1:].islower() and word[1:] != word[1:].lower()
    flags = capital * CAPITAL | acronym * ACRONYM
    shape = capital | acronym << 1
    # "US", "IT" and "WHO" are names; the tagger sorts them from shouted function words.
    if language.is_stop(folded) and not (acronym and len(word) <= 3):
        flags |= STOP | OF * (folded in language.links) | POSSESSIVE * (folded == "'s")
    elif folded.isalpha():
        return flags | CONTENT, shape
    elif not any(map(str.isalnum, folded)):
        return _MARK_FLAGS.get(folded, 0), 32
    elif word[0] in "&\x1b" and re.fullmatch(LEFTOVER, word):
        return 0, 32
    elif "://" in folded or "@" in folded or folded.startswith("www."):
        return 0, 33
    else:
        flags |= CONTENT if any(map(str.isalpha, folded)) else NUMBER
        flags |= COMPOUND * ("-" in folded or "/" in folded)
        shape |= any(map(str.isdigit, folded)) << 2 | bool(flags & COMPOUND) << 3
        shape |= bool(flags & NUMBER) << 4
    return flags | DOTTED * word.endswith("."), shape


def _plain_record(folded: str, stem: bytes, capital: bool) -> bytes:
    """The short way for most new words, whose records take much of a first document's time."""
    pieces = piece_ids(folded)
    return _RECORD.pack(
        _hash_stem(stem),
        _BASE,
        _INVERSE,
        CONTENT | CAPITAL * capital,
        len(folded),
        len(pieces),
        pieces[0],
        pieces[len(pieces) > 1],
        pieces[-1],
        crc32(folded[-3:].encode()) % ENDING_COUNT,
        capital,
    )


def _word_record(language: Language, word: str) -> bytes:
    length = len(word)
    if length <= MAX_WORD_LENGTH and word.isascii() and word.isalpha():
        folded = word.lower()
        if (word == folded or word.istitle()) and not language.is_stop(folded):
            return _plain_record(folded, language.stem(folded).encode(), word != folded)
    if length > MAX_WORD_LENGTH:
        word = "@"
    folded = fold(word)
    flags, shape = _flags_and_shape(word, folded, language)
    pieces = piece_ids(folded)
    return _RECORD.pack(
        *_hash_stems(stems(word, language.stem)),
        flags,
        length,
        len(pieces),
        pieces[0],
        pieces[len(pieces) > 1],
        pieces[-1],
        crc32(folded[-3:].encode()) % ENDING_COUNT,
        shape,
    )


def _gap_record(gap: str) -> bytes:
    line_breaks = len(f"{gap}.".splitlines()) - 1 + ("\u2029" in gap)
    return _GAP.pack(len(gap), line_breaks)


class Records(dict[str, bytes]):
    """A cache that is emptied when full, which keeps memory flat over any corpus."""

    def __init__(self, describe: Callable[[str], bytes], layout: struct.Struct) -> None:
        self._describe = describe
        self._columns = layout.size // 8

    def __missing__(self, token: str) -> bytes:
        record = self._describe(token)
        if len(token) <= MAX_WORD_LENGTH:
            if len(self) >= _MAX_CACHED:
                self.clear()
            self[token] = record
        return record

    def table(self, tokens: Sequence[str]) -> Ints:
        packed = b"".join(map(self.__getitem__, tokens))
        return np.frombuffer(packed, np.int64).reshape(-1, self._columns)


@cache
def word_records(language: Language) -> Records:
    return Records(partial(_word_record, language), _RECORD)


word_table = word_records(ENGLISH).table
gap_table = Records(_gap_record, _GAP).table  # columns: length, line breaks
