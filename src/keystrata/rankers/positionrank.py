"""PositionRank (Florescu and Caragea 2017)."""

from dataclasses import dataclass
from functools import partial

from keystrata.errors import check_whole
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.pagerank import rank_by_word_graph
from keystrata.text.candidates import Spans
from keystrata.text.languages import ENGLISH
from keystrata.text.tagger import Analysis


@dataclass(frozen=True, kw_only=True)
class PositionRank(ChunkedRanker):
    """SingleRank that teleports to early words, over noun phrases of up to three words."""

    name = "positionrank"
    _summary = "SingleRank biased to early words (Florescu and Caragea 2017)"
    _english_pattern = "<ADJ>*<NOUN|PROPN>+"

    window: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        check_whole("window", self.window, 2, 100)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return partial(rank_by_word_graph, window=self.window, weighted=True, by_position=True)

    def _usual_candidates(self, analysis: Analysis) -> Spans:
        spans = super()._usual_candidates(analysis)
        if analysis.words.language is not ENGLISH:
            return spans
        return spans.where(spans.stops - spans.starts <= 3)
