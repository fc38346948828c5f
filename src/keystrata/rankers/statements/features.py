"""What the network reads: a stretch of words, and for each candidate which of them to look at."""

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.rankers.statements.parse import LONGEST, Candidates, Parse
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.text.pieces import PIECES, load_vocabulary
from keystrata.text.tagger import VOCABULARY, Analysis
from keystrata.text.word_vectors import piece_vectors
from keystrata.text.words import Words

_REACH = 6  # words read to each side of a candidate
_TRAITS, _TRAIT_VALUES = 7, 16
TRAIT_ROWS = _TRAITS * _TRAIT_VALUES
_DOUBLINGS = 2 ** np.arange(8)  # distances are told apart only so finely


def piece_table(words: Words) -> Ints:
    """Three word pieces for each distinct spelling."""
    return load_vocabulary(ENGLISH_FOLDER / VOCABULARY).table(words)[:, PIECES]


def network_inputs(
    analysis: Analysis, pieces: Ints, parse: Parse, candidates: Candidates
) -> dict[str, Floats | Ints]:
    """A word is named by its place in the stretch, and -1 is past the end of the sentence."""
    words, (starts, cores, stops, _) = analysis.words, candidates
    first = max(starts.min() - _REACH, 0)
    stretch = slice(first, stops.max() + _REACH)
    sentences = words.sentence_of[starts, None]
    before, after = starts[:, None] - 1 - np.arange(_REACH), stops[:, None] + np.arange(_REACH)
    vectors = piece_vectors().take(pieces[words.spelling_of[stretch]].T, axis=0)
    return {
        "meanings": vectors.sum(axis=0, dtype=np.int16),
        "context": analysis.context[stretch],
        "roles": parse.roles[stretch].astype(np.int64),
        # The last word is repeated to fill the row.
        "inside": np.minimum(starts[:, None] + np.arange(LONGEST), stops[:, None] - 1) - first,
        "cores": (cores - first).astype(np.int64),
        "before": np.where(before >= words.sentence_bounds[sentences], before - first, -1),
        "after": np.where(after < words.sentence_bounds[sentences + 1], after - first, -1),
        "traits": _traits(words, parse, candidates),
    }


def _traits(words: Words, parse: Parse, candidates: Candidates) -> Ints:
    """Rows of the network's table: a candidate's form, and its place in its document."""
    starts, cores, stops, kinds = candidates
    documents = words.document_of[starts]
    first, end = words.document_bounds[documents], words.document_bounds[documents + 1]
    form = kinds, np.minimum(stops - starts, LONGEST), cores > starts, parse.negated(starts, stops)
    place = _DOUBLINGS.searchsorted([starts - first, end - stops, end - first], "right")
    return np.column_stack([*form, *place]) + _TRAIT_VALUES * np.arange(_TRAITS)
