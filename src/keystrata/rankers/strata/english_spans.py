"""The English spans that `strata` scores: noun phrases, their parts, and names with function words.

They are generous, since the network learns which are whole terms. Stored models were trained on
these very rules: a change needs a new version of the candidates.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints, among, ranges, running_total
from keystrata.text import english
from keystrata.text.acronyms import Definitions, find_definitions
from keystrata.text.candidates import Spans
from keystrata.text.languages import ENGLISH
from keystrata.text.lexicon import (
    ALL_CAPITALS,
    BASE_FORM,
    CAPITAL,
    CONTENT,
    FLAGS,
    LENGTH,
    NUMBER,
    OF,
    POSSESSIVE,
    word_records,
)
from keystrata.text.search import run_ends
from keystrata.text.tagger import TAGS, Analysis
from keystrata.text.words import Words

MAX_WORDS, MAX_NAME_WORDS = 5, 8

# A word's role is its tag, unless its spelling overrules the tagger. An EDGE is no word at all.
_ROLES = (*TAGS, "LINK", "DIGITS", "LETTER", "VAGUE", "EDGE")
_LINK, _DIGITS, _LETTER, _VAGUE, _EDGE = range(len(TAGS), len(_ROLES))
_NOUNS = ("NOUN", "PROPN")
_MODIFIERS = ("ADJ", "GERUND", "PARTICIPLE")


def _mask(*names: str) -> Bools:
    return np.array([role in names for role in _ROLES])


def _edge_tables() -> tuple[Bools, Bools]:
    """Whether a word may start or end a phrase, by the roles before, of and after it."""

    def where(before: Bools, word: Bools, after: Bools) -> Bools:
        return before[:, None, None] & word[:, None] & after

    anything, noun, nominal = ~_mask(), _mask(*_NOUNS), _mask(*_NOUNS, "ADJ")
    gerund, vague = _mask("GERUND"), _mask("VAGUE")
    attributive = _mask("DET", "ADJ", "ADP", "LINK", "CCONJ", "PUNCT", "EDGE", "VERB", "GERUND")
    pause = _mask("PUNCT", "CCONJ", "AUX", "EDGE")
    activity = where(_mask("EDGE", "CCONJ", "LINK"), gerund, _mask("CCONJ", "AUX"))  # "Cycling is"
    activity |= where(_mask("CCONJ", "LINK", "ADP", "PUNCT", "EDGE"), gerund, pause)
    may_start = (
        where(anything, nominal, anything)
        | where(anything, vague, noun | _mask("GERUND"))  # "night shift"
        | where(attributive, _mask("PARTICIPLE"), nominal)  # "a distributed system"
        | where(_mask("DET", "ADJ"), gerund, nominal)  # "a boosting algorithm"
        | where(_mask("PUNCT", "CCONJ", "LINK"), gerund, noun)  # ", drinking water"
        | where(attributive, _mask("ADV"), _mask(*_MODIFIERS))  # "partially observable"
        | where(attributive, _mask("DIGITS"), _mask("PROPN"))  # "the 2012 Olympics"
        | activity
    )
    may_end = (
        where(anything, noun, anything)
        | where(noun, vague, anything)  # "business day"
        | where(nominal, gerund, pause)  # "data mining."
        | where(_mask("PROPN"), _mask("DIGITS"), anything)  # "Windows 11"
        | where(_mask("NOUN"), _mask("DIGITS"), ~(nominal | vague))  # "version 3"
        | where(noun, _mask("LETTER"), anything)  # "plan A"
        | activity
    )
    return may_start, may_end


_MAY_START, _MAY_END = _edge_tables()
_MAY_BE_INSIDE = _mask(*_NOUNS, *_MODIFIERS, "ADV", "LINK", "DIGITS", "LETTER", "VAGUE")
_NOMINAL, _NOUN = _mask(*_NOUNS, "ADJ"), _mask(*_NOUNS)
_NEEDS_CONTENT = _mask(*_NOUNS, *_MODIFIERS, "ADV")
_FOLLOWS_A_SUBJECT = _mask("VERB", "AUX", "ADV", "PRON", "PARTICIPLE", "GERUND", "ADJ")


class Candidates(NamedTuple):
    spans: Spans
    cut_left: Bools  # for each span: its noun phrase goes on before it
    cut_right: Bools
    definitions: Definitions


@cache
def _base_forms(listed: frozenset[str]) -> Ints:
    return np.sort(word_records(ENGLISH).table(list(listed))[:, BASE_FORM])


def _listed(words: Words, listed: frozenset[str]) -> Bools:
    return among(words.table[:, BASE_FORM], _base_forms(listed)).take(words.spelling_of)


def _roles(analysis: Analysis) -> tuple[Ints, Ints, Ints]:
    """The role of the word before each word, its own, and that of the word after."""
    words, roles = analysis.words, analysis.tags.copy()
    roles[_NEEDS_CONTENT[roles] & ~words.has(CONTENT)] = TAGS.index("X")
    roles[words.has(NUMBER)] = _DIGITS
    roles[words.has(OF | POSSESSIVE)] = _LINK
    roles[_NOUN[roles] & _listed(words, english.VAGUE_NOUNS)] = _VAGUE
    before, after = np.roll(roles, 1), np.roll(roles, -1)
    before[words.sentence_bounds[:-1]] = _EDGE
    after[words.sentence_bounds[1:] - 1] = _EDGE

    # "A" and "I" are letters after a noun, unless they read as an article or a subject.
    single = (words.table[:, LENGTH] == 1) & (
        words.table[:, FLAGS] & (ALL_CAPITALS | CONTENT) == ALL_CAPITALS
    )
    places = single.take(words.spelling_of).nonzero()[0]
    in_name = words.has(CAPITAL)[places - 1] & (before[places - 1] == TAGS.index("PROPN"))
    is_subject = (roles[places] == TAGS.index("PRON")) & _FOLLOWS_A_SUBJECT[after[places]]
    letters = places[_NOUN[before[places]] & (in_name | ~is_subject)]
    roles[letters] = after[letters - 1] = _LETTER
    return before, roles, after


def _spans_within(starts: Ints, limits: Ints, may_end: Bools, longest: int) -> Spans:
    """From each start to every word that may end a span, short of the limit beside it."""
    lasts, owners = ranges(starts, np.minimum(limits, starts + longest))
    ends = may_end[lasts].nonzero()[0]
    return Spans(starts[owners[ends]], lasts[ends] + 1)


def _linked_names(words: Words, roles: Ints) -> Spans:
    """Whole runs of capitalised words joined by function words, as in "Bank of the West"."""
    capital = (words.flags & (CAPITAL | CONTENT)) == CAPITAL | CONTENT
    openers = words.sentence_bounds[:-1]
    capital[openers] &= _NOMINAL[roles[openers]]
    link = _listed(words, english.NAME_LINKS)
    opens, closes = capital & ~np.roll(capital, 1), capital & ~np.roll(capital, -1)
    opens[openers], closes[openers - 1] = capital[openers], capital[openers - 1]
    starts, closes = opens.nonzero()[0], closes & _NOMINAL[roles]
    spans = _spans_within(starts, run_ends(words, capital | link)[starts], closes, MAX_NAME_WORDS)
    links = running_total(link)
    is_linked = links[spans.stops] > links[spans.starts]
    return spans.where(is_linked | (spans.stops - spans.starts > MAX_WORDS))


def find_candidates(analysis: Analysis, given: Spans | None = None) -> Candidates:
    words = analysis.words
    before, roles, after = _roles(analysis)
    definitions, spans = find_definitions(words), given
    if spans is None:
        window = (before * len(_ROLES) + roles) * len(_ROLES) + after
        starts = _MAY_START.take(window).nonzero()[0]
        limits = run_ends(words, _MAY_BE_INSIDE[roles])[starts]
        noun_phrases = _spans_within(starts, limits, _MAY_END.take(window), MAX_WORDS)
        spans = Spans.union(noun_phrases, _linked_names(words, roles), definitions.long_forms)
    cut_left, cut_right = _NOMINAL[before[spans.starts]], _NOUN[after[spans.stops - 1]]
    return Candidates(spans, cut_left, cut_right, definitions)
