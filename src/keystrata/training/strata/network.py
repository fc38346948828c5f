"""The `strata` network: wide and deep features of a span, into one score for each head.

It uses only operations whose result for a row is the same whatever rows stand beside it. That
rules out logarithms and exponentials, which ONNX Runtime rounds differently at an array's end.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from keystrata.rankers.strata.inputs import Reader
from keystrata.rankers.strata.styles import Outputs
from keystrata.training.layers import ScaledLinear

_RELEVANCE_VIEWS = 4  # ways to weigh the parts of a word's likeness to its document


@dataclass(frozen=True)
class Architecture:
    width: int = 64
    span_width: int = 64
    dropout: float = 0.1
    wide: bool = True
    deep: bool = True


def standardised(rows: Tensor) -> Tensor:
    return functional.layer_norm(rows, rows.shape[1:])


class StrataNetwork(nn.Module):
    def __init__(self, architecture: Architecture, reader: Reader, outputs: Outputs) -> None:
        super().__init__()
        self.architecture = architecture
        width, span_width = architecture.width, architecture.span_width
        meaning = reader.meaning_width
        self.context_input = ScaledLinear([(reader.context_width, 1 / 4)], width)
        self.meaning_input = ScaledLinear([(meaning, 1 / 256)], width)
        self.word_input = ScaledLinear([(len(reader.word_features), 1.0)], width)
        self.importance = nn.Linear(width, 1)
        self.topic = ScaledLinear([(meaning, 1 / 64)], width)
        self.relevance = ScaledLinear([(width, 1 / 4)], _RELEVANCE_VIEWS)
        self.relevance_input = nn.Linear(_RELEVANCE_VIEWS, width, bias=False)
        self.summary = ScaledLinear([(2 * width, 1 / 2)], width)
        self.summary_input = nn.Linear(width, width)
        self.kinds = nn.Linear(width, len(outputs.kinds))
        self.span_words_input = nn.Linear(3 * width, span_width)
        self.span_input = nn.Linear(len(reader.span_features), span_width)
        self.span_hidden = nn.Linear(span_width, span_width)
        self.heads = nn.Linear(span_width, len(outputs.heads) + outputs.judges_terms)
        self.dropout = nn.Dropout(architecture.dropout)
        with torch.no_grad():  # likeness starts as a cosine of the vectors' leading components
            self.topic.weight.copy_(torch.eye(width, meaning))
            self.relevance.weight[0] = 1 / 8

    def forward(
        self,
        context: Tensor,
        meanings: Tensor,
        words: Tensor,
        document_of: Tensor,
        span_words: Tensor,
        spans: Tensor,
        documents: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Logits for each span, and over the kinds for each document.

        ``documents`` is a column of zeros, with a row for each.
        """
        meanings = meanings.float()
        if not self.architecture.wide:
            words, spans = words * 0, torch.cat([spans[:1], spans[1:] * 0])
        if not self.architecture.deep:
            context, meanings = context * 0, meanings * 0
        inputs = self.context_input(context) + self.meaning_input(meanings)
        states, topics = (inputs + self.word_input(words.T)).relu(), self.topic(meanings)

        # Likeness to a document's weighted mean is a word's centrality, at a linear cost.
        importance = (self.importance(states) / 6 + 0.5).clamp(0.01, 1.0)
        empty = documents.expand(-1, states.shape[1])
        mean_state, mean_topic = (
            standardised(empty.index_add(0, document_of, rows * importance))
            for rows in (states, topics)
        )
        relevance = self.relevance(topics * functional.embedding(document_of, mean_topic))
        summary = self.summary(self.dropout(torch.cat([mean_state, mean_topic], dim=1))).relu()
        setting = functional.embedding(document_of, self.summary_input(summary))
        states = self.dropout(states) + (setting + self.relevance_input(relevance)).relu()

        gathered = functional.embedding(span_words.T, states).flatten(1)
        hidden = (self.span_words_input(gathered) + self.span_input(spans.T)).relu()
        return self.heads(self.span_hidden(hidden).relu()), self.kinds(summary)
