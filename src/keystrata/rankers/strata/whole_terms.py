"""What a reader expects near the top and labels seldom teach: whole terms, and a text's subject."""

import numpy as np

from keystrata.arrays import Floats, ranges
from keystrata.rankers.strata.inputs import Description
from keystrata.text.lexicon import ACRONYM, CAPITAL
from keystrata.text.words import Words

_SURE = 0.5  # the chance of being a whole term, from which a phrase speaks for its parts
_JUST_AHEAD = 1e-6
_LONG_FORM_SHARE = 0.9  # of its acronym's score
_SUBJECT_MENTIONS, _SUBJECT_RANK, _OPENING_WORDS = 25, 3, 250
_SUBJECT_SHARE = 0.5  # of the mentions of its document's most frequent phrase


def lifted(described: Description, scores: Floats, wholeness: Floats) -> Floats:
    """A whole term passes each part that never occurs outside it, which selection then drops."""
    phrases, spans = described.phrases, described.spans
    scores, wholeness = scores.copy(), wholeness.copy()
    shorts, longs = described.acronyms
    np.maximum.at(scores, longs, _LONG_FORM_SHARE * scores[shorts])
    wholeness[longs] = wholeness[described.known_terms] = 1

    starts, stops = phrases.firsts
    terms = ((wholeness > _SURE) & (stops - starts > 1)).nonzero()[0]
    inner, owners = ranges(
        spans.starts.searchsorted(starts[terms]), spans.starts.searchsorted(stops[terms])
    )
    parts, wholes = described.phrase_of[inner], terms[owners]
    only_inside = (spans.stops[inner] <= stops[wholes]) & (
        phrases.counts[parts] <= phrases.counts[wholes]
    )
    passed = only_inside & (wholeness[parts] <= wholeness[wholes]) & (parts != wholes)
    parts, wholes = parts[passed], wholes[passed]
    # Of two whole terms, one inside the other, the longer comes out ahead.
    lead = _JUST_AHEAD * (stops - starts)[wholes]
    np.maximum.at(scores, wholes, scores[parts] + lead * (1 - scores[parts]))
    return scores


def with_own_subjects(words: Words, described: Description, scores: Floats) -> Floats:
    """The name that a long document opens with and keeps repeating is among its first three.

    Authors' keywords leave out the name of the system or person that their paper is about.
    """
    phrases, scores = described.phrases, scores.copy()
    places = phrases.firsts.starts - words.document_bounds[phrases.documents]
    frequent = ((phrases.counts >= _SUBJECT_MENTIONS) & (places < _OPENING_WORDS)).nonzero()[0]
    if not len(frequent):
        return scores
    last_words = described.spans.stops - 1
    as_name = np.bincount(described.phrase_of, (words.flags[last_words] & (CAPITAL | ACRONYM)) > 0)
    names = frequent[as_name[frequent] >= 0.9 * phrases.counts[frequent]]
    for document in np.unique(phrases.documents[names]):
        own, own_names = phrases.documents == document, names[phrases.documents[names] == document]
        name = max(
            own_names,
            key=lambda n: (phrases.counts[n], -phrases.firsts.starts[n], phrases.firsts.stops[n]),
        )
        if phrases.counts[name] >= _SUBJECT_SHARE * phrases.counts[own].max():
            to_pass = np.sort(scores[own])[-_SUBJECT_RANK:][0]
            scores[name] = max(scores[name], to_pass + _JUST_AHEAD * (1 - to_pass))
    return scores
