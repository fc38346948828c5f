"""What every method gives to the selection stage."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from keystrata.arrays import Floats
from keystrata.text.candidates import Spans
from keystrata.text.words import Words


@dataclass(frozen=True, slots=True)
class Ranking:
    """A score for each occurrence of each candidate; a phrase takes its best."""

    words: Words
    spans: Spans
    scores: Floats
    nested: bool = False  # the candidates include each other's parts, which selection thins out


Scorer = Callable[[Words], Ranking]


@dataclass(frozen=True)
class Ranker(ABC):
    """A method with its options: small, frozen, and holding nothing of any document."""

    name: ClassVar[str]
    summary: ClassVar[str]
    extra: ClassVar[str | None] = None

    @abstractmethod
    def _scorer(self, threads: int | None) -> Scorer:
        """Load what the method needs."""
