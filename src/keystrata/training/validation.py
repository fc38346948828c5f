"""How a model in training does on documents that it has not learned from."""

from abc import abstractmethod
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from keystrata.engine import groups
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import Estimate, document_scores, estimate
from keystrata.rankers.base import Scorer
from keystrata.selection import Selection
from keystrata.text.languages import Language
from keystrata.text.words import split_words
from keystrata.training.labels import Documents
from keystrata.training.loop import Learner

_FEWEST_FOR_A_VERDICT = 10  # resampling fewer documents gives too narrow an interval


class ValidatedLearner(Learner):
    """One that users train. Validation may also choose a setting of it, besides the epoch."""

    @abstractmethod
    def trials(self) -> list[float]:
        """The validation score at each setting, in percent."""

    def settle(self, trials: Sequence[float]) -> float:
        """Take the setting that did best, and give its score."""
        (only,) = trials
        return only

    def score(self) -> float:
        return self.settle(self.trials())

    @abstractmethod
    def scorer(self) -> Scorer:
        """With the weights as they stand."""


def f1_of_each(
    scorer: Scorer, documents: Documents, cutoff: int, language: Language
) -> list[float]:
    """Strict F1 on all gold, of the very lists that users would get."""
    selection, scores, code = Selection(cutoff), [], language.code
    for group in groups(documents, lambda labelled: len(labelled.document.text)):
        words = split_words([labelled.document for labelled in group], language)
        for labelled, phrases in zip(group, selection.apply(scorer(words, None)), strict=True):
            ranked = dict.fromkeys(match_key(p.text, language=code) for p in phrases)
            scores.append(document_scores(list(ranked), gold_keys(labelled, False, code))["F1@M"])
    return scores


class Comparison(NamedTuple):
    """The F1 of each validation document, by the model that the user had and by the new one."""

    before: Sequence[float]
    after: Sequence[float]
    cutoff: int
    rival: str
    cross_validated: bool

    @property
    def gain(self) -> Estimate:
        pairs = zip(self.before, self.after, strict=True)
        return estimate([{"gain": after - before} for before, after in pairs])["gain"]

    def __str__(self) -> str:
        count, gain = len(self.after), self.gain
        where = (
            f"Cross-validated on {count} documents"
            if self.cross_validated
            else f"On {count} validation document{'s' * (count > 1)}, which also chose the epoch"
        )
        if gain.high < 0:
            verdict = f"So {self.rival} is better; give more labels, or keep to that model."
        elif gain.low > 0 and count >= _FEWEST_FOR_A_VERDICT:
            verdict = "So the new model is better on documents like these."
        else:
            verdict = "That does not show the new model to be better; more labels may."
        return (
            f"{where}, F1@{self.cutoff} is {100 * mean(self.after):.1f}, against "
            f"{100 * mean(self.before):.1f} for {self.rival}: a gain of {gain.value:+z.1f} points "
            f"(95% interval {gain.low:+z.1f} to {gain.high:+z.1f}). {verdict}"
        )
