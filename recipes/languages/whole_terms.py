"""What keyphrase labels say of where a term begins and ends."""

import numpy as np

from keystrata.arrays import Bools, Floats
from keystrata.rankers.strata.inputs import Description


def term_targets(described: Description, is_gold: Bools) -> Floats:
    """For each phrase of one document: whether it is a whole term, or not a number if unknown.

    A keyphrase is one. A phrase is not if it overlaps a keyphrase wherever it occurs.
    """
    gold_words = described.spans.where(is_gold[described.phrase_of])
    covered = np.append(0, gold_words.cover(described.spans.stops.max()).cumsum())
    overlaps = covered[described.spans.stops] > covered[described.spans.starts]
    always = np.bincount(described.phrase_of, overlaps) == described.phrases.counts
    return np.where(is_gold, 1, np.where(always, 0, np.nan)).astype(np.float32)
