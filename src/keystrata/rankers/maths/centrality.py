"""Position-aware degree centrality (Zhang et al. 2023, equations 3 and 4), computed in blocks."""

from collections.abc import Iterator

import numpy as np

from keystrata.arrays import Floats, softmax

_BLOCK_CELLS = 1 << 24


def similarity_blocks(vectors: Floats) -> Iterator[tuple[slice, Floats]]:
    """The matrix of dot products, a band of rows at a time."""
    height = max(1, _BLOCK_CELLS // max(1, len(vectors)))
    for top in range(0, len(vectors), height):
        rows = slice(top, top + height)
        yield rows, vectors[rows] @ vectors.T


def similarity_range(vectors: Floats) -> tuple[float, float]:
    extremes = [(block.min(), block.max()) for _, block in similarity_blocks(vectors)]
    return float(np.min(extremes)), float(np.max(extremes))


def position_weights(count: int) -> Floats:
    return softmax(1 / np.arange(1, count + 1))


def centrality(vectors: Floats, beta: float) -> Floats:
    """Each node's similarity to all nodes, itself included, above θ = β (max - min)."""
    degrees = np.zeros(len(vectors))
    if not len(vectors):
        return degrees
    low, high = similarity_range(vectors)
    for rows, block in similarity_blocks(vectors):
        block -= beta * (high - low)
        degrees[rows] = np.maximum(block, 0, out=block).sum(axis=1, dtype=np.float64)
    return position_weights(len(vectors)) * degrees
