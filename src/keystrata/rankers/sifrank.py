"""SIFRank and SIFRank+ (Sun et al. 2020)."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import Floats, group, softmax, span_sums, unit_rows
from keystrata.encoders import ONNX_MINILM, EncoderChoice, load_encoder
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.counts import BACKGROUND_FOLDER, Counts
from keystrata.rankers.maths.occurrences import Phrases, group_phrases
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT
from keystrata.text.tagger import Analysis, tag_mask
from keystrata.text.words import Words

WORD_COUNTS = BACKGROUND_FOLDER / "words.safetensors"  # each word of the corpus is a "document"
_SMOOTHING = 2.7e-4
_POSITION_OFFSET = 3.4
_POOLED = tag_mask("NOUN", "PROPN", "ADJ", "GERUND")


def _word_weights(words: Words, counts: Counts) -> Floats:
    """a / (a + f). A content word that the table lacks weighs as much as the rarest that it has."""
    found = counts.lookup(words.stems)
    weights = _SMOOTHING / (_SMOOTHING + found / counts.documents)
    rarest = weights[found > 0].max() if (found[words.has(CONTENT)] > 0).any() else 1.0
    return np.where(found > 0, weights, rarest * words.has(CONTENT))


def _aligned(words: Words, vectors: Floats) -> Floats:
    """Each word takes the mean vector of its stem over the document."""
    stems, order, bounds = group(words.stems)
    means: Floats = np.add.reduceat(vectors[order], bounds[:-1]) / np.diff(bounds)[:, None]
    return means.astype(np.float32)[stems]


@dataclass(frozen=True, kw_only=True)
class SIFRank(ChunkedRanker):
    """The cosine of a phrase to its document, both as frequency-weighted sums of word vectors.

    Args:
        encoder: Gives the word vectors, in place of the original's ELMo.
    """

    name = "sifrank"
    _summary = "frequency-weighted word vectors (Sun et al. 2020); an adaptation to MiniLM"
    _needs = "a 23 MB download"

    encoder: EncoderChoice = ONNX_MINILM

    def _position_weights(self, phrases: Phrases) -> Floats:
        return np.ones(len(phrases.firsts))

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        encoder, counts = load_encoder(self.encoder, threads), Counts.read(WORD_COUNTS)

        def rank(analysis: Analysis, spans: Spans) -> Ranking:
            words = analysis.words
            vectors = _aligned(words, encoder.encode(words.sentences(), None).word_vectors)
            vectors *= _word_weights(words, counts)[:, None]
            document = unit_rows(vectors[_POOLED[analysis.tags]].sum(axis=0))
            phrases = group_phrases(words, spans)
            # Once aligned, all occurrences of a phrase have one vector.
            sums = span_sums(vectors, spans.starts[phrases.firsts], spans.stops[phrases.firsts])
            scores = (0.5 + 0.5 * unit_rows(sums) @ document) * self._position_weights(phrases)
            return Ranking(words, spans, scores[phrases.of_span])

        return rank


@dataclass(frozen=True, kw_only=True)
class SIFRankPlus(SIFRank):
    """SIFRank with a bonus for phrases that come early, which helps on long documents."""

    name = "sifrank+"
    _summary = "sifrank with a bonus for early phrases; an adaptation to MiniLM"

    def _position_weights(self, phrases: Phrases) -> Floats:
        return len(phrases.firsts) * softmax(1 / (phrases.firsts + 1 + _POSITION_OFFSET))
