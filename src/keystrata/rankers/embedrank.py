"""EmbedRank and EmbedRank++ (Bennani-Smires et al. 2018)."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from keystrata.arrays import Floats, unit_rows
from keystrata.encoders import ONNX_MINILM, EncoderChoice, load_encoder
from keystrata.encoders.windowed import embed
from keystrata.errors import check_range
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.occurrences import group_phrases, phrase_words
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT
from keystrata.text.tagger import NOMINAL, Analysis

_MOST_PICKS = 200  # later phrases keep the order that they then have, so the time stays linear


def _standardised(values: Floats) -> Floats:
    """The original first divides by the maximum, which standardising undoes."""
    scaled: Floats = 0.5 + (values - values.mean()) / max(float(values.std()), 1e-9)
    return scaled


def marginal_relevance_order(vectors: Floats, relevance: Floats, beta: float) -> list[int]:
    gain, redundancy = beta * _standardised(relevance), np.full(len(vectors), -np.inf)
    order = [int(relevance.argmax())]
    while len(order) < len(vectors):
        others = np.arange(len(vectors)) != order[-1]
        likeness = _standardised((vectors @ vectors[order[-1]])[others])
        redundancy[others] = np.maximum(redundancy[others], likeness)
        gain[order[-1]], redundancy[order[-1]] = -np.inf, 0
        merit = gain - (1 - beta) * redundancy
        if len(order) == _MOST_PICKS:
            return [*order, *(-merit).argsort(kind="stable")[: -len(order)].tolist()]
        order.append(int(merit.argmax()))
    return order


@dataclass(frozen=True, kw_only=True)
class EmbedRank(ChunkedRanker):
    """The cosine between a phrase and the document's nouns and adjectives.

    Args:
        encoder: A sentence encoder, in place of the original's Sent2Vec.
        beta: Below 1, phrases are picked by maximal marginal relevance, and score 1 / rank.
            At 0.5 this is EmbedRank++.
    """

    name = "embedrank"
    _summary = "similarity to the document (Bennani-Smires et al. 2018); an adaptation to MiniLM"
    _needs = "a 23 MB download"

    encoder: EncoderChoice = ONNX_MINILM
    beta: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("beta", self.beta, 0, 1)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        encoder = load_encoder(self.encoder, threads)

        def rank(analysis: Analysis, spans: Spans) -> Ranking:
            words = analysis.words
            phrases = group_phrases(words, spans)
            kept = NOMINAL[analysis.tags] & words.has(CONTENT)
            document = list(compress(words.forms, kept)) or words.forms
            vectors = unit_rows(embed(encoder, [document, *phrase_words(words, spans, phrases)]))
            scores = vectors[1:] @ vectors[0]
            if self.beta < 1:
                scores = 1 / (
                    1 + np.argsort(marginal_relevance_order(vectors[1:], scores, self.beta))
                )
            return Ranking(words, spans, scores[phrases.of_span])

        return rank
