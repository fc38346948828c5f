"""Version 1's tagger, which reads across sentences and so takes a document at a time."""

from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from keystrata.runtime import MODELS_FOLDER, open_session
from keystrata.text.pieces import PieceVocabulary, load_vocabulary
from keystrata.text.tagger import CONTEXT_WIDTH, TAGGER, TAGS, VOCABULARY, Analysis, piece_rows
from keystrata.text.words import Words

FIRST_FOLDER = MODELS_FOLDER / "strata-1"
_BLOCK_WORDS, _REACH = 1024, 4


def first_vocabulary() -> PieceVocabulary:
    """Folders of version 1 hold no vocabulary of their own."""
    return load_vocabulary(FIRST_FOLDER / VOCABULARY)


class FirstTagger:
    def __init__(self, path: Path) -> None:
        self._session, self._vocabulary = open_session(path, 1), first_vocabulary()

    def analyse(self, words: Words) -> Analysis:
        rows = piece_rows(self._vocabulary, words)
        logits = np.empty((len(words), len(TAGS)), np.float32)
        context = np.empty((len(words), CONTEXT_WIDTH), np.float32)
        for first, end in pairwise(words.document_bounds.tolist()):
            for start in range(first, end, _BLOCK_WORDS):
                stop, before = min(start + _BLOCK_WORDS, end), min(start - first, _REACH)
                read = words.spelling_of[start - before : min(stop + _REACH, end)]
                outputs = self._session.run(None, {"spelling": np.ascontiguousarray(rows[read].T)})
                for whole, part in zip((logits, context), outputs, strict=True):
                    whole[start:stop] = part[before : before + stop - start]
        return Analysis.from_network(words, logits, context)


@cache
def first_tagger() -> FirstTagger:
    return FirstTagger(FIRST_FOLDER / TAGGER)
