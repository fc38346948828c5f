"""Encoders in ONNX, which need no torch."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from keystrata.arrays import Floats, Ints
from keystrata.encoders import ONNX_MINILM
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.encoders.windowed import WindowedEncoder, load_failure
from keystrata.runtime import open_session

TOKENIZER = "tokenizer.json"
NETWORK = "model.onnx"
_QUANTIZED = "onnx/model_quantized.onnx"


def ready_made(name: str) -> tuple[Path, PieceTokenizer] | None:
    """The default sentence encoder, or a folder that holds an ONNX network and no other."""
    folder = Path(name)
    try:
        if name == ONNX_MINILM and not folder.is_dir():
            network, tokenizer = _download(name, _QUANTIZED), _download(name, TOKENIZER)
            return network, PieceTokenizer(Tokenizer.from_file(str(tokenizer)))
        networks = [folder / file for file in (_QUANTIZED, NETWORK) if (folder / file).is_file()]
        if not networks or any(folder.glob("*.safetensors")):
            return None
        return networks[0], PieceTokenizer(Tokenizer.from_file(str(folder / TOKENIZER)))
    except Exception as error:  # the hub and the tokenizer raise their own kinds
        raise load_failure(name, error) from error


def _download(name: str, file: str) -> Path:
    """The cache is asked first, so that later runs need no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(name, file)
    return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))


class OnnxEncoder(WindowedEncoder):
    def __init__(self, network: Path, tokenizer: PieceTokenizer, threads: int | None) -> None:
        try:
            self._session = open_session(network, threads)
        except Exception as error:  # ONNX Runtime's errors share no base class
            raise load_failure(str(network.parent), error) from error
        self._inputs = [argument.name for argument in self._session.get_inputs()]
        # A network without a mask cannot take padding, so it gets one text at a time.
        super().__init__(tokenizer, batch_pieces=1024 if "attention_mask" in self._inputs else 0)

    def _states(self, ids: Ints, mask: Ints) -> Floats:
        arrays = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states: Floats = self._session.run(None, {name: arrays[name] for name in self._inputs})[0]
        return states
