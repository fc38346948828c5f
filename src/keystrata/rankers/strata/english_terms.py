"""English phrases that are whole terms on evidence that the labels are too few to teach."""

import re

import numpy as np

from keystrata.arrays import Bools, Ints, span_sums
from keystrata.text.lexicon import CAPITAL, CONTENT, NUMBER, STOP
from keystrata.text.spans import Spans
from keystrata.text.tagger import Analysis, tag_mask
from keystrata.text.words import Words

_LEAST_LISTING, _LISTED_SHARE, _COHESION = 2, 0.05, 0.08
_NOUN = tag_mask("NOUN", "PROPN")
_CAPITALISED = r"[A-Z]\S*(?: [A-Z]\S*)*"
# A span, and after the bar the word that follows it: "Office of Trade and Industry | said".
_LINKED_NAME = re.compile(
    rf"{_CAPITALISED} (?:of|for) "
    rf"(?:(?:the )?{_CAPITALISED} \||{_CAPITALISED} and {_CAPITALISED} \|(?! (?:of|for)$))"
)


def known_terms(analysis: Analysis, spans: Spans, corpus: Ints, word_holding: Ints) -> Ints:
    """Which of the spans are terms.

    ``corpus`` has each span's corpus counts, and ``word_holding`` the number of documents that hold
    each spelling alone.
    """
    words = analysis.words
    is_term = _is_compound(analysis, spans)
    linked = (span_sums(words.has(STOP), *spans) > 0).nonzero()[0]
    own = spans.where(linked)
    is_term[linked] = _is_name(words, own) | _is_set_phrase(
        words, own, corpus[:, linked], word_holding
    )
    return is_term.nonzero()[0]


def _is_compound(analysis: Analysis, spans: Spans) -> Bools:
    """Two nouns with no other beside them, as in "luggage tag" and "grade 2 sprain"."""
    words, (starts, stops) = analysis.words, spans
    noun = _NOUN[analysis.tags] & words.has(CONTENT)
    joins = np.zeros(len(words) + 1, bool)  # a noun that follows a noun of its sentence
    joins[1:-1] = noun[1:] & noun[:-1]
    joins[words.sentence_bounds] = False
    compound: Bools = (stops - starts == 2) & joins[stops - 1] & ~joins[starts] & ~joins[stops]
    middle = (stops - starts == 3) & noun[starts] & noun[stops - 1] & ~joins[starts] & ~joins[stops]
    for index in (middle & words.has(NUMBER)[(starts + stops) // 2]).nonzero()[0].tolist():
        compound[index] = not words.forms[stops[index] - 1].endswith("s")  # or the number counts it
    return compound


def _is_set_phrase(words: Words, spans: Spans, corpus: Ints, word_holding: Ints) -> Bools:
    """The corpus lists it, or often has it around its rarer end, as with "freedom of speech"."""
    holding, listing = corpus[::2].sum(axis=0), corpus[1::2].sum(axis=0)
    rarer_end = word_holding[words.spelling_of[[spans.starts, spans.stops - 1]]].min(axis=0)
    is_listed = (listing >= _LEAST_LISTING) & (listing >= _LISTED_SHARE * holding)
    known: Bools = is_listed | ((holding > 0) & (holding >= _COHESION * rarer_end))
    return known


def _is_name(words: Words, spans: Spans) -> Bools:
    """Capitals around "of" or "for". They say nothing in a heading, or at a sentence's start."""
    lower_case = (words.flags & (CONTENT | CAPITAL)) == CONTENT
    sentences = words.sentence_of[spans.starts]
    first, end = words.sentence_bounds[sentences], words.sentence_bounds[sentences + 1]
    is_name: Bools = (spans.starts > first) & (span_sums(lower_case, first, end) > 0)
    is_name &= span_sums(lower_case, *spans) == 0
    for index in is_name.nonzero()[0].tolist():
        start, stop = spans.starts.item(index), spans.stops.item(index)
        following = words.forms[stop : min(stop + 1, end.item(index))]
        shown = " ".join([*words.forms[start:stop], "|", *following])
        is_name[index] = _LINKED_NAME.match(shown) is not None
    return is_name
