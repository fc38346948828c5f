"""`strata`, the default method: a small wide-and-deep network over phrase spans."""

from dataclasses import dataclass
from os import PathLike
from typing import Literal

from keystrata.arrays import Floats
from keystrata.errors import OptionError, check_choice
from keystrata.rankers.base import Ranker, Scorer
from keystrata.rankers.strata.model import StrataModel, load_model
from keystrata.runtime import ENGLISH_FOLDER, LANGUAGES_FOLDER
from keystrata.text.languages import NAMES, TAGGED

SUBJECT_STYLES = ("blend", "keywords", "phrases")
STYLES = (*SUBJECT_STYLES, "statements")


@dataclass(frozen=True, kw_only=True)
class Strata(Ranker):
    """Scores lie between 0 and 1, and can be compared among documents of one kind.

    Args:
        style: "keywords" for short terms such as authors assign, "phrases" for fuller
            descriptive ones, or a "blend" of the two. These list subjects, and drop "no" and
            "not"; "statements" lists what an English text says, such as "never arrived".
        model: A folder made by ``train``, or "strata-1"; the default model if None.
    """

    name = "strata"
    _summary = "a small wide-and-deep network, taught by labels of many kinds"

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
        if self.model is None:
            if code != "en" and code not in TAGGED:
                raise OptionError(f"strata does not read {NAMES[code]}; leave out the method")
        elif code not in (languages := load_model(self.model, 1).languages):
            names = ", ".join(NAMES.get(each, each) for each in languages)
            raise OptionError(f"this strata model reads only {names}; for {code}, leave it out")

    def _load(self, threads: int | None, code: str = "en") -> tuple[StrataModel, Floats]:
        """The model for a language, and the weights of the style."""
        if self.style == "statements":
            raise OptionError("the style statements cannot be trained; choose another")
        shipped = ENGLISH_FOLDER if code == "en" else LANGUAGES_FOLDER
        model = load_model(self.model or shipped, threads or 1)
        if self.style not in model.styles:
            raise OptionError(
                f"the model in {self.model} has only the style of its labels; leave out the style"
            )
        return model, model.styles[self.style]

    def _scorer(self, threads: int | None) -> Scorer:
        return self._scorer_for("en", threads)

    def _scorer_for(self, code: str, threads: int | None) -> Scorer:
        if self.style == "statements":
            from keystrata.rankers.statements import load_statements

            return load_statements().rank
        model, style = self._load(threads, code)
        return model.scorer(style)
