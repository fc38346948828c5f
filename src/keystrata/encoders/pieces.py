"""Words as an encoder's word pieces."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

MAX_WINDOW = 512


class PieceTokenizer:
    """Wraps a `tokenizers.Tokenizer`. ``window`` is the room between the special pieces."""

    def __init__(self, backend: Any, max_length: int = MAX_WINDOW) -> None:
        backend.no_padding()
        backend.no_truncation()
        self.backend = backend
        self.max_length = min(max_length, MAX_WINDOW)
        probe = backend.encode("a")
        own = [index for index, special in enumerate(probe.special_tokens_mask) if not special]
        self.prefix: list[int] = probe.ids[: own[0]]
        self.suffix: list[int] = probe.ids[own[-1] + 1 :]
        self.window = self.max_length - len(self.prefix) - len(self.suffix)
        self._unknown = [backend.token_to_id("[UNK]") or backend.token_to_id("<unk>") or 0]

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """For each word, at least one piece and at most a window of them."""
        known = {}
        for word in dict.fromkeys(words):
            # The tokenizer refuses lone surrogates, and drops some characters altogether.
            clean = word[: 8 * MAX_WINDOW].encode(errors="replace").decode()
            ids = self.backend.encode(clean, add_special_tokens=False).ids
            known[word] = ids[: self.window] or self._unknown
        return [known[word] for word in words]

    def framed(self, pieces: Sequence[list[int]]) -> list[int]:
        return list(chain(self.prefix, *pieces, self.suffix))
