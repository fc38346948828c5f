"""SingleRank (Wan and Xiao 2008)."""

from dataclasses import dataclass
from functools import partial

from keystrata.errors import check_whole
from keystrata.rankers.chunked import RUN, ChunkedRanker, SpanRanker
from keystrata.rankers.maths.pagerank import rank_by_word_graph


@dataclass(frozen=True, kw_only=True)
class SingleRank(ChunkedRanker):
    """TextRank with a wider ``window``, and links weighted by how often they occur."""

    name = "singlerank"
    _summary = "TextRank with weighted links in a wider window (Wan and Xiao 2008)"
    _english_pattern = RUN

    window: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        check_whole("window", self.window, 2, 100)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return partial(rank_by_word_graph, window=self.window, weighted=True)
