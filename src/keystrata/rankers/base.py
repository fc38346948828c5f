"""What every method gives to the selection stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from keystrata.arrays import Bools, Floats
from keystrata.errors import OptionError
from keystrata.model_folder import open_folder
from keystrata.text.candidates import Spans
from keystrata.text.words import Words
from keystrata.types import MAX_CHARACTERS


@dataclass(frozen=True, slots=True)
class Ranking:
    """A score for each occurrence of each candidate; a phrase takes its best."""

    words: Words
    spans: Spans
    scores: Floats
    nested: bool = False  # the candidates include each other's parts, which selection thins out
    least_tagged: float | None = None  # a tagger's own choices score at least this
    sentence_scores: Floats | None = None  # where the method ranks sentences too

    @classmethod
    def empty(cls, words: Words) -> Self:
        return cls(words, Spans.of([]), np.zeros(0))

    def where(self, chosen: Bools) -> Self:
        return replace(self, spans=self.spans.where(chosen), scores=self.scores[chosen])


# Scores the given spans, or else the method's own candidates.
Scorer = Callable[[Words, Spans | None], Ranking]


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
        return open_folder(Path(folder)).settings.get("language") if folder else None

    @abstractmethod
    def _scorer(self, threads: int | None) -> Scorer:
        """Load what the method needs."""
