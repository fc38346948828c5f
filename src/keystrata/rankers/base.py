"""What every method gives to the selection stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import ClassVar, Self

import numpy as np

from keystrata.arrays import Bools, Floats, Ints
from keystrata.errors import OptionError
from keystrata.model_folder import model_path, open_folder
from keystrata.text.candidates import Spans
from keystrata.text.words import Words
from keystrata.types import MAX_CHARACTERS


class Thinning(Enum):
    """How much selection must leave out, since the candidates hold each other's parts."""

    NONE = auto()
    FRAGMENTS = auto()  # and the third phrase in a nest
    VARIANTS = auto()  # also a third phrase around one word, and one that straddles another


@dataclass(frozen=True, slots=True)
class Ranking:
    """A score for each occurrence of each candidate in a group; a phrase takes its best."""

    words: Words
    spans: Spans
    scores: Floats
    thinning: Thinning = Thinning.NONE
    closed: bool = False  # a phrase occurs only at these spans, and is not looked for elsewhere
    least_tagged: float | None = None  # a tagger's own choices score at least this
    sentence_scores: Floats | None = None  # where the method ranks sentences too

    @classmethod
    def empty(cls, words: Words) -> Self:
        return cls(words, Spans.of([]), np.zeros(0))

    def where(self, chosen: Bools | Ints | slice) -> Self:
        return replace(self, spans=self.spans.where(chosen), scores=self.scores[chosen])

    def identities(self) -> Ints:
        """A number for each span, the same for those that are one entry of a document's list."""
        return self.words.local_entries(*self.spans)

    def document(self, index: int) -> Self:
        """One document's ranking, as a group of its own."""
        start, stop = self.words.document_bounds[index : index + 2].tolist()
        own, sentence_scores = self.where(self.spans.within(start, stop)), None
        if self.sentence_scores is not None and len(own.scores):
            sentences = self.words.sentence_bounds.searchsorted((start, stop))
            sentence_scores = self.sentence_scores[slice(*sentences)]
        words, spans = self.words.document(index), own.spans.shifted(-start)
        return replace(own, words=words, spans=spans, sentence_scores=sentence_scores)


def joined(words: Words, parts: Iterable[tuple[int, Ranking]]) -> Ranking:
    """One ranking from those of its parts, each given with the word at which it starts."""
    kept = [(start, part) for start, part in parts if len(part.scores)]
    if not kept:
        return Ranking.empty(words)
    spans = [part.spans.shifted(start) for start, part in kept]
    sentence_scores = None
    if kept[0][1].sentence_scores is not None:
        sentence_scores = np.zeros(len(words.sentence_bounds) - 1)
        for start, part in kept:
            assert part.sentence_scores is not None
            first = words.sentence_of[start]
            sentence_scores[first : first + len(part.sentence_scores)] = part.sentence_scores
    return replace(
        kept[0][1],
        words=words,
        spans=Spans(*map(np.concatenate, zip(*spans, strict=True))),
        scores=np.concatenate([part.scores for _, part in kept]),
        sentence_scores=sentence_scores,
    )


# Scores the given spans of a group, or else the method's own candidates.
Scorer = Callable[[Words, Spans | None], Ranking]


def part_of(given: Spans | None, start: int, stop: int) -> Spans | None:
    """The given spans that lie in a range of words, counted from its start."""
    if given is None:
        return None
    own = given.where(given.within(start, stop))
    return own.where(own.stops <= stop).shifted(-start)


def by_document(score_one: Scorer) -> Scorer:
    """A scorer of groups, from one that reads a single document."""

    def score(words: Words, given: Spans | None) -> Ranking:
        bounds = pairwise(words.document_bounds.tolist())
        parts = (
            (start, score_one(words.document(index), part_of(given, start, stop)))
            for index, (start, stop) in enumerate(bounds)
        )
        return joined(words, parts)

    return score


@dataclass(frozen=True)
class Ranker(ABC):
    """A method with its options: small, frozen, and holding nothing of any document."""

    name: ClassVar[str]
    _summary: ClassVar[str]
    _needs: ClassVar[str] = "nothing more"
    _english_only: ClassVar[bool] = False
    _max_characters: ClassVar[int] = MAX_CHARACTERS

    def _check_language(self, code: str) -> None:
        if self._english_only and code != "en":
            raise OptionError(f"{self.name} reads only English; for {code}, leave out the method")

    def _stored_language(self) -> str | None:
        """The language that the ranker's model folder was fitted to, if it has one."""
        folder = getattr(self, "model", None)
        return open_folder(model_path(folder)).settings.get("language") if folder else None

    @abstractmethod
    def _scorer(self, threads: int | None) -> Scorer:
        """Load what the method needs."""

    def _scorer_for(self, code: str, threads: int | None) -> Scorer:
        """The same for one language, where a method has a model for each."""
        return self._scorer(threads)
