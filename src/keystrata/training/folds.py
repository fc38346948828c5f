"""Cross-validation, for labels too few to set a part of them aside."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from keystrata.text.languages import load_language
from keystrata.training.labels import Documents
from keystrata.training.loop import UNTRAINED, fit
from keystrata.training.plan import Plan
from keystrata.training.validation import ValidatedLearner, f1_of_each


class Outcome(TypedDict):
    """Of one fold after one epoch. A checkpoint stores it."""

    trials: list[float]
    f1_of_each: list[float]


Fold = dict[str, Outcome]  # by epoch, which JSON keeps as a string


def run_fold(learner: ValidatedLearner, held_out: Documents, plan: Plan) -> Fold:
    fold: Fold = {}

    def record(epoch: int) -> float:
        scores = f1_of_each(learner.scorer(), held_out, plan.cutoff, load_language(plan.language))
        fold[str(epoch)] = {"trials": learner.trials(), "f1_of_each": scores}
        return UNTRAINED  # no weights of a fold are kept

    fit(learner, None, epochs=plan.epochs, patience=None, seed=plan.seed, score=record)
    return fold


def pooled_trials(folds: Sequence[Fold], epoch: int) -> list[float]:
    outcomes = [fold[str(epoch)] for fold in folds]
    sizes = [len(outcome["f1_of_each"]) for outcome in outcomes]
    pooled: list[float] = np.average([o["trials"] for o in outcomes], 0, sizes).tolist()
    return pooled


def unbiased_f1s(folds: Sequence[Fold]) -> list[float]:
    """Each fold's, at the epoch that the other folds would choose."""
    scores = []
    for fold in folds:
        others = [other for other in folds if other is not fold]
        _, epoch = max((max(pooled_trials(others, int(epoch))), int(epoch)) for epoch in fold)
        scores += fold[str(epoch)]["f1_of_each"]
    return scores
