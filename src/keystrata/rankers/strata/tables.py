"""What `strata` looks up: word-piece vectors, and how phrases fared in its training corpus."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import Ints

MEANING_WIDTH = 128


def short_hashes(hashes: Ints) -> Ints:
    return (hashes >> 32).astype(np.int32)


@dataclass(frozen=True, slots=True)
class Tables:
    piece_vectors: Ints  # eight bits each, all of one length
    phrase_hashes: Ints  # sorted
    # For each phrase, three numbers of documents: labelled ones that contain it, those that list
    # it as a keyword, and general ones that contain it.
    phrase_counts: Ints

    def meanings(self, pieces: Ints) -> Ints:
        vectors: Ints = self.piece_vectors.take(pieces, axis=0).sum(axis=0, dtype=np.int16)
        return vectors

    def corpus_counts(self, hashes: Ints) -> Ints:
        short = short_hashes(hashes)
        rows = self.phrase_hashes.searchsorted(short)
        known = self.phrase_hashes.take(rows, mode="clip") == short
        counts: Ints = self.phrase_counts.take(rows, axis=0, mode="clip").T * known
        return counts
