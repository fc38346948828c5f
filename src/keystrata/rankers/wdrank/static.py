"""Static word vectors for a tagger without an encoder."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from keystrata.arrays import Floats, Ints
from keystrata.model_folder import ModelFolder
from keystrata.text.normal_form import fold
from keystrata.text.pieces import PIECES
from keystrata.text.words import Words
from keystrata.version1.tagger import first_vocabulary

_VECTORS, _WORDS = "vectors.safetensors", "words.json"
_PIECE_SCALE = 1 / 128


@dataclass(frozen=True)
class StaticVectors:
    """Rows for whole words, the last one for unknown words; or else rows for word pieces."""

    table: Floats | Ints
    rows: dict[str, int] | None = None

    def __call__(self, words: Words) -> Floats:
        if self.rows is None:
            pieces = self.table[first_vocabulary().table(words)[words.spelling_of, PIECES]].astype(
                np.float32
            )
            sums: Floats = pieces.sum(axis=1) * np.float32(_PIECE_SCALE)
            return sums
        rows = [self.rows.get(form, self.rows.get(fold(form), -1)) for form in words.forms]
        return self.table[rows].astype(np.float32)

    def write(self, folder: Path) -> None:
        (folder / _VECTORS).write_bytes(save({"table": self.table}))
        if self.rows is not None:
            (folder / _WORDS).write_text(json.dumps(self.rows), encoding="utf-8")

    @classmethod
    def read(cls, folder: ModelFolder) -> "StaticVectors":
        rows = json.loads(folder.file(_WORDS).read_bytes()) if _WORDS in folder.checksums else None
        return cls(load_file(folder.file(_VECTORS))["table"], rows)
