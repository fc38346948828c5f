"""Part-of-speech tags from the shipped network, whose trunk `strata` builds on."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from keystrata.arrays import Bools, Floats, Ints
from keystrata.runtime import MODELS_FOLDER, open_session
from keystrata.text import lexicon
from keystrata.text.words import Words

TAGGER_FILE = MODELS_FOLDER / "tagger" / "tagger.onnx"
CONTEXT_WIDTH = 64
_BLOCK_WORDS = 1024  # a long text is tagged in blocks that fit the processor's cache
_REACH = 4  # how far the network looks to each side

# Universal Dependencies' tags, with two forms of VERB set apart because they modify nouns.
TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", "GERUND", "PARTICIPLE"),
)
VERB_FORMS = ("GERUND", "PARTICIPLE")


def tag_mask(*names: str) -> Bools:
    """A table to index with tags: true for the named ones."""
    return np.array([tag in names for tag in TAGS])


NOMINAL = tag_mask("NOUN", "PROPN", "ADJ")


def _corrections() -> Ints:
    """By a word's shape and tag: one with capitals and digits, such as IL-6, is no number."""
    shapes = np.arange(lexicon.SHAPE_COUNT)[:, None]
    coded = (shapes < 16) & (shapes & 3 > 0) & (shapes & 4 > 0)  # the bits are the lexicon's
    mistaken = coded & tag_mask("NUM", "PUNCT", "SYM", "X")
    return np.where(mistaken, TAGS.index("PROPN"), np.arange(len(TAGS)))


_CORRECTED = _corrections()


@dataclass(frozen=True, slots=True)
class Analysis:
    """Words with their tags, and the trunk's vector for each word in its context."""

    words: Words
    tags: Ints
    context: Floats
    tagged: bool = True  # or else every content word is taken for a noun


class Tagger:
    def __init__(self, path: Path, threads: int = 1) -> None:
        self._session = open_session(path, threads)

    def run(self, table: Ints) -> tuple[Ints, Floats]:
        """The tags and context vectors for rows of the lexicon."""
        if not len(table):
            return np.zeros(0, np.int64), np.zeros((0, CONTEXT_WIDTH), np.float32)
        if len(table) <= _BLOCK_WORDS + 2 * _REACH:
            spelling = np.ascontiguousarray(table[:, lexicon.SPELLING].T)
            logits, context = self._session.run(None, {"spelling": spelling})
            return _CORRECTED[table[:, lexicon.SHAPE], logits.argmax(axis=1)], context
        tags = np.empty(len(table), np.int64)
        context = np.empty((len(table), CONTEXT_WIDTH), np.float32)
        for start in range(0, len(table), _BLOCK_WORDS):
            block, before = slice(start, start + _BLOCK_WORDS), min(start, _REACH)
            parts = self.run(table[start - before : block.stop + _REACH])
            tags[block], context[block] = (part[before:][:_BLOCK_WORDS] for part in parts)
        return tags, context

    def analyse(self, words: Words) -> Analysis:
        return Analysis(words, *self.run(words.table))


@cache
def shipped_tagger() -> Tagger:
    return Tagger(TAGGER_FILE)
