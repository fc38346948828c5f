"""The training loop of every method: epochs, validation, the best epoch kept, and resumption."""

import random
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from keystrata.engine import groups
from keystrata.evaluation.matching import gold_keys, match_key
from keystrata.evaluation.metrics import document_scores
from keystrata.progress import with_progress
from keystrata.rankers.base import Scorer
from keystrata.selection import Selection
from keystrata.text.languages import ENGLISH, Language
from keystrata.text.words import split_words
from keystrata.training.checkpoint import Checkpoint, Progress, trained_weights
from keystrata.types import LabelledDocument

_CHECKPOINT_SECONDS = 300
_CLIP = 1.0
UNTRAINED = -1.0  # the score of weights that are no use before training


class Learner(ABC):
    measure: ClassVar[str]
    pretrained: ClassVar[bool] = False  # so the starting weights may be the best

    parts: nn.Module
    optimiser: torch.optim.Optimizer

    @abstractmethod
    def batches(self, epoch: int, shuffler: random.Random) -> Sequence[Any]: ...

    @abstractmethod
    def loss(self, batch: Any) -> Tensor: ...

    @abstractmethod
    def score(self) -> float:
        """On the validation documents, in percent."""

    @abstractmethod
    def save(self, path: Path, card: str) -> None: ...

    def rate(self, done: float) -> float:
        """The factor on the learning rate, when this share of the run is done."""
        return 1.0


def validation_f1(
    scorer: Scorer,
    documents: Sequence[LabelledDocument],
    top_k: int | None,
    present_only: bool,
    language: Language = ENGLISH,
) -> float:
    """Strict F1 of the very lists that users would get."""
    selection, scores, code = Selection(top_k), [], language.code
    for group in groups(documents, lambda labelled: len(labelled.document.text)):
        words = split_words([labelled.document for labelled in group], language)
        for labelled, phrases in zip(group, selection.apply(scorer(words, None)), strict=True):
            if gold := gold_keys(labelled, present_only, code):
                ranked = dict.fromkeys(match_key(p.text, language=code) for p in phrases)
                scores.append(document_scores(list(ranked), gold)["F1@M"])
    return 100 * mean(scores)


def fit(
    learner: Learner,
    checkpoint: Checkpoint | None,
    *,
    epochs: int,
    patience: int | None,
    seed: int,
    shown: bool,
) -> Progress:
    """Leaves the learner with the best epoch's weights.

    Randomness depends on the seed and the step alone, so a resumed run ends as an unbroken one.
    """
    parts, optimiser = learner.parts, learner.optimiser
    rates = [group["lr"] for group in optimiser.param_groups]
    progress = checkpoint.restore(parts, optimiser) if checkpoint else Progress()

    def report(message: str) -> None:
        if shown:
            print(message, file=sys.stderr, flush=True)

    def record(score: float) -> None:
        progress.scores.append(score)
        if score != UNTRAINED:
            epoch = len(progress.scores) - 1
            when = f"epoch {epoch} of {epochs}" if epoch else "before training"
            report(f"{when}: validation {learner.measure} {score:.1f}")
            if progress.best_epoch == epoch:
                progress.best_weights = trained_weights(parts)

    def keep() -> float:
        if checkpoint:
            checkpoint.write(progress, parts, optimiser)
        return time.monotonic()

    if progress.scores:
        report(f"resuming in epoch {len(progress.scores)}, after step {progress.step}")
    else:
        record(learner.score() if learner.pretrained else UNTRAINED)
    for epoch in range(len(progress.scores) - 1, epochs):
        # A tagger may tag nothing for its first epochs; that is no reason to stop.
        first_best = progress.scores.index(max(progress.scores))
        if patience is not None and max(progress.scores) > 0 and epoch - first_best >= patience:
            report(f"stopping early: no gain since epoch {first_best}")
            break
        parts.train()
        kept_at, shuffler = time.monotonic(), random.Random(f"{seed} {epoch}")
        batches = learner.batches(epoch, shuffler)
        step_seeds = [shuffler.getrandbits(32) for _ in batches]
        steps = range(progress.step, len(batches))
        for step in with_progress(steps, f"epoch {epoch + 1}", shown, unit="steps"):
            torch.manual_seed(step_seeds[step])
            factor = learner.rate((epoch + (step + 0.5) / len(batches)) / epochs)
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * factor
            optimiser.zero_grad()
            torch.autograd.backward(learner.loss(batches[step]))
            nn.utils.clip_grad_norm_(parts.parameters(), _CLIP)
            optimiser.step()
            progress.step = step + 1
            if time.monotonic() - kept_at >= _CHECKPOINT_SECONDS:
                kept_at = keep()
        progress.step = 0
        record(learner.score())
        keep()
    parts.load_state_dict(progress.best_weights, strict=False)
    return progress
