"""The loss of a linear-chain conditional random field."""

import torch
from torch import Tensor

from keystrata.rankers.wdrank.labels import IMPOSSIBLE


def crf_loss(emissions: Tensor, transitions: Tensor, labels: Tensor, real: Tensor) -> Tensor:
    """The negative log-likelihood of each row's labels, where ``real`` is false in the padding."""
    gold = (emissions.gather(2, labels[..., None])[..., 0] * real).sum(dim=1)
    gold = gold + (transitions[labels[:, :-1], labels[:, 1:]] * real[:, 1:]).sum(dim=1)

    # The forward algorithm as a product of matrices, taken in pairs: log n steps in place of n.
    unit = (1 - torch.eye(len(transitions), device=transitions.device)) * IMPOSSIBLE
    steps = torch.where(real[:, 1:, None, None], transitions + emissions[:, 1:, None], unit)
    steps = torch.cat([emissions[:, :1, None] + 0 * unit, steps], dim=1)
    while steps.shape[1] > 1:
        pairs = steps.shape[1] // 2 * 2
        left, right = steps[:, 0:pairs:2], steps[:, 1:pairs:2]
        products = (left[..., None] + right[..., None, :, :]).logsumexp(dim=-2)
        steps = torch.cat([products, steps[:, pairs:]], dim=1)
    return steps[:, 0, 0].logsumexp(dim=1) - gold
