"""Vectors for spans of words that need no download, for steering and shading."""

from zlib import crc32

import numpy as np

from keystrata.arrays import Floats, unit_rows
from keystrata.rankers.strata.model import SHIPPED_FOLDER, load_model
from keystrata.text.candidates import Spans
from keystrata.text.languages import ENGLISH
from keystrata.text.lexicon import CONTENT, HASH, PIECES
from keystrata.text.words import Words

_SPELLING_WIDTH = 512


def _spelling(key: str) -> Floats:
    padded = f" {key} "
    size = 2 if len(key) < 4 else 3
    grams = [crc32(padded[i : i + size].encode()) for i in range(len(padded) - size + 1)]
    signs = [1 if gram >> 31 else -1 for gram in grams]
    return np.bincount([gram % _SPELLING_WIDTH for gram in grams], signs, _SPELLING_WIDTH).astype(
        float
    )


def span_vectors(words: Words, spans: Spans) -> Floats:
    """Unit vectors: of meaning in English, from `strata`'s table, and of spelling elsewhere."""
    from scipy.sparse import csr_array

    places = (spans.cover(len(words)) & words.has(CONTENT)).nonzero()[0]
    _, firsts, kinds = np.unique(words.table[places, HASH], return_index=True, return_inverse=True)
    if words.language is ENGLISH:
        pieces = words.table[places[firsts], PIECES].T
        vectors = load_model(SHIPPED_FOLDER, 1).tables.meanings(pieces).astype(np.float32)
    else:
        spelled = [_spelling(words.key(place, place + 1)) for place in places[firsts]]
        vectors = np.array(spelled, np.float32).reshape(-1, _SPELLING_WIDTH)

    begins, ends = places.searchsorted(spans.starts), places.searchsorted(spans.stops)
    sizes = ends - begins
    members = np.arange(sizes.sum()) + np.repeat(begins - (sizes.cumsum() - sizes), sizes)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    holds = csr_array(
        (np.ones(len(rows), np.float32), (rows, kinds[members])), (len(sizes), len(firsts))
    )
    return unit_rows(holds @ unit_rows(vectors))
