"""The `strata` network: wide and deep features of a span, into one score for each head."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.rankers.strata.features import SPAN_FEATURES, WORD_FEATURES
from keystrata.rankers.strata.tables import MEANING_WIDTH
from keystrata.text.tagger import CONTEXT_WIDTH
from keystrata.training.layers import Convolution

HEADS = ("author", "dense", "teacher")
_VIEWS = 3  # weighted means of a document's words, each with its own learned weights


@dataclass(frozen=True)
class Architecture:
    width: int = 64
    layers: int = 1
    span_width: int = 64
    dropout: float = 0.1
    wide: bool = True
    deep: bool = True


def _scaled(counts: Tensor) -> Tensor:
    """Each count twice over: by its logarithm, and by how near it is to zero."""
    shifted = counts + 1
    return torch.cat([shifted.log() * 0.5, shifted.reciprocal()]).T


class StrataNetwork(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        width, span_width = architecture.width, architecture.span_width
        self.word_input = nn.Linear(CONTEXT_WIDTH + MEANING_WIDTH + 2 * WORD_FEATURES, width)
        self.view_weights = nn.Linear(width, _VIEWS)
        self.relevance_input = nn.Linear(2 * _VIEWS, width)
        self.summary_input = nn.Linear(width, width, bias=False)
        self.layers = nn.ModuleList(
            Convolution(width, 1, architecture.dropout) for _ in range(architecture.layers)
        )
        self.span_input = nn.Linear(3 * width + 2 * SPAN_FEATURES, span_width)
        self.span_hidden = nn.Linear(span_width, span_width)
        self.heads = nn.Linear(span_width, len(HEADS))
        self.dropout = nn.Dropout(architecture.dropout)

    def forward(
        self,
        context: Tensor,
        meanings: Tensor,
        words: Tensor,
        sentence_ranges: Tensor,
        span_words: Tensor,
        spans: Tensor,
        mask: Tensor | None = None,
        sizes: list[int] | None = None,
    ) -> Tensor:
        """One document, or with ``mask`` and ``sizes`` several laid end to end."""
        meanings = meanings.float() * (1 / 1024)
        if not self.architecture.wide:
            words, spans = words * 0, torch.cat([spans[:1], spans[1:] * 0])
        if not self.architecture.deep:
            context, meanings = context * 0, meanings * 0
        deep = self.dropout(torch.cat([context * 0.25, meanings * 4], dim=1))
        states = self.word_input(torch.cat([deep, _scaled(words)], dim=1)).relu()

        weights = self.view_weights(states).sigmoid()
        if mask is None or sizes is None:
            relevance, summary = self._against_document(states, meanings, weights)
        else:
            parts = (part.split(sizes) for part in (states, meanings, weights * mask))
            relevances, summaries = zip(*map(self._against_document, *parts), strict=True)
            relevance = torch.cat(relevances)
            summary = torch.cat(summaries).repeat_interleave(torch.tensor(sizes), dim=0)
        salience = self._sentence_means(relevance, sentence_ranges)
        states = states + summary + self.relevance_input(torch.cat([relevance, salience], dim=1))
        for layer in self.layers:
            states = layer(states, mask)

        gathered = functional.embedding(span_words.T, states).flatten(1)
        hidden = self.span_input(torch.cat([gathered, _scaled(spans)], dim=1)).relu()
        hidden = hidden + self.span_hidden(hidden).relu()
        logits: Tensor = self.heads(hidden)
        return logits

    def _against_document(
        self, states: Tensor, meanings: Tensor, weights: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each word's similarity to the whole document, and a summary of that document.

        Similarity to the mean is a word's degree centrality, at a cost linear in the length.
        """
        views = functional.normalize(weights.T @ meanings, dim=1)
        shares = weights[:, :1] / (weights[:, :1].sum() + 1e-3)
        return meanings @ views.T * 4, self.summary_input(shares.T @ states)

    @staticmethod
    def _sentence_means(values: Tensor, ranges: Tensor) -> Tensor:
        totals = functional.pad(values.double().cumsum(dim=0), (0, 0, 1, 0))
        starts, stops = ranges
        sums = functional.embedding(stops, totals) - functional.embedding(starts, totals)
        means: Tensor = sums.float() / (stops - starts + 1).float()[:, None]
        return means
