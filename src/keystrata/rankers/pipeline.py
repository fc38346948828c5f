"""The pipeline model of Zhang, Liang, Zuo and Lin (2023)."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from keystrata.encoders import Encoding
from keystrata.errors import OptionError, check_count, check_range
from keystrata.rankers.base import Ranking
from keystrata.rankers.encoded import EncodedRanker
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

DEFAULT_SHARE = 0.8


@dataclass(frozen=True, kw_only=True)
class Pipeline(EncodedRanker):
    """Ranks the phrases of the most salient sentences: a count of them, or a share."""

    name = "pipeline"
    _summary = "picks the salient sentences, then ranks their phrases (Zhang et al. 2023)"
    _preset_options: ClassVar[dict[str, dict[str, Any]]] = {
        "inspec": {"sentence_count": 6},
        "duc2001": {"sentence_count": 33},
        "semeval2010": {"sentence_count": 73},
    }

    sentence_count: int | None = None
    sentence_share: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("sentence_count", self.sentence_count)
        if self.sentence_share is not None:
            check_range("sentence_share", self.sentence_share, 0.001, 1)
            if self.sentence_count is not None:
                raise OptionError("give sentence_count or sentence_share, not both")

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        if options.get("sentence_share") is not None:
            options.setdefault("sentence_count", None)
        return super().preset(name, **options)

    def _rank(self, words: Words, spans: Spans, encoding: Encoding) -> Ranking:
        salience = self._sentence_centrality(encoding, words)
        share = self.sentence_share or DEFAULT_SHARE
        count = self.sentence_count or math.ceil(round(share * len(salience), 6))
        salient = np.argsort(-salience, kind="stable")[:count]
        spans = spans.where(np.isin(words.sentence_of[spans.starts], salient))
        return Ranking(
            words, spans, self._phrase_centrality(encoding, spans), sentence_scores=salience
        )
