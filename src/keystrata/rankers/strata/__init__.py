"""`strata`, the default method: a small wide-and-deep network over phrase spans."""

from dataclasses import dataclass
from os import PathLike
from typing import Literal

from keystrata.arrays import Floats
from keystrata.errors import OptionError, check_choice
from keystrata.rankers.base import Ranker, Scorer
from keystrata.rankers.strata.model import StrataModel, load_model
from keystrata.runtime import ENGLISH_FOLDER

SUBJECT_STYLES = ("blend", "keywords", "phrases")
STYLES = (*SUBJECT_STYLES, "statements")


@dataclass(frozen=True, kw_only=True)
class Strata(Ranker):
    """Scores lie between 0 and 1, and mean the same from one document to the next.

    Args:
        style: "keywords" for short terms such as authors assign, "phrases" for fuller
            descriptive ones, or a "blend" of the two. These list subjects, and drop "no" and
            "not"; "statements" lists what an English text says, such as "never arrived".
        model: A folder made by ``train``, or "strata-1"; the default model if None.
    """

    name = "strata"
    _summary = "a small wide-and-deep network, taught by labels and by joint"
    _english_only = True

    style: Literal["blend", "keywords", "phrases", "statements"] = "blend"
    model: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        check_choice("style", self.style, STYLES)
        if self.style == "statements" and self.model is not None:
            raise OptionError(
                "statements have a model of their own; leave out the model or the style"
            )

    def _check_language(self, code: str) -> None:
        if self.style == "statements" and code != "en":
            raise OptionError(f"statements are only for English; for {code}, leave out the style")
        super()._check_language(code)

    def _load(self, threads: int | None) -> tuple[StrataModel, Floats]:
        """The model, and the weights of the style."""
        if self.style == "statements":
            raise OptionError("the style statements cannot be trained; choose another")
        model = load_model(self.model or ENGLISH_FOLDER, threads or 1)
        if self.style not in model.styles:
            raise OptionError(
                f"the model in {self.model} has only the style of its labels; leave out the style"
            )
        return model, model.styles[self.style]

    def _scorer(self, threads: int | None) -> Scorer:
        if self.style == "statements":
            from keystrata.rankers.statements import load_statements

            return load_statements().rank
        model, style = self._load(threads)
        return model.scorer(style)
