"""Choosing between a phrase and a part of it that never occurs elsewhere.

Labels favour short terms, but "pompe" and "chaleur" are a poor list for a text on "pompe à
chaleur". So a whole noun phrase takes its part's place, unless the network finds it far worse.
"""

import numpy as np

from keystrata.arrays import Bools, Floats, ranges, span_sums
from keystrata.rankers.strata.inputs import Description
from keystrata.rankers.strata.occurrences import TRAITS
from keystrata.text.lexicon import OF, STOP
from keystrata.text.words import Words

# The least share of its part's score that a whole phrase needs. Chosen with
# `python -m benchmarks.languages.accuracy DATA --split validation`.
_IF_SAID_ONCE, _IF_REPEATED = 0.3, 0.15
_MOST_CONTENT_WORDS = 3
_JUST_AHEAD = 1e-6


def whole_phrases_first(
    words: Words, described: Description, scores: Floats
) -> tuple[Floats, Bools]:
    """The phrases' new scores, and which phrases stay."""
    phrases, spans = described.phrases, described.spans
    (starts, stops), counts = phrases.firsts, phrases.counts
    longer = (stops - starts > 1).nonzero()[0]
    inner, owners = ranges(*(spans.starts.searchsorted(ends[longer]) for ends in (starts, stops)))
    parts, holders = described.phrase_of[inner], longer[owners]
    only_inside = (spans.stops[inner] <= stops[holders]) & (counts[parts] <= counts[holders])
    parts, holders = (side[only_inside & (parts != holders)] for side in (parts, holders))

    # Said once, a noun and what follows "with" or "for" is likelier a clause than a term.
    loose = span_sums(words.has(STOP) & ~words.has(OF), starts, stops) > 0
    is_whole = (
        (phrases.traits[TRAITS.index("whole")] >= 0.5)
        & (span_sums(~words.has(STOP), starts, stops) <= _MOST_CONTENT_WORDS)
        & ((counts > 1) | ~loose)
    )
    least = np.where(counts[holders] > 1, _IF_REPEATED, _IF_SAID_ONCE) * scores[parts]
    passes = is_whole[holders] & (scores[holders] >= least)
    lifted, passed = scores.copy(), scores[parts[passes]]
    np.maximum.at(lifted, holders[passes], passed + _JUST_AHEAD * (1 - passed))

    # One that stays behind its part goes, or else selection would drop the part as a fragment.
    kept = np.ones(len(scores), bool)
    kept[holders[lifted[holders] < lifted[parts]]] = False
    return lifted, kept
