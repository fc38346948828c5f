"""Carrying out a plan: cross-validate or validate, train, compare, and store the model."""

import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

from keystrata.rankers.base import Scorer
from keystrata.rankers.strata import Strata
from keystrata.rankers.wdrank import WDRank
from keystrata.text.languages import load_language
from keystrata.training import cards
from keystrata.training.checkpoint import Checkpoint, Progress, packed, starting_model
from keystrata.training.folds import pooled_trials, run_fold, unbiased_f1s
from keystrata.training.labels import Documents
from keystrata.training.loop import fit
from keystrata.training.plan import Plan
from keystrata.training.strata.adapt import Adaptation
from keystrata.training.validation import Comparison, ValidatedLearner, f1_of_each
from keystrata.training.wdrank.learner import WDRankLearner


class _Method(NamedTuple):
    learner: Callable[[Documents, Documents], ValidatedLearner]
    rival: Scorer  # what the user has without training
    rival_name: str
    base: Mapping[str, torch.Tensor]  # for the checkpoint


@contextmanager
def _method(plan: Plan, unfinished: Path) -> Iterator[_Method]:
    ranker, language = plan.ranker, load_language(plan.language)
    if isinstance(ranker, WDRank):
        default, style = Strata()._load(None, plan.language)
        yield _Method(
            partial(WDRankLearner, ranker),
            default.scorer(style),
            "the default model",
            {},
        )
        return
    assert isinstance(ranker, Strata)
    with tempfile.TemporaryDirectory() as scratch:
        base, style = starting_model(unfinished, ranker, Path(scratch))._load(None, plan.language)
        yield _Method(
            partial(Adaptation, base, style, language=language, cutoff=plan.cutoff),
            base.scorer(style),
            "the starting model",
            packed(base.folder),
        )


def _cross_validated(
    plan: Plan, method: _Method, checkpoint: Checkpoint, shown: bool
) -> Checkpoint:
    for split in plan.splits[len(checkpoint.folds) :]:
        if shown:
            print(f"fold {len(checkpoint.folds) + 1} of {len(plan.splits)}", file=sys.stderr)
        torch.manual_seed(plan.seed)
        fold = run_fold(method.learner(*split), split[1], plan)
        checkpoint = replace(checkpoint, folds=[*checkpoint.folds, fold])
        checkpoint.write(Progress())
    return checkpoint


def carry_out(
    plan: Plan, checkpoint: Checkpoint, folder: Path, facts: Mapping[str, object], shown: bool
) -> tuple[Progress, Comparison]:
    def f1s(scorer: Scorer) -> list[float]:
        return f1_of_each(scorer, plan.validation, plan.cutoff, load_language(plan.language))

    def score(epoch: int) -> float:
        """After cross-validation, the model learns from every document and the folds judge it."""
        folds = checkpoint.folds
        return learner.settle(pooled_trials(folds, epoch) if folds else learner.trials())

    with _method(plan, checkpoint.path) as method:
        checkpoint = replace(checkpoint, base=method.base)
        if plan.cross_validates:
            checkpoint = _cross_validated(plan, method, checkpoint, shown)
        torch.manual_seed(plan.seed)
        learner = method.learner(plan.training, [] if plan.cross_validates else plan.validation)
        limits = {"epochs": plan.epochs, "seed": plan.seed}
        run = fit(learner, checkpoint, **limits, patience=plan.patience, shown=shown, score=score)
        score(run.best_epoch)  # which settles the learner as it was then
        after = unbiased_f1s(checkpoint.folds) if plan.cross_validates else f1s(learner.scorer())
        comparison = Comparison(
            f1s(method.rival), after, plan.cutoff, method.rival_name, plan.cross_validates
        )
        card = cards.trained(
            plan.ranker, facts, learner.measure, run.scores, run.best_epoch, str(comparison)
        )
        learner.save(folder, card)
    return run, comparison
