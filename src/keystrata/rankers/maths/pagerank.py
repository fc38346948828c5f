"""PageRank, and the graph of co-occurring words that three methods run it on."""

from typing import Any

import numpy as np

from keystrata.arrays import Floats, group, span_sums
from keystrata.rankers.base import Ranking
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT
from keystrata.text.tagger import NOMINAL, Analysis

DAMPING = 0.85
_TOLERANCE = 1e-6
_MOST_ROUNDS = 100


def pagerank(incoming: Any, teleport: Floats | None = None) -> Floats:
    """``incoming[i, j]``, dense or sparse, weighs the edge from j to i."""
    count = incoming.shape[0]
    teleport = np.full(count, 1 / count) if teleport is None else teleport / teleport.sum()
    outgoing = np.asarray(incoming.sum(axis=0), np.float64)
    shares = np.divide(DAMPING, outgoing, out=np.zeros(count), where=outgoing > 0)
    scores = teleport
    for _ in range(_MOST_ROUNDS):
        followed = incoming @ (scores * shares).astype(incoming.dtype)
        # What follows no edge teleports, the mass of nodes without edges included.
        previous, scores = scores, followed + (1 - followed.sum()) * teleport
        if np.abs(scores - previous).sum() < _TOLERANCE:
            break
    return scores


def rank_by_word_graph(
    analysis: Analysis, spans: Spans, window: int, *, weighted: bool, by_position: bool = False
) -> Ranking:
    """A phrase scores the sum of its words' PageRank values."""
    from scipy.sparse import csr_array  # slow to import

    words = analysis.words
    places = (NOMINAL[analysis.tags] & words.has(CONTENT)).nonzero()[0]
    values = np.zeros(len(words))
    if len(places):
        nodes, _, bounds = group(words.stems[places])
        following = np.arange(len(places))[:, None] + np.arange(1, min(window, len(places)))
        near = places.take(following, mode="clip") - places[:, None] < window
        near &= (following < len(places)) & (nodes.take(following, mode="clip") != nodes[:, None])
        one, other = nodes[near.nonzero()[0]], nodes[following[near]]
        ends = np.concatenate((one, other)), np.concatenate((other, one))
        graph = csr_array((np.ones(2 * len(one)), ends), shape=(len(bounds) - 1,) * 2)
        if not weighted:
            graph.data[:] = 1
        teleport = np.bincount(nodes, 1 / (places + 1)).astype(float) if by_position else None
        values[places] = pagerank(graph, teleport)[nodes]
    # Rounded, so that running totals do not break ties at random.
    return Ranking(words, spans, span_sums(values, *spans).round(10))
