"""WD-Rank's network: deep and wide features of each word, into one linear layer."""

from typing import Any

import torch
from torch import Tensor, nn

from keystrata.rankers.wdrank import WDRank
from keystrata.rankers.wdrank.inputs import POSITIONS
from keystrata.rankers.wdrank.labels import LABEL_COUNT
from keystrata.text.tagger import TAGS

_LSTM_OUTPUTS = 256
_DROPOUT = 0.25
_LEAST_TFIDF = 1e-3  # that of a word which every document holds is 0


class BiLSTM(nn.Module):
    """Each row is reversed within its own length: exact, and quicker than a packed sequence."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, _LSTM_OUTPUTS // 2, batch_first=True)
        self.behind = nn.LSTM(width, _LSTM_OUTPUTS // 2, batch_first=True)

    def forward(self, states: Tensor, lengths: Tensor | None) -> Tensor:
        def backwards(rows: Tensor) -> Tensor:
            if lengths is None:
                return rows.flip(1)
            places = (lengths[:, None] - 1 - torch.arange(rows.shape[1]).to(lengths)).clamp(min=0)
            return rows.gather(1, places[..., None].expand_as(rows))

        return torch.cat([self.ahead(states)[0], backwards(self.behind(backwards(states))[0])], 2)


class LogScale(nn.Module):
    """Standardises the logarithm. Raw TF-IDF is so small that its weight takes too long to grow."""

    def __init__(self, sample: Tensor) -> None:
        super().__init__()
        spread, centre = torch.std_mean((sample + _LEAST_TFIDF).log(), correction=0)
        self._centre, self._spread = centre.item(), max(spread.item(), 0.1)

    def forward(self, values: Tensor) -> Tensor:
        return ((values + _LEAST_TFIDF).log() - self._centre) / self._spread


class WDRankNetwork(nn.Module):
    biases: Tensor  # of the labels, which validation chooses

    def __init__(self, options: WDRank, encoder: Any, width: int) -> None:
        super().__init__()
        self.register_buffer("biases", torch.zeros(LABEL_COUNT), persistent=False)
        self.scale: nn.Module = nn.Identity()
        self.encoder = encoder
        self.lstm = BiLSTM(width) if options.lstm else None
        self.tags = nn.Embedding(len(TAGS), options.tag_size) if options.tag_size else None
        size = options.position_size
        self.positions = nn.Embedding(POSITIONS, size) if size else None
        if self.positions is not None:  # or the many rows that training seldom meets stay noise
            nn.init.normal_(self.positions.weight, std=0.1)
        self.tfidf = options.tfidf
        deep = _LSTM_OUTPUTS if options.lstm else width
        self.output = nn.Linear(deep + options.tag_size + size + options.tfidf, LABEL_COUNT)
        self.dropout = nn.Dropout(_DROPOUT)
        self.transitions = nn.Parameter(torch.zeros(LABEL_COUNT, LABEL_COUNT), options.crf)

    @torch.no_grad()
    def start_from(self, tfidf: Tensor, labels: Tensor) -> None:
        """Take in what the training words' statistics say, which a short run would never learn."""
        self.scale = LogScale(tfidf)
        self.output.bias.copy_((labels.bincount(minlength=LABEL_COUNT) + 1).log())
        self.output.bias.sub_(self.output.bias.mean())

    def encode(self, pieces: Tensor, firsts: Tensor, mask: Tensor | None = None) -> Tensor:
        """A word is its first piece."""
        states: Tensor = self.encoder(input_ids=pieces, attention_mask=mask).last_hidden_state
        return states.gather(1, firsts[..., None].expand(-1, -1, states.shape[2])).float()

    def label(
        self,
        vectors: Tensor,
        tags: Tensor,
        positions: Tensor,
        tfidf: Tensor,
        lengths: Tensor | None = None,
    ) -> Tensor:
        deep = self.dropout(vectors)
        features = [deep if self.lstm is None else self.dropout(self.lstm(deep, lengths))]
        if self.tags is not None:
            features.append(self.tags(tags))
        if self.positions is not None:
            features.append(self.positions(positions))
        if self.tfidf:
            features.append(self.scale(tfidf)[..., None])
        scores: Tensor = self.output(torch.cat(features, dim=2))
        return scores

    def forward(
        self,
        tags: Tensor,
        positions: Tensor,
        tfidf: Tensor,
        vectors: Tensor | None = None,
        pieces: Tensor | None = None,
        firsts: Tensor | None = None,
    ) -> Tensor:
        """One window, as the stored model runs it."""
        if vectors is None:
            assert pieces is not None
            assert firsts is not None
            vectors = self.encode(pieces[None], firsts[None])[0]
        return self.label(vectors[None], tags[None], positions[None], tfidf[None])[0] + self.biases
