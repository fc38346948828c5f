"""The loss and the schedule that both the shipped `strata` model and adapted ones use."""

import torch
from torch import Tensor
from torch.nn import functional

from keystrata.training.strata.examples import Batch

_WARM_UP = 0.03


def style_odds(logits: Tensor, traits: Tensor, style: Tensor) -> Tensor:
    """The log-odds of each phrase, as the stored model works them out."""
    mixture = (functional.logsigmoid(logits.clamp(min=-80)) / 2).exp() @ style[:3].abs()
    return style[3] * mixture.log() + traits @ style[4:6] + style[6]


def phrase_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Cross-entropy over each document's phrases, whose length does not add to its weight."""
    documents = batch.document_of_phrase
    losses = functional.binary_cross_entropy_with_logits(logits, batch.targets, reduction="none")
    keyphrases = torch.zeros(len(batch.heads)).index_add(0, documents, batch.targets)
    return (losses / (keyphrases + 2)[documents]).sum() / len(batch.heads)


def rise_and_fall(done: float) -> float:
    return min(done / _WARM_UP, 1 - done)
