"""The training loop that both the shipped `strata` model and adapted ones use."""

import random
from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from keystrata.rankers.strata.tables import Tables
from keystrata.training.strata_examples import Batch, Example, collate, grouped

_WARM_UP = 0.03


def style_terms(logits: Tensor, traits: Tensor) -> Tensor:
    """For each phrase, the columns that a style weighs."""
    return torch.cat([functional.logsigmoid(logits), traits, torch.ones(len(logits), 1)], dim=1)


def phrase_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Cross-entropy over each document's phrases, whose length does not add to its weight."""
    documents = batch.document_of_phrase
    losses = functional.binary_cross_entropy_with_logits(logits, batch.targets, reduction="none")
    keyphrases = torch.zeros(len(batch.weights)).index_add(0, documents, batch.targets)
    return (losses * (batch.weights / (keyphrases + 2))[documents]).sum() / len(batch.weights)


def train_epoch(
    examples: Sequence[Example],
    tables: Tables,
    loss_of: Callable[[Batch], Tensor],
    optimiser: torch.optim.Optimizer,
    *,
    epoch: int,
    epochs: int,
    seed: int,
    batch_words: int,
) -> float:
    """One pass, at a rate that rises and then falls to zero over all epochs; gives the mean loss.

    Randomness depends on the seed and the epoch alone, so a resumed run ends as an unbroken one.
    """
    torch.manual_seed(seed * 1000 + epoch)
    groups = list(grouped(examples, batch_words, random.Random(seed * 1000 + epoch)))
    parameters = [weight for group in optimiser.param_groups for weight in group["params"]]
    total = 0.0
    for step, members in enumerate(groups):
        done = (epoch + (step + 0.5) / len(groups)) / epochs
        for group in optimiser.param_groups:
            group["lr"] = optimiser.defaults["lr"] * min(done / _WARM_UP, 1 - done)
        loss = loss_of(collate(members, tables))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        total += loss.item()
    return total / len(groups)
