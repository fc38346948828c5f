"""Vectors for spans of words that need no download, for steering and shading.

They hold whole numbers, whose sums and products are exact in any order. So a document's result
does not depend on how many others are multiplied with it.
"""

from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from safetensors import safe_open

from keystrata.arrays import Floats, Ints, ranges, running_total, unit_rows
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.text.candidates import Spans
from keystrata.text.languages import ENGLISH
from keystrata.text.lexicon import CONTENT
from keystrata.text.pieces import PIECES, load_vocabulary
from keystrata.text.tagger import VOCABULARY
from keystrata.text.words import Words

TABLES = "tables.safetensors"
_SPELLING_WIDTH = 512
_WORD_LENGTH = 256  # of a word's vector, before it is rounded


@cache
def piece_vectors(folder: Path = ENGLISH_FOLDER) -> Ints:
    """That one table of a shipped `strata` folder."""
    with safe_open(folder / TABLES, "np") as tables:
        vectors: Ints = tables.get_tensor("piece_vectors")
    return vectors


def _letter_vector(letters: str) -> Floats:
    padded = f" {letters} "
    size = 2 if len(letters) < 4 else 3
    grams = [crc32(padded[i : i + size].encode()) for i in range(len(padded) - size + 1)]
    signs = [1.0 if gram >> 31 else -1.0 for gram in grams]
    vector: Floats = np.bincount([gram % _SPELLING_WIDTH for gram in grams], signs, _SPELLING_WIDTH)  # type: ignore[assignment]
    return vector


def _word_vectors(words: Words, places: Ints) -> Floats:
    if words.language is ENGLISH:
        table = load_vocabulary(ENGLISH_FOLDER / VOCABULARY).table(words)
        vectors = piece_vectors()[table[words.spelling_of[places], PIECES]].sum(1, np.float32)
    else:
        spelled = [_letter_vector(words.key(place, place + 1)) for place in places.tolist()]
        vectors = np.array(spelled, np.float32).reshape(-1, _SPELLING_WIDTH)
    return (unit_rows(vectors) * _WORD_LENGTH).round()


def span_vectors(words: Words, spans: Spans) -> Floats:
    """Sums over the content words: of their meaning in English, and of their spelling elsewhere."""
    from scipy.sparse import csr_array

    places, owners = ranges(*spans)
    content = (words.flags[places] & CONTENT) > 0
    places, sizes = places[content], np.bincount(owners[content], minlength=len(spans.starts))
    _, firsts, kinds = np.unique(words.spelling_of[places], return_index=True, return_inverse=True)
    ones = np.ones(len(kinds), np.float32)
    holds = csr_array((ones, kinds, running_total(sizes)), (len(sizes), len(firsts)))
    vectors: Floats = holds @ _word_vectors(words, places[firsts])
    return vectors


def cosines(vectors: Floats, others: Floats) -> Floats:
    """A row for each of the first vectors, and a column for each of the others."""
    left, right = vectors.astype(np.float64), others.astype(np.float64)
    left_lengths, right_lengths = (np.sqrt(np.einsum("ij,ij->i", v, v)) for v in (left, right))
    likeness: Floats = left @ right.T / np.maximum(left_lengths[:, None] * right_lengths, 1)
    return likeness
