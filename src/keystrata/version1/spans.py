"""The spans that `strata` scores: noun phrases and the parts of them that could stand alone."""

from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.text.boundaries import ngrams
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT, NUMBER, OF, POSSESSIVE
from keystrata.text.tagger import TAGS, Analysis

MAX_WORDS = 5

# A word's role is its tag, unless its spelling overrules the tagger.
_ROLES = (*TAGS, "LINK", "DIGITS", "EDGE")
_LINK, _DIGITS, _EDGE = range(len(TAGS), len(_ROLES))
_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("ADJ", "GERUND", "PARTICIPLE")


def _mask(*names: str) -> Bools:
    return np.array([role in names for role in _ROLES])


def _role_table() -> Ints:
    """Indexed by a word's lexicon flags, then its tag."""
    flags = np.arange(2 * POSSESSIVE)[:, None]
    tags = np.arange(len(TAGS))
    open_class = _mask(*_NOUNS, *_MODIFIERS, "ADV")[tags]
    roles = np.where(open_class & ((flags & CONTENT) == 0), TAGS.index("X"), tags)
    roles = np.where(flags & NUMBER, _DIGITS, roles)
    return np.where(flags & (OF | POSSESSIVE), _LINK, roles).astype(np.int8)


def _edge_tables() -> tuple[Bools, Bools]:
    """Whether a word may start or end a phrase, by the roles before, of and after it."""

    def where(before: Bools, word: Bools, after: Bools) -> Bools:
        return before[:, None, None] & word[:, None] & after

    anything, noun, nominal = ~_mask(), _mask(*_NOUNS), _mask(*_NOUNS, "ADJ")
    gerund = _mask("GERUND")
    attributive = _mask("DET", "ADJ", "ADP", "LINK", "CCONJ", "PUNCT", "EDGE", "VERB", "GERUND")
    may_start = (
        where(anything, nominal, anything)
        | where(attributive, _mask("PARTICIPLE"), nominal)  # "a distributed system"
        | where(_mask("DET", "ADJ"), gerund, nominal)  # "a boosting algorithm"
        | where(attributive, _mask("ADV"), _mask(*_MODIFIERS))  # "partially observable"
    )
    may_end = (
        where(anything, noun, anything)
        | where(nominal, gerund, _mask("PUNCT", "CCONJ", "AUX", "EDGE"))  # "data mining."
        | where(_mask("PROPN"), _mask("DIGITS"), ~nominal)  # "Windows 11"
    )
    return may_start, may_end


_ROLE_OF = _role_table()
_MAY_START, _MAY_END = _edge_tables()
_MAY_BE_INSIDE = _mask(*_NOUNS, *_MODIFIERS, "ADV", "LINK", "DIGITS")
_NOMINAL, _NOUN = _mask(*_NOUNS, "ADJ"), _mask(*_NOUNS)


class Candidates(NamedTuple):
    spans: Spans
    inside: Bools  # for each word: it could be part of a phrase, so the network reads it
    cut_left: Bools  # for each span: its noun phrase goes on before it
    cut_right: Bools


def find_candidates(analysis: Analysis, given: Spans | None = None) -> Candidates:
    words = analysis.words
    count = len(words)
    padded = np.full(count + 2, _EDGE)
    padded[1:-1] = _ROLE_OF[words.flags & (2 * POSSESSIVE - 1), analysis.tags]
    roles, before, after = padded[1:-1], padded[:-2].copy(), padded[2:].copy()
    before[words.sentence_bounds[:-1]] = _EDGE
    after[words.sentence_bounds[1:] - 1] = _EDGE

    inside = _MAY_BE_INSIDE[roles]
    if given is None:
        window = (before * len(_ROLES) + roles) * len(_ROLES) + after
        spans = ngrams(words, _MAY_START.take(window), _MAY_END.take(window), inside, MAX_WORDS)
    else:
        spans, inside = given, inside | given.cover(count)
    return Candidates(spans, inside, _NOMINAL[before[spans.starts]], _NOUN[after[spans.stops - 1]])
