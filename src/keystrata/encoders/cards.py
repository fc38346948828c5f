"""The length of text that a sentence encoder was made for, which is often less than it takes."""

import json
from pathlib import Path

from keystrata.encoders import ENGLISH_BERT, ONNX_MINILM
from keystrata.encoders.pieces import MAX_WINDOW, PieceTokenizer

# The defaults, which then need no network. The ONNX copy of MiniLM lacks its original's settings.
_KNOWN = {ENGLISH_BERT: MAX_WINDOW, ONNX_MINILM: 256}
_SENTENCE_SETTINGS = "sentence_bert_config.json"


def model_file(name: str, file: str) -> Path:
    """Of a folder, or of the hub. The cache is asked first, so that later runs need no network."""
    if Path(name).is_dir():
        return Path(name, file)
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(name, file)
    if cached is None:
        return Path(hf_hub_download(name, file))
    if not isinstance(cached, str):
        raise FileNotFoundError(f"{name} has no {file}")
    return Path(cached)


def intended_length(name: str) -> int:
    """In word pieces, the special ones included."""
    if name in _KNOWN:
        return _KNOWN[name]
    try:
        return int(json.loads(model_file(name, _SENTENCE_SETTINGS).read_bytes())["max_seq_length"])
    except Exception:  # no sentence-transformers model; the hub raises its own kinds
        return MAX_WINDOW


def as_its_card_says(name: str, tokenizer: PieceTokenizer) -> PieceTokenizer:
    return PieceTokenizer(tokenizer.backend, min(tokenizer.max_length, intended_length(name)))
