"""What `strata` looks up: word-piece vectors, and how phrases fared in its training corpus."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from keystrata.arrays import Ints

MEANING_WIDTH = 128


def short_hashes(hashes: Ints) -> Ints:
    return (hashes >> 32).astype(np.int32)


@dataclass(frozen=True, slots=True)
class Tables:
    piece_vectors: Ints  # eight bits each, all of one length
    phrase_hashes: Ints  # sorted
    phrase_counts: Ints  # for each phrase, the numbers of documents that the reader names

    @classmethod
    def read(cls, path: Path) -> "Tables":
        return cls(**load_file(path))

    def write(self, path: Path) -> None:
        path.write_bytes(save(asdict(self)))

    def meanings(self, pieces: Ints) -> Ints:
        """The sum of the vectors in each row of pieces."""
        vectors: Ints = self.piece_vectors.take(pieces.T, axis=0).sum(axis=0, dtype=np.int16)
        return vectors

    def corpus_counts(self, hashes: Ints) -> Ints:
        """A row for each count, and a column for each hash."""
        short = short_hashes(hashes)
        order = short.argsort()  # a search for rising values stays in the processor's cache
        rows = np.empty(len(short), np.int64)
        rows[order] = self.phrase_hashes.searchsorted(short[order])
        known = self.phrase_hashes.take(rows, mode="clip") == short
        counts: Ints = self.phrase_counts.take(rows, axis=0, mode="clip").T * known
        return counts
