"""From the counts to the lists: the leading phrases, each group's own, and the rising ones."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from keystrata.arrays import Bools, Floats, Ints
from keystrata.summary import statistics
from keystrata.summary.corpus import Corpus
from keystrata.summary.counts import Counts
from keystrata.summary.result import SummaryPhrase
from keystrata.summary.scores import is_lone_word, leading_scores
from keystrata.summary.shortlist import Shortlist
from keystrata.summary.steering import Steering

_NEARLY_ALL = 0.8  # a part with this share of its mentions inside a longer phrase is its twin
_LONGER_BY = 1.25  # of twins, the longer is kept unless it stands this much lower
_LEAST_AS_CANDIDATE = 0.2  # "like" is a noun now and then, but is no subject of its documents


class Listing(NamedTuple):
    phrases: Ints  # best first
    scores: Floats


class Trends(NamedTuple):
    """An entry for each phrase of the shortlist."""

    z: Floats
    significant: Bools

    def direction(self, phrase: int) -> Literal["rising", "falling"] | None:
        if not self.significant[phrase]:
            return None
        return "rising" if self.z[phrase] > 0 else "falling"


class Findings:
    """Where a method takes a group, None stands for the whole collection."""

    def __init__(
        self, corpus: Corpus, shortlist: Shortlist, counts: Counts, steering: Steering
    ) -> None:
        self.corpus, self.shortlist, self.counts = corpus, shortlist, counts
        self._steering = steering
        self.total = int(corpus.counted.sum())
        shape = max(len(corpus.group_names), 1), len(corpus.period_names) + 1
        self._sizes = np.zeros(shape, np.int64)  # by group and period; the undated come last
        np.add.at(
            self._sizes, (corpus.group_of[corpus.counted], corpus.period_of[corpus.counted]), 1
        )

    def size(self, group: int) -> int:
        return int(self._sizes[group].sum())

    def period_sizes(self, group: int | None) -> Ints:
        sizes: Ints = self._sizes.sum(axis=0) if group is None else self._sizes[group]
        return sizes[:-1]

    def text(self, phrase: int) -> str:
        term = self.shortlist.term(phrase)
        return term.label if term else self.counts.variants(phrase)[0]

    @cached_property
    def _listable(self) -> Bools:
        """Of a phrase and a part of it that hardly occurs elsewhere, only one is listed."""
        counts, listable = self.counts, self.counts.documents > 0
        if self.shortlist.is_listed:
            return listable
        twins = counts.mentions[counts.wholes] >= _NEARLY_ALL * counts.mentions[counts.parts]
        parts, wholes = counts.parts[twins], counts.wholes[twins]
        standing = self.shortlist.standings / np.maximum(counts.documents, 1)
        standing = standing * _LONGER_BY**self.shortlist.lengths
        listable[np.where(standing[wholes] >= standing[parts], parts, wholes)] = False
        return listable

    @cached_property
    def _testable(self) -> Bools:
        shortlist, documents = self.shortlist, self.counts.documents
        is_phrase = shortlist.as_candidate >= _LEAST_AS_CANDIDATE * documents
        if shortlist.statements:  # which are mostly found with more words around them
            is_phrase |= ~is_lone_word(shortlist)
        return self._listable & (is_phrase | shortlist.is_listed) & (documents > 1)

    def _listing(self, phrases: Ints, scores: Floats, top_k: int | None) -> Listing:
        order = np.lexsort((-self.shortlist.weights[phrases], -scores))
        phrases, scores = phrases[order], scores[order]
        chosen, scores = self._steering.choose(map(self.text, phrases.tolist()), scores, top_k)
        return Listing(phrases[chosen], scores)

    def leading(self, top_k: int | None) -> Listing:
        (phrases,) = self._listable.nonzero()
        scores = leading_scores(self.shortlist, self.counts, self._listable)
        return self._listing(phrases, scores[phrases], top_k)

    def distinctive(self, group: int, top_k: int | None) -> Listing:
        inside, overall = self.counts.documents_in(group), self.counts.documents
        sizes = self.size(group), self.total
        (phrases,) = (self._testable & (inside * self.total > overall * sizes[0])).nonzero()
        p_values = statistics.fisher_p(inside[phrases], overall[phrases], *sizes)
        least_possible = statistics.least_fisher_p(overall[self._testable], *sizes)
        found = self._without_parts(
            phrases[statistics.discoveries(p_values, least_possible)], inside
        )
        scores = statistics.conservative_log_ratio(inside[found], overall[found], *sizes)
        return self._listing(found, scores, top_k)

    def _without_parts(self, phrases: Ints, documents: Ints) -> Ints:
        """Leaves out a phrase if a longer one among these accounts for its documents."""
        parts, wholes = self.counts.parts, self.counts.wholes
        explained = np.isin(wholes, phrases) & (documents[wholes] >= _NEARLY_ALL * documents[parts])
        return np.setdiff1d(phrases, parts[explained])

    def trends(self, group: int | None) -> Trends:
        sizes, cells, count = self.period_sizes(group), self.counts.cells(group), self.counts.size
        z, significant = np.zeros(count), np.zeros(count, bool)
        if np.count_nonzero(sizes) > 1:
            dated = cells.documents * (cells.periods >= 0)
            times = dated * statistics.period_times(sizes)[cells.periods]
            documents = np.bincount(cells.phrases, dated, count).astype(np.int64)
            mean_times = np.bincount(cells.phrases, times, count) / np.maximum(documents, 1)
            z[:] = statistics.trend_z(mean_times, documents, sizes)
            tested = self._testable & (documents > 1)
            significant[tested] = statistics.trend_discoveries(z[tested], documents[tested], sizes)
        return Trends(z, significant)

    def rising(self, group: int | None, top_k: int | None) -> Listing:
        z, significant = self.trends(group)
        (found,) = (significant & (z > 0)).nonzero()
        phrases = self._without_parts(found, self.counts.documents_in(group))
        return self._listing(phrases, z[phrases], top_k)

    def _period_shares(self, group: int | None, phrases: Ints) -> Iterator[dict[str, float]]:
        sizes = self.period_sizes(group).tolist()
        periods = [(i, name) for i, name in enumerate(self.corpus.period_names) if sizes[i]]
        for held in self.counts.by("periods", group, phrases):
            yield {name: _rounded(held.get(i, 0) / sizes[i]) for i, name in periods}

    def described(self, group: int | None, listing: Listing) -> Iterator[SummaryPhrase]:
        corpus, inside = self.corpus, self.counts.documents_in(group)
        trends = self.trends(group)
        period_shares = self._period_shares(group, listing.phrases)
        for phrase, score in zip(listing.phrases.tolist(), listing.scores.tolist(), strict=True):
            documents, more = int(inside[phrase]), dict[str, Any]()
            if group is not None:
                elsewhere = int(self.counts.documents[phrase]) - documents
                more["group"] = corpus.group_names[group]
                more["share"] = _rounded(documents / self.size(group))
                more["share_elsewhere"] = _rounded(
                    elsewhere / max(self.total - self.size(group), 1)
                )
            if corpus.period_names:
                more["periods"] = next(period_shares)
                more["trend"] = round(float(trends.z[phrase]), 2) + 0.0  # never -0.0
                more["direction"] = trends.direction(phrase)
            if term := self.shortlist.term(phrase):
                more["id"] = term.id
            yield SummaryPhrase(
                phrase=self.text(phrase),
                score=_rounded(score),
                documents=documents,
                variants=self.counts.variants(phrase),
                examples=[corpus.ids[at] for at in self.counts.examples(phrase, group or 0)],
                **more,
            )


def _rounded(number: float) -> float:
    return float(f"{number:.6g}")
