"""The order of a collection's leading phrases."""

import numpy as np

from keystrata.arrays import Bools, Floats
from keystrata.summary.counts import Counts
from keystrata.summary.shortlist import Shortlist

_SEVERAL_WORDS = 1.5  # on average, as "data center" may also be written as one

# Chosen on the validation split of terms_acter, as were the powers in `weighing`.
_SPREAD = 1.3  # above 1, so that a term of many documents leads a rare word of a few
_TOGETHER, _TELLING_DOCUMENTS = 0.8, 8

_LONE_WORD, _SAID_ALREADY = 0.75, 0.5


def leading_scores(shortlist: Shortlist, counts: Counts, listable: Bools) -> Floats:
    if shortlist.is_listed:
        return counts.documents.astype(float)
    if shortlist.statements:
        return _statement_scores(shortlist, counts, listable)
    return _term_scores(shortlist, counts)


def _term_scores(shortlist: Shortlist, counts: Counts) -> Floats:
    # An acronym's own entry keeps only the documents that write it as a common word.
    spread = np.minimum(counts.documents, shortlist.as_candidate)
    scores = shortlist.weights / shortlist.as_candidate * spread**_SPREAD
    # That several words recur together is far more telling than that one does.
    bonus = np.minimum(spread, _TELLING_DOCUMENTS) ** _TOGETHER
    return np.where(shortlist.lengths >= _SEVERAL_WORDS, scores * bonus, scores)


def is_lone_word(shortlist: Shortlist) -> Bools:
    """As "like" or "like it", which are mostly no statements where they were not found as such."""
    return shortlist.lengths - shortlist.sought.odd_end < _SEVERAL_WORDS


def _statement_scores(shortlist: Shortlist, counts: Counts, listable: Bools) -> Floats:
    """By how many documents say it, and how high it stands in them. Rarity is no merit here."""
    own, parts, wholes = shortlist.standings, counts.parts, counts.wholes
    # "Stopped working" is also said by "screen stopped working".
    within = np.bincount(parts, own[wholes], len(own))
    several = np.sqrt(counts.documents * np.minimum(own + within, counts.documents))
    scores = np.where(is_lone_word(shortlist), _LONE_WORD * own, several)
    # "Far too loud" adds little once "too loud" has been listed.
    lesser = np.where(scores[parts] > scores[wholes], wholes, parts)
    scores[lesser[listable[parts] & listable[wholes]]] *= _SAID_ALREADY
    return scores
