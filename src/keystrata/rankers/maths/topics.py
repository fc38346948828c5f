"""Topics, and the closeness of phrases, as TopicRank and MultipartiteRank define them."""

from typing import Any

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.rankers.maths.occurrences import Phrases
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

# Clustering and closeness both compare every pair of phrases.
MAX_CHARACTERS = 200_000
_CUT = 0.74
_BLOCK_ROWS = 512


def membership(groups: Ints) -> Any:
    """A sparse matrix with a row for each group and a column for each member."""
    from scipy.sparse import csr_array

    return csr_array((np.ones(len(groups), np.float32), (groups, np.arange(len(groups)))))


def stem_overlap(words: Words, spans: Spans, phrases: Phrases) -> Any:
    """The Jaccard similarity of each two phrases' sets of stems, as a sparse matrix."""
    from scipy.sparse import csr_array

    starts, stops = spans.starts[phrases.firsts], spans.stops[phrases.firsts]
    rows, offsets = (np.arange((stops - starts).max()) < (stops - starts)[:, None]).nonzero()
    stems = np.unique(words.stems[starts[rows] + offsets], return_inverse=True)[1]
    holds = csr_array((np.ones(len(rows)), (rows, stems)))
    holds.data[:] = 1
    shared, sizes = (holds @ holds.T).tocoo(), np.diff(holds.indptr)
    shared.data /= sizes[shared.row] + sizes[shared.col] - shared.data
    return shared


def cluster(overlap: Any) -> Ints:
    """Each phrase's topic, by average linkage."""
    from scipy.cluster.hierarchy import fcluster, linkage

    count = overlap.shape[0]
    if count == 1:
        return np.zeros(1, np.int64)
    upper = overlap.row < overlap.col
    row, column = overlap.row[upper].astype(np.int64), overlap.col[upper]
    distances = np.ones(count * (count - 1) // 2)
    distances[count * row - row * (row + 1) // 2 + column - row - 1] -= overlap.data[upper]
    topics: Ints = fcluster(linkage(distances, "average"), _CUT, "distance") - 1
    return topics


def closeness(spans: Spans, groups: Ints) -> Floats:
    """For each two groups of occurrences, the sum of 1 / gap over their pairs."""
    members = membership(groups)
    starts, lasts = spans.starts.astype(np.float32), spans.stops.astype(np.float32) - 1
    total = np.zeros((members.shape[0],) * 2, np.float32)
    for top in range(0, len(starts), _BLOCK_ROWS):
        block = slice(top, top + _BLOCK_ROWS)
        gaps = np.maximum(starts[:, None] - lasts[block], starts[block] - lasts[:, None])
        present, local = np.unique(groups[block], return_inverse=True)
        total[present] += membership(local) @ (members @ (1 / np.maximum(gaps, 1))).T
    np.fill_diagonal(total, 0)
    return total
