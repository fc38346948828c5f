"""From words to vectors, behind one protocol."""

import warnings
from collections.abc import Sequence
from functools import lru_cache
from os import PathLike, fspath
from typing import Literal, NamedTuple, Protocol

from keystrata.arrays import Floats
from keystrata.errors import require_extra

ENGLISH_BERT = "google-bert/bert-base-uncased"
ONNX_MINILM = "Xenova/all-MiniLM-L6-v2"
RUNTIMES = ("auto", "torch", "onnx")
Runtime = Literal["auto", "torch", "onnx"]


class Encoding(NamedTuple):
    """A vector for each word that was read, in order, and one for the whole text."""

    word_vectors: Floats
    document_vector: Floats


class Encoder(Protocol):
    def encode(self, sentences: Sequence[Sequence[str]], max_pieces: int | None) -> Encoding:
        """Encode every word, or only the leading ones that fit in ``max_pieces`` word pieces."""
        ...


EncoderChoice = str | PathLike[str] | Encoder


def load_encoder(choice: EncoderChoice, threads: int | None, runtime: Runtime = "auto") -> Encoder:
    if isinstance(choice, str | PathLike):
        return _load_by_name(fspath(choice), threads, runtime)
    return choice


@lru_cache(maxsize=2)
def _load_by_name(name: str, threads: int | None, runtime: Runtime) -> Encoder:
    from keystrata.encoders import onnx

    if ready := onnx.ready_made(name):
        return onnx.OnnxEncoder(*ready, threads)
    require_extra("torch", f"the encoder {name}", "torch", "transformers")
    from keystrata.encoders import exported, transformer

    if runtime == "onnx" or (runtime == "auto" and not transformer.has_accelerator()):
        try:
            return onnx.OnnxEncoder(*exported.export_once(name), threads)
        except exported.ExportError as error:
            if runtime == "onnx":
                raise
            warnings.warn(f"{error}; it runs more slowly in torch", stacklevel=2)
    return transformer.TransformerEncoder(name, threads)
