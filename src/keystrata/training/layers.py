"""Building blocks of the shipped networks, which read a row for each word."""

import torch
from torch import Tensor, nn
from torch.nn import functional


class ScaledLinear(nn.Linear):
    """Scales groups of inputs through the weights, where ONNX Runtime works it out only once."""

    scales: Tensor

    def __init__(self, groups: list[tuple[int, float]], outputs: int) -> None:
        scales = torch.cat([torch.full((size,), scale) for size, scale in groups])
        super().__init__(len(scales), outputs)
        self.register_buffer("scales", scales, persistent=False)

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight * self.scales, self.bias)


class Convolution(nn.Module):
    """A residual convolution over the windows that `text.tagger.window` lays out."""

    def __init__(self, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.linear = nn.Linear(3 * width, width)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, window: Tensor) -> Tensor:
        padded = torch.cat([states.new_zeros(1, states.shape[1]), states])
        update: Tensor = self.linear(functional.embedding(window, padded).flatten(1)).relu()
        return states + self.dropout(update)  # type: ignore[no-any-return]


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
        """``rows`` has a row for each word."""
        table = self.codes.float() * self.scales  # ONNX Runtime works this out once, as it loads
        first, *others = (functional.embedding(column, table) for column in rows.unbind(1))
        return sum(others, first)
