"""The joint model of Zhang, Liang, Zuo and Lin (2023)."""

from dataclasses import dataclass
from typing import Any, ClassVar

from keystrata.encoders import Encoding
from keystrata.errors import check_range
from keystrata.rankers.base import Ranking
from keystrata.rankers.encoded import EncodedRanker
from keystrata.text.candidates import Spans
from keystrata.text.words import Words


@dataclass(frozen=True, kw_only=True)
class Joint(EncodedRanker):
    """An occurrence scores its own centrality plus ``sentence_weight`` (λ) times its sentence's."""

    name = "joint"
    _summary = "ranks phrases together with their sentences (Zhang et al. 2023)"
    _preset_options: ClassVar[dict[str, dict[str, Any]]] = {"semeval2010": {"sentence_weight": 1.0}}

    sentence_weight: float = 0.2

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("sentence_weight", self.sentence_weight, 0)

    def _rank(self, words: Words, spans: Spans, encoding: Encoding) -> Ranking:
        salience = self._sentence_centrality(encoding, words)
        inherited = self.sentence_weight * salience[words.sentence_of[spans.starts]]
        scores = inherited + self._phrase_centrality(encoding, spans)
        return Ranking(words, spans, scores, sentence_scores=salience)
