"""Any Hugging Face encoder, through torch."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from keystrata.arrays import Floats, running_total
from keystrata.encoders import Encoding
from keystrata.encoders.windows import batch_by_length, cut_windows
from keystrata.errors import KeystrataError, first_line

_MAX_WINDOW = 512
_BATCH_PIECES = {"cpu": 2048, "cuda": 16384}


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


def _load(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    try:
        with _quiet_loading():
            model = transformers.AutoModel.from_pretrained(name, dtype=dtype)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    except Exception as error:  # the hub, the network and each file format raise their own kinds
        fix = (
            "check that the folder holds a model and tokenizer saved by transformers"
            if Path(name).is_dir()
            else "check the name and the connection to huggingface.co, or give a local folder"
        )
        cause = first_line(error)
        raise KeystrataError(f"cannot load the encoder {name}: {cause}; {fix}") from error
    return tokenizer, model.get_encoder() if model.config.is_encoder_decoder else model


def has_fast_bfloat16() -> bool:
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


class TransformerEncoder:
    """A word is the mean of its last-layer pieces; the text, the mean of its windows' first.

    Only windows of one text share a batch, so no result depends on other documents.
    """

    def __init__(self, name: str, threads: int | None = None) -> None:
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        halve = self._device == "cpu" and has_fast_bfloat16()
        self._tokenizer, model = _load(name, torch.bfloat16 if halve else torch.float32)
        self._model = model.to(self._device).eval()
        self._threads = threads
        self._lock = threading.Lock()

        probe = self._tokenizer("a", return_special_tokens_mask=True)
        own = np.flatnonzero(np.array(probe["special_tokens_mask"]) == 0)
        self._prefix: list[int] = probe["input_ids"][: own[0]]
        self._suffix: list[int] = probe["input_ids"][own[-1] + 1 :]
        positions = getattr(model.config, "max_position_embeddings", _MAX_WINDOW)
        window = min(positions, self._tokenizer.model_max_length, _MAX_WINDOW)
        self._window: int = window - len(self._prefix) - len(self._suffix)

    def encode(self, sentences: Sequence[Sequence[str]], max_pieces: int | None) -> Encoding:
        with self._lock:
            pieces = self._pieces(list(chain.from_iterable(sentences)))
            before = running_total(np.array([len(word) for word in pieces], np.int64))
            if max_pieces is not None:
                before = before[: before.searchsorted(max_pieces, "right")]
            bounds = running_total(np.array([len(sentence) for sentence in sentences], np.int64))
            windows = cut_windows(before, bounds, self._window)
            inputs = [list(chain(self._prefix, *pieces[a:b], self._suffix)) for a, b in windows]

            vectors = np.zeros((len(before) - 1, self._model.config.hidden_size), np.float32)
            whole = np.zeros(vectors.shape[1], np.float32)
            for index, states in self._run(inputs):
                start, stop = windows[index]
                offsets = before[start : stop + 1] - before[start]
                own = states[len(self._prefix) :][: offsets[-1]]
                vectors[start:stop] = np.add.reduceat(own, offsets[:-1]) / np.diff(offsets)[:, None]
                whole += states[0] * (offsets[-1] / before[-1])
        return Encoding(vectors, whole)

    def _pieces(self, words: list[str]) -> list[list[int]]:
        distinct = list(dict.fromkeys(words))
        if not distinct:
            return []
        # The tokenizer refuses lone surrogates, and drops some characters altogether.
        clean = [word.encode(errors="replace").decode() for word in distinct]
        encoded = self._tokenizer(clean, add_special_tokens=False, verbose=False)["input_ids"]
        unknown = [self._tokenizer.unk_token_id or 0]
        known = {
            w: ids[: self._window] or unknown for w, ids in zip(distinct, encoded, strict=True)
        }
        return [known[word] for word in words]

    def _run(self, inputs: list[list[int]]) -> Iterator[tuple[int, Floats]]:
        callers_threads = torch.get_num_threads()
        torch.set_num_threads(self._threads or callers_threads)
        try:
            for batch in batch_by_length(list(map(len, inputs)), _BATCH_PIECES[self._device]):
                ids = torch.full(
                    (len(batch), len(inputs[batch[0]])), self._tokenizer.pad_token_id or 0
                )
                mask = torch.zeros_like(ids)
                for row, index in enumerate(batch):
                    ids[row, : len(inputs[index])] = torch.tensor(inputs[index])
                    mask[row, : len(inputs[index])] = 1
                with torch.inference_mode():
                    output = self._model(
                        input_ids=ids.to(self._device), attention_mask=mask.to(self._device)
                    )
                yield from zip(batch, output.last_hidden_state.float().cpu().numpy(), strict=True)
        finally:
            torch.set_num_threads(callers_threads)
