"""The `strata` network: wide and deep features of a span, into one score for each head."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.rankers.strata.features import SPAN_FEATURES, WORD_FEATURES
from keystrata.rankers.strata.tables import MEANING_WIDTH
from keystrata.text.tagger import CONTEXT_WIDTH

HEADS = ("author", "dense", "teacher")
_VIEWS = 3  # weighted means of a document's words, each with its own learned weights


@dataclass(frozen=True)
class Architecture:
    width: int = 64
    span_width: int = 64
    dropout: float = 0.1
    wide: bool = True
    deep: bool = True


def _scaled(counts: Tensor) -> Tensor:
    """Each count twice over: by its logarithm, and by how near it is to zero."""
    shifted = counts + 1
    return torch.cat([shifted.log(), shifted.reciprocal()]).T


def _standardised(rows: Tensor) -> Tensor:
    return functional.layer_norm(rows, rows.shape[1:])


class _ScaledLinear(nn.Linear):
    """Scales groups of inputs through the weights, where ONNX Runtime works it out only once."""

    scales: Tensor

    def __init__(self, groups: list[tuple[int, float]], outputs: int) -> None:
        scales = torch.cat([torch.full((size,), scale) for size, scale in groups])
        super().__init__(len(scales), outputs)
        self.register_buffer("scales", scales, persistent=False)

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight * self.scales, self.bias)


class StrataNetwork(nn.Module):
    """On short documents each operation costs more than its arithmetic, so there are few."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        width, span_width = architecture.width, architecture.span_width
        deep = [(CONTEXT_WIDTH, 1 / 4), (MEANING_WIDTH, 1 / 256)]
        self.word_input = _ScaledLinear([*deep, (WORD_FEATURES, 0.5), (WORD_FEATURES, 1.0)], width)
        self.view_weights = nn.Linear(width, _VIEWS)
        self.relevance_input = _ScaledLinear([(_VIEWS, 1 / 2048)], width)
        self.summary_input = _ScaledLinear([(_VIEWS * width, 1 / 8)], width)
        wide = [(SPAN_FEATURES, 0.5), (SPAN_FEATURES, 1.0)]
        self.span_input = _ScaledLinear([(3 * width, 1.0), *wide], span_width)
        self.span_hidden = nn.Linear(span_width, span_width)
        self.heads = nn.Linear(span_width, len(HEADS))
        self.dropout = nn.Dropout(architecture.dropout)

    def forward(
        self,
        context: Tensor,
        meanings: Tensor,
        words: Tensor,
        span_words: Tensor,
        spans: Tensor,
        sizes: list[int] | None = None,
    ) -> Tensor:
        """One document, or several of these ``sizes`` laid end to end."""
        meanings = meanings.float()
        if not self.architecture.wide:
            words, spans = words * 0, torch.cat([spans[:1], spans[1:] * 0])
        if not self.architecture.deep:
            context, meanings = context * 0, meanings * 0
        states = self.word_input(torch.cat([context, meanings, _scaled(words)], dim=1)).relu()

        weights = self.view_weights(states).sigmoid()
        if sizes is None:
            relevance, summary = self._against_document(states, meanings, weights)
            summary = self.summary_input(summary)
        else:
            parts = (part.split(sizes) for part in (states, meanings, weights))
            relevance, summary = map(
                torch.cat, zip(*map(self._against_document, *parts), strict=True)
            )
            summary = self.summary_input(summary).repeat_interleave(torch.tensor(sizes), dim=0)
        states = self.dropout(states) + (summary + self.relevance_input(relevance)).relu()

        gathered = functional.embedding(span_words.T, states).flatten(1)
        hidden = self.span_input(torch.cat([gathered, _scaled(spans)], dim=1)).relu()
        logits: Tensor = self.heads(self.span_hidden(hidden).relu())
        return logits

    @staticmethod
    def _against_document(
        states: Tensor, meanings: Tensor, weights: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each word's similarity to the whole document, and a summary of that document.

        Similarity to the mean is a word's degree centrality, at a cost linear in the length.
        """
        relevance = meanings @ _standardised(weights.T @ meanings).T
        return relevance, _standardised(weights.T @ states).reshape(1, -1)
