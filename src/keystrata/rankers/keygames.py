"""KeyGames (Saxena, Mangal and Jain 2020)."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import Floats, unit_rows
from keystrata.encoders import ONNX_MINILM, EncoderChoice, load_encoder
from keystrata.encoders.windowed import embed
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.occurrences import group_phrases, phrase_words
from keystrata.text.candidates import Spans
from keystrata.text.tagger import TAGS, Analysis

_ROUNDS = 50
_TINY = 1e-9


def play(vectors: Floats, confidence: Floats, rounds: int = _ROUNDS) -> Floats:
    """Each phrase's chance of playing "key", summed over rounds of replicator dynamics.

    Similarities are products of unit vectors, so no matrix of all pairs is needed.
    """
    c, others = confidence, max(len(vectors) - 1, 1)
    own_similarity = (vectors * vectors).sum(axis=1)
    x, total = np.full(len(c), 0.5), np.zeros(len(c))
    for _ in range(rounds):
        # What each opponent adds to a payoff: times the similarity, times c_i, and plainly.
        by_similarity = x * c - (1 - x) * (1 - c)
        by_confidence, plain = x * (1 - c) + (1 - x) * c, (1 - x) * (1 - c)
        payoff = (
            vectors @ (by_similarity @ vectors)
            - own_similarity * by_similarity
            + c * (by_confidence.sum() - by_confidence)
            + (plain.sum() - plain)
        ) / others
        payoff = payoff.clip(_TINY, 1 - _TINY)
        x = x * payoff / (x * payoff + (1 - x) * (1 - payoff))
        total += x
    return total


@dataclass(frozen=True, kw_only=True)
class KeyGames(ChunkedRanker):
    """Phrases play "key" or "not" against each other, backed by position and by the title.

    Confidence is halved, which keeps chances between 0 and 1. The original drops single words
    that are not names; here they follow all other phrases.

    Args:
        encoder: A sentence encoder, in place of the original's fastText.
    """

    name = "keygames"
    _summary = "an evolutionary game between phrases (Saxena et al. 2020); an adaptation to MiniLM"
    _needs = "a 23 MB download"

    encoder: EncoderChoice = ONNX_MINILM

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        encoder = load_encoder(self.encoder, threads)

        def rank(analysis: Analysis, spans: Spans) -> Ranking:
            words = analysis.words
            phrases = group_phrases(words, spans)
            vectors = unit_rows(embed(encoder, phrase_words(words, spans, phrases)))
            # The themes are the title's phrases, or those of the first sentence that has any.
            sentences = words.sentence_of[spans.starts]
            themes = vectors[phrases.of_span[sentences == sentences[0]]].sum(axis=0)
            theme = np.maximum(vectors @ themes, 0)
            position = np.bincount(phrases.of_span, 1 / np.arange(1, len(sentences) + 1))
            confidence = (theme / max(theme.max(), _TINY) + position / position.max()) / 2
            scores = play(vectors, confidence)[phrases.of_span]

            single = spans.stops - spans.starts == 1
            common = single & (analysis.tags[spans.starts] != TAGS.index("PROPN"))
            return Ranking(words, spans, scores - _ROUNDS * (common & analysis.tagged))

        return rank
