"""Vectors for words of any language, from the input embeddings of two multilingual encoders.

No encoder is run. XLM-R's embeddings tell much of a word's grammar, and the multilingual
MiniLM's, which were trained on translations, its meaning. The two share their word pieces.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

GRAMMAR = "FacebookAI/xlm-roberta-base"
MEANING = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MOST_PIECES = 6
_WORD_START = 6  # the piece that marks a word's start and holds no letter


class Pieces(NamedTuple):
    ids: Tensor  # a row for each word, filled up with zeros
    counts: Tensor
    capitalised: Tensor  # the word has fewer pieces with a capital, as a name has

    def rows(self, chosen: Tensor) -> "Pieces":
        return Pieces(*(part[chosen] for part in self))


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(hf_hub_download(GRAMMAR, "tokenizer.json"))


def pieces_of(words: list[str]) -> Pieces:
    def encoded(forms: list[str]) -> list[list[int]]:
        results = _tokenizer().encode_batch_fast(forms, add_special_tokens=False)
        return [[i for i in result.ids if i != _WORD_START] or [_WORD_START] for result in results]

    pairs = zip(encoded(words), encoded([word.capitalize() for word in words]), strict=True)
    ids = np.zeros((len(words), MOST_PIECES), np.int64)
    capitalised = np.zeros(len(words), np.float32)
    for row, (lower, capital) in enumerate(pairs):
        capitalised[row] = np.sign(len(lower) - len(capital))
        best = min(lower, capital, key=len)
        best = best[:-1][: MOST_PIECES - 1] + best[-1:]
        ids[row, : len(best)] = best
    return Pieces(*map(torch.from_numpy, (ids, (ids > 0).sum(axis=1), capitalised)))


@cache
def embeddings(model: str, width: int) -> Tensor:
    """The leading principal components, with the row of zeros that fills `Pieces.ids`."""
    with safe_open(hf_hub_download(model, "model.safetensors"), "pt") as file:
        name = next(key for key in file.keys() if key.endswith("word_embeddings.weight"))  # noqa: SIM118
        vectors = file.get_tensor(name).float()
    vectors -= vectors.mean(dim=0)
    sample = vectors[::5]
    vectors = vectors @ torch.linalg.eigh(sample.T @ sample).eigenvectors[:, -width:]
    vectors[0] = 0
    return vectors / vectors.std()


def mean_vectors(table: Tensor, pieces: Pieces) -> Tensor:
    return functional.embedding_bag(pieces.ids, table, mode="sum") / pieces.counts[:, None]
