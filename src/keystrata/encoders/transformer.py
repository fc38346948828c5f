"""Any Hugging Face encoder, through torch."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers

from keystrata.arrays import Floats, Ints
from keystrata.encoders.cards import as_its_card_says
from keystrata.encoders.pieces import MAX_WINDOW, PieceTokenizer
from keystrata.encoders.windowed import WindowedEncoder, load_failure


@contextmanager
def _quiet_loading() -> Iterator[None]:
    """Hide the table of unused head weights, and retries that the final error sums up."""
    loggers = [logging.getLogger(name) for name in ("transformers", "huggingface_hub")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def load_pretrained(
    name: str, dtype: torch.dtype, kind: Any = transformers.AutoModel
) -> tuple[PieceTokenizer, Any]:
    try:
        with _quiet_loading():
            model = kind.from_pretrained(name, dtype=dtype)
            tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True)
            backend = tokenizer.backend_tokenizer
    except Exception as error:  # the hub, the network and each file format raise their own kinds
        raise load_failure(name, error) from error
    return PieceTokenizer(backend, min(_positions(model), tokenizer.model_max_length)), model


def _positions(model: Any) -> int:
    """RoBERTa and its kin number positions from after their padding's index."""
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    positions: int = getattr(model.config, "max_position_embeddings", MAX_WINDOW)
    return positions if padding is None else positions - int(padding) - 1


def load_encoder_stack(name: str, dtype: torch.dtype) -> tuple[PieceTokenizer, Any]:
    tokenizer, model = load_pretrained(name, dtype)
    return tokenizer, model.get_encoder() if model.config.is_encoder_decoder else model


def has_fast_bfloat16() -> bool:
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def has_accelerator() -> bool:
    return torch.cuda.is_available() or has_fast_bfloat16()


def inference_setting() -> tuple[str, torch.dtype]:
    if torch.cuda.is_available():
        return "cuda", torch.float32
    return "cpu", torch.bfloat16 if has_fast_bfloat16() else torch.float32


@contextmanager
def inferring(threads: int | None) -> Iterator[None]:
    callers_threads = torch.get_num_threads()
    torch.set_num_threads(threads or callers_threads)
    try:
        with torch.inference_mode():
            yield
    finally:
        torch.set_num_threads(callers_threads)


class TransformerEncoder(WindowedEncoder):
    def __init__(self, name: str, threads: int | None = None) -> None:
        self._device, dtype = inference_setting()
        tokenizer, model = load_encoder_stack(name, dtype)
        self._model = model.to(self._device).eval()
        self._threads = threads
        batch_pieces = 16384 if self._device == "cuda" else 2048
        super().__init__(as_its_card_says(name, tokenizer), batch_pieces)

    def _states(self, ids: Ints, mask: Ints) -> Floats:
        with inferring(self._threads):
            output = self._model(
                input_ids=torch.tensor(ids, device=self._device),
                attention_mask=torch.tensor(mask, device=self._device),
            )
            states: Floats = output.last_hidden_state.float().cpu().numpy()
        return states
