"""From the scores of occurrences to the final list, in the same way for every method."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import TypedDict

from keystrata.arrays import Floats, Ints
from keystrata.errors import check_count, check_range
from keystrata.rankers.base import Ranking
from keystrata.selection.acronyms import with_long_forms
from keystrata.selection.mentions import Mention, find_mentions
from keystrata.selection.variants import VariantFilter
from keystrata.text.normal_form import phrase_key
from keystrata.text.words import Words
from keystrata.types import Keyphrase


class SelectionOptions(TypedDict, total=False):
    """The keyword-only options that every method takes."""

    min_score: float | None
    merge_acronyms: bool


@dataclass(frozen=True, slots=True)
class Selection:
    top_k: int | None = 10
    min_score: float | None = None
    merge_acronyms: bool = False

    def __post_init__(self) -> None:
        check_count("top_k", self.top_k)
        if self.min_score is not None:
            check_range("min_score", self.min_score, -inf)

    def admits(self, score: float) -> bool:
        return self.min_score is None or score >= self.min_score

    def apply(self, ranking: Ranking) -> list[Keyphrase]:
        long_forms: dict[int, int] = {}
        if self.merge_acronyms:
            ranking, long_forms = with_long_forms(ranking)
        variants = VariantFilter(ranking.words) if ranking.nested else None
        chosen: list[Keyphrase] = []
        for score, mentions, aliases in _best_first(ranking, long_forms, self.top_k):
            if not self.admits(score):
                break
            if variants is None or variants.admits(mentions):
                chosen.append(_keyphrase(ranking.words, score, mentions, aliases))
                if len(chosen) == self.top_k:
                    break
        return chosen


def _distinct(hashes: Ints, scores: Floats, seen: set[int]) -> Iterator[tuple[int, float]]:
    """Each unseen phrase once, with its best score; a tie goes to the earlier phrase."""
    order = (-scores).argsort(kind="stable")
    for phrase, score in zip(hashes[order].tolist(), scores[order].tolist(), strict=True):
        if phrase not in seen:
            seen.add(phrase)
            yield phrase, score


def _best_first(
    ranking: Ranking, long_forms: dict[int, int], expected: int | None
) -> Iterator[tuple[float, list[Mention], list[Mention]]]:
    """Each phrase's score, its mentions, and those of its acronyms."""
    acronyms = defaultdict(list)
    for short, long in long_forms.items():
        acronyms[long].append(short)
    hashes = ranking.words.hashes(*ranking.spans)
    phrases = _distinct(hashes, ranking.scores, set(long_forms))
    # Mentions are found for a stretch of the order at a time: most callers want only the top.
    stretch = min(expected or len(hashes), len(hashes)) * (2 if ranking.nested else 1)
    while scores := dict(islice(phrases, stretch)):
        shorts = [short for phrase in scores if phrase in acronyms for short in acronyms[phrase]]
        mentions = find_mentions(ranking, hashes, [*scores, *shorts])
        for phrase, score in scores.items():
            aliases = [place for short in acronyms.get(phrase, ()) for place in mentions[short]]
            yield score, mentions[phrase], aliases
        stretch *= 2


def _keyphrase(
    words: Words, score: float, mentions: list[Mention], aliases: list[Mention]
) -> Keyphrase:
    body = words.title_length
    start, stop = next((place for place in mentions if place[0] >= body), mentions[0])
    places = sorted(mentions + aliases) if aliases else mentions
    return Keyphrase(
        text=words.written(start, stop),
        key=phrase_key(words.forms[start:stop]),
        score=score,
        spans=tuple([words.span(a, b) for a, b in places if a >= body]),
        title_spans=tuple([words.span(a, b) for a, b in places if a < body]),
    )
