"""TopicRank (Bougouin, Boudin and Daille 2013)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from keystrata.errors import check_choice
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import RUN, ChunkedRanker, SpanRanker
from keystrata.rankers.maths import topics
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.rankers.maths.pagerank import pagerank
from keystrata.text.candidates import Spans
from keystrata.text.tagger import Analysis

REPRESENTATIVES = ("first", "frequent", "centroid")


@dataclass(frozen=True, kw_only=True)
class TopicRank(ChunkedRanker):
    """Ranks clusters of phrases, and lists one ``representative`` of each.

    That is its "first" phrase, its most "frequent", or its "centroid": the one most like the rest.
    """

    name = "topicrank"
    _summary = "PageRank over clusters of phrases (Bougouin et al. 2013)"
    _english_pattern = RUN
    _max_characters = topics.MAX_CHARACTERS

    representative: Literal["first", "frequent", "centroid"] = "first"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("representative", self.representative, REPRESENTATIVES)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        return self._rank

    def _rank(self, analysis: Analysis, spans: Spans) -> Ranking:
        phrases = group_phrases(analysis.words, spans)
        overlap = topics.stem_overlap(analysis.words, spans, phrases)
        topic_of = topics.cluster(overlap)
        scores = pagerank(topics.closeness(spans, topic_of[phrases.of_span]))

        same_topic = topic_of[overlap.row] == topic_of[overlap.col]
        merit = {
            "first": np.zeros(len(topic_of)),
            "frequent": phrases.counts,
            "centroid": np.bincount(overlap.row, overlap.data * same_topic).round(9),
        }[self.representative]
        order = (-merit).argsort(kind="stable")
        chosen = order[np.unique(topic_of[order], return_index=True)[1]]
        ranking = Ranking(analysis.words, spans, scores[topic_of[phrases.of_span]])
        return ranking.where(np.isin(phrases.of_span, chosen))
