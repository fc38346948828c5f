"""TextRank (Mihalcea and Tarau 2004)."""

from dataclasses import dataclass
from functools import partial

from keystrata.errors import check_whole
from keystrata.rankers.chunked import RUN, ChunkedRanker, SpanRanker
from keystrata.rankers.maths.pagerank import rank_by_word_graph


@dataclass(frozen=True, kw_only=True)
class TextRank(ChunkedRanker):
    """PageRank over words, linked when they are less than ``window`` words apart."""

    name = "textrank"
    _summary = "PageRank over neighbouring words (Mihalcea and Tarau 2004)"
    _english_pattern = RUN

    window: int = 2

    def __post_init__(self) -> None:
        super().__post_init__()
        check_whole("window", self.window, 2, 100)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return partial(rank_by_word_graph, window=self.window, weighted=False)
