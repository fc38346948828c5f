"""MultipartiteRank (Boudin 2018)."""

from dataclasses import dataclass

import numpy as np

from keystrata.errors import check_range
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import RUN, ChunkedRanker, SpanRanker
from keystrata.rankers.maths import topics
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.rankers.maths.pagerank import pagerank
from keystrata.text.candidates import Spans
from keystrata.text.tagger import Analysis


@dataclass(frozen=True, kw_only=True)
class MultipartiteRank(ChunkedRanker):
    """Links phrases of different topics; ``alpha`` scales the boost to each topic's first."""

    name = "multipartiterank"
    _summary = "PageRank over phrases of different topics (Boudin 2018)"
    _english_pattern = RUN
    _max_characters = topics.MAX_CHARACTERS

    alpha: float = 1.1

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("alpha", self.alpha, 0, 1000)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return self._rank

    def _rank(self, analysis: Analysis, spans: Spans) -> Ranking:
        phrases = group_phrases(analysis.words, spans)
        topic_of = topics.cluster(topics.stem_overlap(analysis.words, spans, phrases))
        incoming = topics.closeness(spans, phrases.of_span)
        incoming[topic_of[:, None] == topic_of] = 0

        leaders = np.unique(topic_of, return_index=True)[1]
        from_the_rest = topics.membership(topic_of) @ incoming - incoming[leaders]
        boosts = self.alpha * np.exp(1 / (spans.starts[phrases.firsts[leaders]] + 1))
        incoming[leaders] += boosts.astype(np.float32)[:, None] * from_the_rest
        return Ranking(analysis.words, spans, pagerank(incoming)[phrases.of_span])
