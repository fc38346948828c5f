"""An encoder that keeps its output on disk, so that sweeps and reruns pay for it once."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from keystrata import Encoding, Joint
from keystrata.encoders import load_encoder


class CachedEncoder:
    def __init__(self, cache: Path, name: str = str(Joint.encoder)) -> None:
        self._name = name
        self._folder = cache / "encodings" / name.replace("/", "--")
        self._folder.mkdir(parents=True, exist_ok=True)

    def encode(self, sentences: Sequence[Sequence[str]], max_pieces: int | None) -> Encoding:
        digest = hashlib.sha256(json.dumps([sentences, max_pieces]).encode()).hexdigest()
        path = self._folder / f"{digest}.npy"
        if not path.exists():
            encoding = load_encoder(self._name, None).encode(sentences, max_pieces)
            partial = path.with_suffix(f".{os.getpid()}.npy")
            np.save(partial, np.vstack(encoding).astype(np.float16))
            partial.replace(path)
        rows = np.load(path).astype(np.float32)
        return Encoding(rows[:-1], rows[-1])
