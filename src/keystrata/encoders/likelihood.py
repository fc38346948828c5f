"""How likely an encoder-decoder finds each of several endings to one prompt."""

import copy
import inspect
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForSeq2SeqLM, DynamicCache, EncoderDecoderCache

from keystrata.arrays import Floats
from keystrata.encoders.transformer import inference_setting, inferring, load_pretrained

_BATCH_ROWS = 24


class Likelihoods:
    def __init__(self, name: str, threads: int | None) -> None:
        self._device, dtype = inference_setting()
        self.tokenizer, model = load_pretrained(name, dtype, AutoModelForSeq2SeqLM)
        self._model = model.to(self._device).eval()
        self._threads = threads
        arguments = inspect.signature(model.forward).parameters  # renamed within transformers 5
        self._cache_name = "cache" if "cache" in arguments else "past_key_values"

    def pieces(self, text: str) -> list[int]:
        clean = text.encode(errors="replace").decode()
        ids: list[int] = self.tokenizer.backend.encode(clean, add_special_tokens=False).ids
        return ids

    def __call__(self, source: str, prompt: str, endings: Sequence[list[int]]) -> Floats:
        """Each ending's summed log-probability. The source and the prompt are read only once."""
        source_ids = self.tokenizer.framed([self.pieces(source)[: self.tokenizer.window]])
        # As in PromptRank's released code, the start piece takes the place of the first.
        prompt_ids = [self._model.config.decoder_start_token_id, *self.pieces(prompt)[1:]]
        totals = np.zeros(len(endings))
        with inferring(self._threads):
            read = self._model(
                input_ids=self._tensor([source_ids]),
                decoder_input_ids=self._tensor([prompt_ids[:-1]]),
                use_cache=True,
            )
            order = sorted(range(len(endings)), key=lambda row: -len(endings[row]))
            for top in range(0, len(order), _BATCH_ROWS):
                rows = order[top : top + _BATCH_ROWS]
                totals[rows] = self._continue(read, prompt_ids[-1], [endings[row] for row in rows])
        return totals

    def _continue(self, read: Any, last_piece: int, endings: list[list[int]]) -> Floats:
        """The first ending is the longest."""
        count, length = len(endings), len(endings[0])
        targets = self._tensor([(ending + [-1] * length)[:length] for ending in endings])
        inputs = self._tensor([[last_piece, *ending, *[0] * length][:length] for ending in endings])
        # Views of what was read, since a copy for each row would take most of the time.
        cache = EncoderDecoderCache(DynamicCache(), DynamicCache())
        kept = read[self._cache_name]
        for part in ("self_attention_cache", "cross_attention_cache"):
            getattr(cache, part).layers = list(map(copy.copy, getattr(kept, part).layers))
            for layer in getattr(cache, part).layers:
                layer.keys = layer.keys.expand(count, -1, -1, -1)
                layer.values = layer.values.expand(count, -1, -1, -1)
        cache.is_updated = dict(kept.is_updated)
        logits = self._model(
            encoder_outputs=(read.encoder_last_hidden_state.expand(count, -1, -1),),
            decoder_input_ids=inputs,
            **{self._cache_name: cache},
        ).logits
        losses = cross_entropy(
            logits.flatten(0, 1).float(), targets.flatten(), ignore_index=-1, reduction="none"
        )
        totals: Floats = -losses.view(count, length).sum(dim=1).cpu().numpy()
        return totals

    def _tensor(self, ids: list[list[int]]) -> torch.Tensor:
        return torch.tensor(ids, device=self._device)


load_likelihoods = lru_cache(maxsize=1)(Likelihoods)
