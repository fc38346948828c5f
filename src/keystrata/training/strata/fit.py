"""The loss that both the shipped `strata` models and adapted ones use."""

import torch
from torch import Tensor
from torch.nn import functional

from keystrata.rankers.strata.styles import LOWEST_LOGIT
from keystrata.training.strata.examples import Batch


def style_odds(logits: Tensor, traits: Tensor, weights: Tensor, heads: int) -> Tensor:
    """The log-odds of each phrase, as `rankers.strata.styles` works them out.

    ``weights`` has the terms of the style for each phrase's document.
    """
    chances = functional.logsigmoid(logits.clamp(min=LOWEST_LOGIT))
    mixture = ((chances[..., :heads] / 2).exp() * weights[..., :heads].abs()).sum(-1, keepdim=True)
    terms = torch.cat([mixture.log(), traits, chances[..., heads:]], dim=-1)
    return (terms * weights[..., heads:-1]).sum(-1) + weights[..., -1]


def document_weights(kind_logits: Tensor, style: Tensor, heads: int) -> Tensor:
    """A style's terms for each document."""
    rows = style.reshape(kind_logits.shape[1], -1)
    return kind_logits.softmax(dim=1) @ torch.cat([rows[:, :heads].abs(), rows[:, heads:]], dim=1)


def phrase_loss(logits: Tensor, batch: Batch, shares: Tensor | None = None) -> Tensor:
    """Cross-entropy over each document's phrases, whose length does not add to its weight.

    With a column for each head, a target that is not a number is left out. Documents weigh
    the same, unless they are given ``shares``.
    """
    documents, targets = batch.document_of_phrase, batch.targets.nan_to_num()
    losses = functional.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    totals = targets.new_zeros(batch.document_count, *targets.shape[1:])
    weights = 1 / (totals.index_add(0, documents, targets) + 2)
    shares = torch.ones(batch.document_count) if shares is None else shares
    weights = (weights.movedim(0, -1) * shares / shares.sum()).movedim(-1, 0)
    return (losses * batch.targets.isfinite() * weights[documents]).sum()
