"""The training loop of every method: epochs, validation, the best epoch kept, and resumption."""

import random
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from keystrata.progress import with_progress
from keystrata.training.checkpoint import Checkpoint, Progress, trained_weights, training_state

_CHECKPOINT_SECONDS = 300
_CLIP = 1.0
_WARM_UP = 0.03
UNTRAINED = -1.0  # the score of weights that are no use before training


class Learner(ABC):
    measure: str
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


def rise_and_fall(done: float) -> float:
    return min(done / _WARM_UP, 1 - done)


def fit(
    learner: Learner,
    checkpoint: Checkpoint | None,
    *,
    epochs: int,
    patience: int | None,
    seed: int,
    shown: bool = False,
    score: Callable[[int], float] | None = None,
) -> Progress:
    """Leaves the learner with the best epoch's weights.

    Randomness depends on the seed and the step alone, so a resumed run ends as an unbroken one.
    ``score`` judges the learner after so many epochs, in place of its own method.
    """
    judge = score or (lambda _: learner.score())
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
            checkpoint.write(progress, training_state(parts, optimiser))
        return time.monotonic()

    if progress.scores:
        report(f"resuming in epoch {len(progress.scores)}, after step {progress.step}")
    else:
        record(judge(0) if learner.pretrained else UNTRAINED)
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
        record(judge(epoch + 1))
        keep()
    parts.load_state_dict(progress.best_weights, strict=False)
    return progress
