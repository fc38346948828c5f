"""Part-of-speech tags from a small convolutional network, whose trunk `strata` builds on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from keystrata.arrays import Bools, Floats, Ints
from keystrata.runtime import ENGLISH_FOLDER, open_session
from keystrata.text import lexicon
from keystrata.text.pieces import ENDING, PieceVocabulary, load_vocabulary
from keystrata.text.words import Words

TAGGER, VOCABULARY = "tagger.onnx", "vocabulary.txt"  # as a model folder names them
CONTEXT_WIDTH = 64
_BLOCK_WORDS = 512  # tagged at a time, so that the states stay in the processor's cache
_REACH = 8  # no network looks further to either side

# Universal Dependencies' tags, with two forms of VERB set apart because they modify nouns.
TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON"),
    *("PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", "GERUND", "PARTICIPLE"),
)
VERB_FORMS = ("GERUND", "PARTICIPLE")

# For each distinct spelling, the rows of the tagger's table that are summed for it.
Speller = Callable[[Words], Ints]


def tag_mask(*names: str) -> Bools:
    """A table to index with tags: true for the named ones."""
    return np.array([tag in names for tag in TAGS])


NOMINAL = tag_mask("NOUN", "PROPN", "ADJ")


def _corrections() -> Ints:
    """By a word's shape and tag: one with capitals and digits, such as IL-6, is no number."""
    shapes = np.arange(lexicon.SHAPE_COUNT)[:, None]
    capitals = shapes & (lexicon.CAPITAL_SHAPE | lexicon.ACRONYM_SHAPE) > 0
    coded = capitals & (shapes & lexicon.DIGIT_SHAPE > 0) & (shapes < lexicon.NUMBER_SHAPE)
    mistaken = coded & tag_mask("NUM", "PUNCT", "SYM", "X")
    return np.where(mistaken, TAGS.index("PROPN"), np.arange(len(TAGS)))


_CORRECTED = _corrections()


@dataclass(frozen=True, slots=True)
class Analysis:
    """Words with their tags; from a shipped tagger, also each word's context vector and logits."""

    words: Words
    tags: Ints
    context: Floats
    tagged: bool = True  # or else every content word is taken for a noun
    logits: Floats | None = None

    @classmethod
    def from_network(cls, words: Words, logits: Floats, context: Floats) -> "Analysis":
        tags = _CORRECTED[words.column(lexicon.SHAPE), logits.argmax(axis=1)]
        return cls(words, tags, context, logits=logits)


def piece_rows(vocabulary: PieceVocabulary, words: Words) -> Ints:
    """The English speller: three word pieces, an ending and a shape, each numbered from zero."""
    return np.column_stack(
        (vocabulary.table(words)[:, : ENDING + 1], words.table[:, lexicon.SHAPE])
    )


def window(part_of: Ints, distance: int) -> Ints:
    """For each word: the one so far before it, itself, and the one so far after it.

    Words count from 1. A neighbour in another part is 0, which the network takes for zeros.
    """
    places = np.arange(1, len(part_of) + 1)
    together = part_of[distance:] == part_of[:-distance]
    rows = np.zeros((len(part_of), 3), np.int64)
    rows[distance:, 0] = together * places[:-distance]
    rows[:, 1] = places
    rows[:-distance, 2] = together * places[distance:]
    return rows


class Tagger:
    """Reads each sentence alone, so a word's tag never depends on another document."""

    def __init__(self, path: Path, speller: Speller) -> None:
        self._session, self._speller = open_session(path, 1), speller
        names = (argument.name.partition("window_") for argument in self._session.get_inputs())
        self._distances = [int(distance) for _, _, distance in names if distance]
        self._widths = [output.shape[1] for output in self._session.get_outputs()]

    def analyse(self, words: Words) -> Analysis:
        rows = self._speller(words)
        logits, context = (np.empty((len(words), width), np.float32) for width in self._widths)
        for start in range(0, len(words), _BLOCK_WORDS):
            before = min(start, _REACH)
            read = slice(start - before, start + _BLOCK_WORDS + _REACH)
            inputs = {f"window_{d}": window(words.sentence_of[read], d) for d in self._distances}
            inputs["spellings"] = rows.take(words.spelling_of[read], axis=0)
            for whole, part in zip((logits, context), self._session.run(None, inputs), strict=True):
                whole[start : start + _BLOCK_WORDS] = part[before : before + _BLOCK_WORDS]
        return Analysis.from_network(words, logits, context)


@cache
def shipped_tagger() -> Tagger:
    vocabulary = load_vocabulary(ENGLISH_FOLDER / VOCABULARY)
    return Tagger(ENGLISH_FOLDER / TAGGER, partial(piece_rows, vocabulary))
