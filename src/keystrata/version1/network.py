"""Version 1's network, to adapt a model of that version. Only training imports this."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.rankers.strata.tables import MEANING_WIDTH
from keystrata.text.tagger import CONTEXT_WIDTH
from keystrata.training.layers import ScaledLinear
from keystrata.training.strata.network import Architecture, standardised
from keystrata.version1.features import SPAN_FEATURES, WORD_FEATURES
from keystrata.version1.model import OUTPUTS

_VIEWS = 3  # weighted means of a document's words, each with its own learned weights


def _scaled(counts: Tensor) -> Tensor:
    """Each count twice over: by its logarithm, and by how near it is to zero."""
    shifted = counts + 1
    return torch.cat([shifted.log(), shifted.reciprocal()]).T


class FirstNetwork(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        width, span_width = architecture.width, architecture.span_width
        deep = [(CONTEXT_WIDTH, 1 / 4), (MEANING_WIDTH, 1 / 256)]
        self.word_input = ScaledLinear(
            [*deep, (len(WORD_FEATURES), 0.5), (len(WORD_FEATURES), 1.0)], width
        )
        self.view_weights = nn.Linear(width, _VIEWS)
        self.relevance_input = ScaledLinear([(_VIEWS, 1 / 2048)], width)
        self.summary_input = ScaledLinear([(_VIEWS * width, 1 / 8)], width)
        wide = [(len(SPAN_FEATURES), 0.5), (len(SPAN_FEATURES), 1.0)]
        self.span_input = ScaledLinear([(3 * width, 1.0), *wide], span_width)
        self.span_hidden = nn.Linear(span_width, span_width)
        self.heads = nn.Linear(span_width, len(OUTPUTS.heads))
        self.dropout = nn.Dropout(architecture.dropout)

    def forward(
        self,
        context: Tensor,
        meanings: Tensor,
        words: Tensor,
        span_words: Tensor,
        spans: Tensor,
        document_of: Tensor | None = None,
        documents: Tensor | None = None,
    ) -> Tensor | tuple[Tensor, Tensor]:
        """The logits of one document, as it is stored; or for many, as later networks give."""
        meanings = meanings.float()
        if not self.architecture.wide:
            words, spans = words * 0, torch.cat([spans[:1], spans[1:] * 0])
        if not self.architecture.deep:
            context, meanings = context * 0, meanings * 0
        states = self.word_input(torch.cat([context, meanings, _scaled(words)], dim=1)).relu()

        weights = self.view_weights(states).sigmoid()
        if document_of is None:
            relevance, summary = self._against_document(states, meanings, weights)
            summary = self.summary_input(summary)
        else:
            sizes = document_of.bincount().tolist()
            parts = (part.split(sizes) for part in (states, meanings, weights))
            relevance, summary = map(
                torch.cat, zip(*map(self._against_document, *parts), strict=True)
            )
            summary = self.summary_input(summary).repeat_interleave(torch.tensor(sizes), dim=0)
        states = self.dropout(states) + (summary + self.relevance_input(relevance)).relu()

        gathered = functional.embedding(span_words.T, states).flatten(1)
        hidden = self.span_input(torch.cat([gathered, _scaled(spans)], dim=1)).relu()
        logits: Tensor = self.heads(self.span_hidden(hidden).relu())
        return logits if documents is None else (logits, documents)

    @staticmethod
    def _against_document(
        states: Tensor, meanings: Tensor, weights: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each word's similarity to the whole document, and a summary of that document.

        Similarity to the mean is a word's degree centrality, at a cost linear in the length.
        """
        relevance = meanings @ standardised(weights.T @ meanings).T
        return relevance, standardised(weights.T @ states).reshape(1, -1)
