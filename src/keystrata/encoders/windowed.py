"""Encoding text of any length with a network that reads a fixed number of pieces."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from keystrata.arrays import Floats, Ints, running_total
from keystrata.encoders import Encoder, Encoding
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.encoders.windows import batch_by_length, cut_windows
from keystrata.errors import KeystrataError, first_line


def load_failure(name: str, error: Exception) -> KeystrataError:
    fix = (
        "check that the folder holds a model and tokenizer saved by transformers"
        if Path(name).is_dir()
        else "check the name and the connection to huggingface.co, or give a local folder"
    )
    return KeystrataError(f"cannot load the encoder {name}: {first_line(error)}; {fix}")


class WindowedEncoder(ABC):
    """A word is the mean of its last-layer pieces; the text, the mean of its windows' first.

    Only parts of one document share a batch, so no result depends on other documents.
    """

    def __init__(self, tokenizer: PieceTokenizer, batch_pieces: int) -> None:
        self._tokenizer = tokenizer
        self._batch_pieces = batch_pieces

    @abstractmethod
    def _states(self, ids: Ints, mask: Ints) -> Floats:
        """The last layer for a padded batch."""

    def encode(self, sentences: Sequence[Sequence[str]], max_pieces: int | None) -> Encoding:
        pieces = self._tokenizer.pieces(list(chain.from_iterable(sentences)))
        before = running_total(np.array([len(word) for word in pieces], np.int64))
        if max_pieces is not None:
            before = before[: before.searchsorted(max_pieces, "right")]
        bounds = running_total(np.array([len(sentence) for sentence in sentences], np.int64))
        windows = cut_windows(before, bounds, self._tokenizer.window)

        vectors, whole = np.zeros((0, 1), np.float32), np.zeros(1, np.float32)
        for index, states in self._run([self._tokenizer.framed(pieces[a:b]) for a, b in windows]):
            if not len(vectors):
                vectors = np.zeros((len(before) - 1, states.shape[1]), np.float32)
            start, stop = windows[index]
            offsets = before[start : stop + 1] - before[start]
            own = states[len(self._tokenizer.prefix) :][: offsets[-1]]
            vectors[start:stop] = np.add.reduceat(own, offsets[:-1]) / np.diff(offsets)[:, None]
            whole = whole + states[0] * np.float32(offsets[-1] / before[-1])
        return Encoding(vectors, whole)

    def embed(self, texts: Sequence[Sequence[str]]) -> Floats:
        """The mean of each text's pieces, as sentence encoders pool them."""
        inputs, owners = [], []
        for owner, text in enumerate(texts):
            pieces = self._tokenizer.pieces(text)
            before = running_total(np.array([len(word) for word in pieces], np.int64))
            for start, stop in cut_windows(before, np.zeros(1, np.int64), self._tokenizer.window):
                inputs.append(self._tokenizer.framed(pieces[start:stop]))
                owners.append(owner)
        sums = dict(sorted((index, states.sum(axis=0)) for index, states in self._run(inputs)))
        begins = np.unique(owners, return_index=True)[1]
        lengths = np.add.reduceat([len(ids) for ids in inputs], begins)
        means: Floats = np.add.reduceat(np.array(list(sums.values())), begins) / lengths[:, None]
        return means

    def _run(self, inputs: list[list[int]]) -> Iterator[tuple[int, Floats]]:
        for batch in batch_by_length(list(map(len, inputs)), self._batch_pieces):
            ids = np.zeros((len(batch), len(inputs[batch[0]])), np.int64)
            mask = np.zeros_like(ids)
            for row, index in enumerate(batch):
                ids[row, : len(inputs[index])] = inputs[index]
                mask[row, : len(inputs[index])] = 1
            for index, states in zip(batch, self._states(ids, mask), strict=True):
                yield index, states[: len(inputs[index])]


def embed(encoder: Encoder, texts: Sequence[Sequence[str]]) -> Floats:
    """One vector for each list of words, read on its own. None of them may be empty."""
    if isinstance(encoder, WindowedEncoder):
        return encoder.embed(texts)
    return np.array([encoder.encode([text], None).word_vectors.mean(axis=0) for text in texts])
