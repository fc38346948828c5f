"""What the methods that rank an encoder's vectors have in common."""

from abc import abstractmethod
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, ClassVar, Literal, Self

import numpy as np

from keystrata.arrays import Floats, Ints, unit_rows
from keystrata.encoders import Encoder, EncoderChoice, Encoding, load_encoder
from keystrata.errors import OptionError, check_choice, check_count, check_range
from keystrata.rankers.base import Ranker, Ranking, Scorer
from keystrata.rankers.centrality import centrality
from keystrata.text.candidates import CandidateFinder, NounPhrases, Spans
from keystrata.text.tagger import shipped_tagger
from keystrata.text.words import Words

PRESETS = ("inspec", "duc2001", "semeval2010")
POOLINGS = ("max", "mean")
SIMILARITIES = ("dot", "cosine")


@dataclass(frozen=True, kw_only=True)
class EncodedRanker(Ranker):
    extra = "torch"
    _preset_options: ClassVar[dict[str, dict[str, Any]]] = {}

    encoder: EncoderChoice = "google-bert/bert-base-uncased"
    candidates: CandidateFinder = field(default_factory=NounPhrases)
    beta: float = 0.2
    pooling: Literal["max", "mean"] = "max"
    similarity: Literal["dot", "cosine"] = "dot"
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        check_range("beta", self.beta, 0, 1)
        check_choice("pooling", self.pooling, POOLINGS)
        check_choice("similarity", self.similarity, SIMILARITIES)
        check_count("max_tokens", self.max_tokens)
        if not isinstance(self.candidates, CandidateFinder):
            raise OptionError("candidates must be NounPhrases(), MaxSpan() or Dictionary(phrases)")

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        """The paper's settings for one of its data sets; ``options`` overrule them."""
        check_choice("preset", name, PRESETS)
        return cls(**{"max_tokens": 510, **cls._preset_options.get(name, {}), **options})

    @abstractmethod
    def _rank(self, words: Words, spans: Spans, encoding: Encoding) -> Ranking:
        """Score candidates, of which there is at least one."""

    def _scorer(self, threads: int | None) -> Scorer:
        encoder, tagger = load_encoder(self.encoder, threads), shipped_tagger()

        def score(words: Words) -> Ranking:
            spans = self.candidates.find(tagger.analyse(words))
            if len(spans.starts):
                encoding = self._encode(encoder, words)
                spans = spans.where(spans.stops <= len(encoding.word_vectors))
                if len(spans.starts):
                    return self._rank(words, spans, encoding)
            return Ranking(words, spans, np.zeros(0))

        return score

    def _encode(self, encoder: Encoder, words: Words) -> Encoding:
        sentences = [words.forms[start:stop] for start, stop in pairwise(words.sentence_bounds)]
        return encoder.encode(sentences, self.max_tokens)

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
