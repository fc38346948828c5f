"""UKERank (Liang, Wu, Li and Li 2021), as its released code computes it."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import Floats
from keystrata.encoders import Encoding
from keystrata.errors import check_range
from keystrata.rankers.base import Ranking
from keystrata.rankers.encoded import EncodedRanker
from keystrata.rankers.maths.centrality import position_weights, similarity_blocks, similarity_range
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

_TINY = 1e-10


@dataclass(frozen=True, kw_only=True)
class UKERank(EncodedRanker):
    """Position weight × closeness to the document × boundary-aware centrality.

    Of two linked phrases, the one further from the text's start or end gains only
    ``inner_weight`` (λ) of the link. ``alpha`` scales distances from the end.
    """

    name = "ukerank"
    _summary = "joins similarity to the document with boundary-aware centrality (Liang et al. 2021)"

    beta: float = 0.1
    alpha: float = 1.2
    inner_weight: float = 0.9

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("alpha", self.alpha, 0)
        check_range("inner_weight", self.inner_weight, 0, 1)

    def _rank(self, words: Words, spans: Spans, encoding: Encoding) -> Ranking:
        phrases = self._pooled(encoding, spans)
        distances = np.abs(phrases - encoding.document_vector).sum(axis=1)
        degrees = self._boundary_centrality(self._comparable(phrases))
        scores = position_weights(len(phrases)) * degrees / np.maximum(distances, _TINY)
        return Ranking(words, spans, scores)

    def _boundary_centrality(self, vectors: Floats) -> Floats:
        low, high = similarity_range(vectors)
        low = min(low, 1.0)  # the released code leaves one cell of its matrix at 1
        nodes = np.arange(len(vectors))
        distances = np.minimum(nodes, self.alpha * (len(nodes) - nodes))
        places = np.lexsort((-nodes, distances)).argsort()  # a tie favours the later node

        degrees = np.full(len(nodes), _TINY)
        for rows, block in similarity_blocks(vectors):
            edges = np.maximum(block - (low + self.beta * (high - low)), 0)
            outer = edges.sum(axis=1, where=places[rows, None] < places, dtype=np.float64)
            inner = edges.sum(axis=1, where=places[rows, None] > places, dtype=np.float64)
            degrees[rows] += outer + self.inner_weight * inner
        return degrees
