"""Encoders in ONNX, which need no torch."""

import json
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from keystrata.arrays import Floats, Ints
from keystrata.encoders import ONNX_MINILM
from keystrata.encoders.cards import as_its_card_says, model_file
from keystrata.encoders.pieces import MAX_WINDOW, PieceTokenizer
from keystrata.encoders.windowed import WindowedEncoder, load_failure
from keystrata.runtime import open_session

TOKENIZER = "tokenizer.json"
NETWORK = "model.onnx"
SETTINGS = "settings.json"
_QUANTIZED = "onnx/model_quantized.onnx"
_ROBERTA_KIN = ("roberta", "xlm-roberta", "camembert", "mpnet", "longformer")
_RESERVED_POSITIONS = 2  # which they count, and give to no piece


def _max_length(folder: Path) -> int:
    """By our own export's settings, or else by the configuration that transformers saved."""
    if (folder / SETTINGS).is_file():
        return int(json.loads((folder / SETTINGS).read_bytes())["max_length"])
    if not (folder / "config.json").is_file():
        return MAX_WINDOW
    config = json.loads((folder / "config.json").read_bytes())
    reserved = _RESERVED_POSITIONS if config.get("model_type") in _ROBERTA_KIN else 0
    return int(config.get("max_position_embeddings", MAX_WINDOW + reserved)) - reserved


def stored_tokenizer(folder: Path) -> PieceTokenizer:
    return PieceTokenizer(Tokenizer.from_file(str(folder / TOKENIZER)), _max_length(folder))


def ready_made(name: str) -> tuple[Path, PieceTokenizer] | None:
    """The default sentence encoder, or a folder that holds an ONNX network and no other."""
    folder = Path(name)
    try:
        if name == ONNX_MINILM and not folder.is_dir():
            network = model_file(name, _QUANTIZED)
            tokenizer = PieceTokenizer(Tokenizer.from_file(str(model_file(name, TOKENIZER))))
            return network, as_its_card_says(name, tokenizer)
        networks = [folder / file for file in (_QUANTIZED, NETWORK) if (folder / file).is_file()]
        if not networks or any(folder.glob("*.safetensors")):
            return None
        return networks[0], as_its_card_says(name, stored_tokenizer(folder))
    except Exception as error:  # the hub and the tokenizer raise their own kinds
        raise load_failure(name, error) from error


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
