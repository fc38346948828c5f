"""What is known of a language's common words: how frequent each is, its class and its topic."""

from bisect import bisect_left
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file, save

from keystrata.arrays import Ints
from keystrata.runtime import LANGUAGES_FOLDER

WORDS, STOP_WORDS = "words.safetensors", "stop_words.txt"
CODES = 256  # a class or a topic takes a byte, and zero is for a word that is not listed
FREQUENCY_STEPS = 10  # to a power of ten


class Listing(NamedTuple):
    frequency: int  # the logarithm of its uses in 10**9 words, in FREQUENCY_STEPS
    word_class: int  # shared by words of any language that take the same tags
    topic: int  # shared by words of any language that are near in meaning


UNLISTED = Listing(0, 0, 0)


def word_hash(folded: str) -> int:
    return crc32(folded.encode(errors="replace"))


class WordList:
    def __init__(self, path: Path) -> None:
        arrays = load_file(path)
        self._hashes, self._codes = arrays["hashes"].data, arrays["codes"].tobytes()

    def find(self, folded: str) -> Listing:
        row = bisect_left(self._hashes, wanted := word_hash(folded))
        if row == len(self._hashes) or self._hashes[row] != wanted:
            return UNLISTED
        return Listing(*self._codes[3 * row : 3 * row + 3])

    def frequency(self, folded: str) -> int:
        return self.find(folded).frequency


def write_word_list(path: Path, words: list[str], codes: Ints) -> None:
    """``codes`` has a row for each word, in the order of `Listing`."""
    hashes, rows = np.unique(np.array([*map(word_hash, words)], np.uint32), return_index=True)
    path.write_bytes(save({"hashes": hashes, "codes": codes[rows].astype(np.uint8)}))


@cache
def shipped_word_list(code: str) -> WordList:
    return WordList(LANGUAGES_FOLDER / code / WORDS)
