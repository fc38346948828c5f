"""The spans that might be keyphrases, from how likely each word's tags are."""

from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Floats, ranges, span_sums
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CAPITAL, CONTENT, LENGTH, NUMBER, OF, STOP
from keystrata.text.search import run_ends
from keystrata.text.tagger import Analysis, tag_mask
from keystrata.text.words import Words

# The tags that play each role in or beside a phrase.
ROLES = {
    "noun": ("NOUN",),
    "name": ("PROPN", "X"),
    "adjective": ("ADJ",),
    "verb": ("VERB", "AUX"),
    "preposition": ("ADP",),
    "article": ("DET",),
    "conjunction": ("CCONJ",),
    "mark": ("PUNCT", "SYM"),
}
_IN_ROLE = np.array([tag_mask(*tags) for tags in ROLES.values()])
NOUN, NAME, ADJECTIVE, VERB, PREPOSITION, ARTICLE, CONJUNCTION, MARK = range(len(ROLES))
NOMINAL_ROLES = slice(NOUN, ADJECTIVE + 1)

_LIKELY, _SURE = 0.25, 0.9
_VERB_AS_NOUN = 0.6  # chosen with `benchmarks.languages.accuracy --split validation`
_MOST_WORDS, _MOST_CONTENT_WORDS = 6, 4
# These put a word such as "in" after its noun. Only the one that means "of" joins a term.
_POSTPOSITIONAL = ("fi", "hi", "hu", "ja", "ko", "tr", "zh")


class Candidates(NamedTuple):
    spans: Spans
    roles: Floats  # a row for each role, with each word's probability of playing it
    nominal: Bools  # for each word: it is likely to be a noun, a name or an adjective


def role_probabilities(logits: Floats) -> Floats:
    powers = np.exp(np.ascontiguousarray(logits.T).clip(-60, 60))
    shares: Floats = np.array([powers[tags].sum(axis=0) for tags in _IN_ROLE]) / powers.sum(axis=0)
    return shares


def _allow_for_verbal_nouns(words: Words, roles: Floats) -> None:
    """A longer Chinese verb is a noun too, unchanged. After a noun, and with no object to follow,
    it often closes a term."""
    after_noun = np.roll(roles[NOUN] + roles[NAME] > 0.5, 1)
    after_noun[words.sentence_bounds[:-1]] = False
    is_of = np.array([spelling == "的" for spelling in words.spellings], bool)[words.spelling_of]
    before_pause = np.roll(is_of | (roles[MARK] + roles[CONJUNCTION] > 0.5), -1)
    before_pause[words.sentence_bounds[1:] - 1] = True
    may_be_noun = after_noun & before_pause & (words.column(LENGTH) > 1) & words.has(CONTENT)
    moved = _VERB_AS_NOUN * roles[VERB] * may_be_noun
    roles[VERB] -= moved
    roles[NOUN] += moved


def find_candidates(analysis: Analysis, given: Spans | None = None) -> Candidates:
    words, language = analysis.words, analysis.words.language
    assert analysis.logits is not None
    roles = role_probabilities(analysis.logits)
    if language.code == "zh":
        _allow_for_verbal_nouns(words, roles)
    as_noun = roles[NOUN] + roles[NAME]
    # A stop word can be a noun too, as French "or" and "été" are.
    least = np.where(words.has(CONTENT), _LIKELY, np.where(words.has(STOP), _SURE, np.inf))
    noun, nominal = as_noun > least, as_noun + roles[ADJECTIVE] > least
    if given is not None:
        return Candidates(given, roles, nominal)

    link = words.has(OF)
    if language.code not in _POSTPOSITIONAL:
        link |= (roles[PREPOSITION] > 0.5) & words.has(STOP)
        after_link = np.append(False, link[:-1]) | (not language.adjectives_follow)
        link |= (roles[ARTICLE] > 0.5) & words.has(STOP) & after_link
    numbers_a_name = words.has(NUMBER) & np.append(False, (noun & words.has(CAPITAL))[:-1])
    may_end = (nominal if language.adjectives_follow else noun) | numbers_a_name

    firsts = nominal.nonzero()[0]
    reach = np.minimum(
        run_ends(words, nominal | link | numbers_a_name)[firsts], firsts + _MOST_WORDS
    )
    lasts, owners = ranges(firsts, reach)
    spans = Spans(firsts[owners], lasts + 1).where(may_end[lasts])

    opens_link = ~nominal & link & np.append(False, ~link[:-1] | nominal[:-1])
    nouns, content, links = (span_sums(kind, *spans) for kind in (noun, nominal, opens_link))
    sound = (nouns > 0) & (content <= _MOST_CONTENT_WORDS) & (links < 2)
    return Candidates(spans.where(sound), roles, nominal)


def well_formed(words: Words, roles: Floats, spans: Spans) -> Floats:
    """The chance that each span holds a noun, and that neither edge is a verb or the like."""
    as_noun, firsts, lasts = roles[NOUN] + roles[NAME], spans.starts, spans.stops - 1
    as_edge = np.maximum(as_noun + roles[ADJECTIVE], words.has(NUMBER))
    noun = np.max([as_noun[at] for at in (firsts, np.minimum(firsts + 1, lasts), lasts)], axis=0)
    chances: Floats = np.minimum(noun, np.minimum(as_edge[firsts], as_edge[lasts]))
    return chances
