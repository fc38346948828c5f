"""Building blocks of the shipped tagger.

They read one sequence, a row for each word. To train, documents are laid end to end with empty
rows between them, and a mask keeps those rows at zero, so each behaves as it does alone.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

GAP = 2  # empty rows between documents: the widest dilation


class Convolution(nn.Module):
    """A residual convolution over a word and its two neighbours at a given distance."""

    def __init__(self, width: int, dilation: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.dilation = dilation
        self.linear = nn.Linear(3 * width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        if mask is not None:
            states = states * mask
        padded = functional.pad(states, (0, 0, self.dilation, self.dilation))
        reach = 2 * self.dilation
        window = torch.cat([padded[:-reach], states, padded[reach:]], dim=1)
        update: Tensor = self.dropout(self.linear(window).relu())
        return states + update


class ByteTable(nn.Module):
    """Vectors stored in eight bits with a scale for each row, summed over a word's entries."""

    codes: Tensor
    scales: Tensor

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        scales = vectors.abs().amax(dim=1, keepdim=True).clamp(min=1e-8) / 127
        self.register_buffer("codes", (vectors / scales).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, rows: Tensor) -> Tensor:
        # ONNX Runtime works this product out once, as it loads the model.
        entries = functional.embedding(rows, self.codes.float() * self.scales)
        # It also sums the entries twice as quickly this way as by a reduction.
        return (torch.ones(1, len(rows)) @ entries.flatten(1)).reshape(-1, self.codes.shape[1])
