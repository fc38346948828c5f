"""From words to vectors, behind one protocol."""

from collections.abc import Sequence
from functools import lru_cache
from os import PathLike, fspath
from typing import NamedTuple, Protocol

from keystrata.arrays import Floats
from keystrata.errors import require_extra


class Encoding(NamedTuple):
    """A vector for each word that was read, in order, and one for the whole text."""

    word_vectors: Floats
    document_vector: Floats


class Encoder(Protocol):
    def encode(self, sentences: Sequence[Sequence[str]], max_pieces: int | None) -> Encoding:
        """Encode every word, or only the leading ones that fit in ``max_pieces`` word pieces."""
        ...


EncoderChoice = str | PathLike[str] | Encoder


def load_encoder(choice: EncoderChoice, threads: int | None) -> Encoder:
    return _load_by_name(fspath(choice), threads) if isinstance(choice, str | PathLike) else choice


@lru_cache(maxsize=2)
def _load_by_name(name: str, threads: int | None) -> Encoder:
    require_extra("torch", f"the encoder {name}", "torch", "transformers")
    from keystrata.encoders.transformer import TransformerEncoder

    return TransformerEncoder(name, threads)
