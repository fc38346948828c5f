"""Putting a whole term ahead of its parts, and a long form beside its acronym."""

import numpy as np

from keystrata.arrays import Floats, ranges
from keystrata.rankers.strata.inputs import Description

_SURE = 0.5  # the chance of being a whole term, from which a phrase speaks for its parts
_JUST_AHEAD = 1e-6
_LONG_FORM_SHARE = 0.9  # of its acronym's score


def lifted(described: Description, scores: Floats, wholeness: Floats) -> Floats:
    """A whole term passes each part that never occurs outside it, which selection then drops."""
    phrases, spans = described.phrases, described.spans
    scores, wholeness = scores.copy(), wholeness.copy()
    shorts, longs = described.acronyms
    np.maximum.at(scores, longs, _LONG_FORM_SHARE * scores[shorts])
    wholeness[longs] = 1

    starts, stops = phrases.firsts
    terms = ((wholeness > _SURE) & (stops - starts > 1)).nonzero()[0]
    inner, owners = ranges(
        spans.starts.searchsorted(starts[terms]), spans.starts.searchsorted(stops[terms])
    )
    parts, wholes = described.phrase_of[inner], terms[owners]
    only_inside = (spans.stops[inner] <= stops[wholes]) & (
        phrases.counts[parts] <= phrases.counts[wholes]
    )
    passed = only_inside & (wholeness[parts] < wholeness[wholes])
    ahead = scores[parts[passed]] + _JUST_AHEAD * (1 - scores[parts[passed]])
    np.maximum.at(scores, wholes[passed], ahead)
    return scores
