"""`strata`, the default method: a small wide-and-deep network over phrase spans."""

from dataclasses import dataclass
from os import PathLike
from typing import Literal

from keystrata.arrays import Floats
from keystrata.errors import OptionError, check_choice
from keystrata.rankers.base import Ranker, Scorer
from keystrata.rankers.strata.model import StrataModel, load_model
from keystrata.runtime import ENGLISH_FOLDER

STYLES = ("blend", "keywords", "phrases")


@dataclass(frozen=True, kw_only=True)
class Strata(Ranker):
    """Scores lie between 0 and 1, and mean the same from one document to the next.

    Args:
        style: "keywords" for short terms such as authors assign, "phrases" for fuller
            descriptive ones, or a "blend" of the two.
        model: A folder made by ``train``, or "strata-1"; the default model if None.
    """

    name = "strata"
    _summary = "a small wide-and-deep network, taught by labels and by joint"
    _english_only = True

    style: Literal["blend", "keywords", "phrases"] = "blend"
    model: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        check_choice("style", self.style, STYLES)

    def _load(self, threads: int | None) -> tuple[StrataModel, Floats]:
        """The model, and the weights of the style."""
        model = load_model(self.model or ENGLISH_FOLDER, threads or 1)
        if self.style not in model.styles:
            raise OptionError(
                f"the model in {self.model} has only the style of its labels; leave out the style"
            )
        return model, model.styles[self.style]

    def _scorer(self, threads: int | None) -> Scorer:
        model, style = self._load(threads)
        return model.scorer(style)
