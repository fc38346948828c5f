"""What the methods that rank an encoder's vectors have in common."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from keystrata.arrays import Floats, Ints, unit_rows
from keystrata.encoders import (
    ENGLISH_BERT,
    RUNTIMES,
    Encoder,
    EncoderChoice,
    Encoding,
    Runtime,
    load_encoder,
)
from keystrata.errors import OptionError, check_choice, check_count, check_range
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.centrality import centrality
from keystrata.text.candidates import Spans
from keystrata.text.tagger import Analysis
from keystrata.text.words import Words

PRESETS = ("inspec", "duc2001", "semeval2010")
POOLINGS = ("max", "mean")
SIMILARITIES = ("dot", "cosine")


@dataclass(frozen=True, kw_only=True)
class EncodedRanker(ChunkedRanker):
    _needs = "keystrata[torch]"
    _max_characters = 1_000_000  # centrality compares every pair of occurrences
    _preset_options: ClassVar[dict[str, dict[str, Any]]] = {}

    encoder: EncoderChoice = ENGLISH_BERT
    runtime: Runtime = "auto"
    beta: float = 0.2
    pooling: Literal["max", "mean"] = "max"
    similarity: Literal["dot", "cosine"] = "dot"
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("beta", self.beta, 0, 1)
        check_choice("pooling", self.pooling, POOLINGS)
        check_choice("similarity", self.similarity, SIMILARITIES)
        check_count("max_tokens", self.max_tokens)
        check_choice("runtime", self.runtime, RUNTIMES)

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        """The paper's settings for one of its data sets; ``options`` overrule them."""
        check_choice("preset", name, PRESETS)
        return cls(**{"max_tokens": 510, **cls._preset_options.get(name, {}), **options})

    @abstractmethod
    def _rank(self, words: Words, spans: Spans, encoding: Encoding) -> Ranking:
        """Score candidates, of which there is at least one."""

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        encoder = self._load_encoder(threads)

        def rank(analysis: Analysis, spans: Spans) -> Ranking:
            words = analysis.words
            encoding = self._encode(encoder, words)
            spans = spans.where(spans.stops <= len(encoding.word_vectors))
            return self._rank(words, spans, encoding) if len(spans.starts) else Ranking.empty(words)

        return rank

    def _check_language(self, code: str) -> None:
        if code != "en" and self.encoder == ENGLISH_BERT:
            raise OptionError(
                f"{self.name}'s default encoder reads only English; give a multilingual one, "
                "such as --encoder google-bert/bert-base-multilingual-cased"
            )

    def _load_encoder(self, threads: int | None) -> Encoder:
        return load_encoder(self.encoder, threads, self.runtime)

    def _encode(self, encoder: Encoder, words: Words) -> Encoding:
        return encoder.encode(words.sentences(), self.max_tokens)

    def _pooled(self, encoding: Encoding, spans: Spans) -> Floats:
        return _pool(encoding.word_vectors, spans.starts, spans.stops, self.pooling)

    def _comparable(self, vectors: Floats) -> Floats:
        return unit_rows(vectors) if self.similarity == "cosine" else vectors

    def _phrase_centrality(self, encoding: Encoding, spans: Spans) -> Floats:
        return centrality(self._comparable(self._pooled(encoding, spans)), self.beta)

    def _sentence_centrality(self, encoding: Encoding, words: Words) -> Floats:
        """One score for each sentence that the encoder reached."""
        bounds = np.unique(np.minimum(words.sentence_bounds, len(encoding.word_vectors)))
        sentences = _pool(encoding.word_vectors, bounds[:-1], bounds[1:], "mean")
        return centrality(self._comparable(sentences), self.beta)


def _pool(vectors: Floats, starts: Ints, stops: Ints, pooling: str) -> Floats:
    reduce = np.max if pooling == "max" else np.mean
    pooled = np.empty((len(starts), vectors.shape[1]), np.float32)
    for row, (start, stop) in enumerate(zip(starts, stops, strict=True)):
        pooled[row] = reduce(vectors[start:stop], axis=0)
    return pooled
