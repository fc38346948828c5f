"""In how many documents of a corpus each phrase occurs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save

from keystrata.arrays import Floats, Ints
from keystrata.model_folder import ModelFolder, cached_by_folder, writing_folder
from keystrata.runtime import MODELS_FOLDER
from keystrata.text.boundaries import content_ngrams
from keystrata.text.words import Words

BACKGROUND_FOLDER = MODELS_FOLDER / "background"
COUNTS = "counts.safetensors"
_LEAST_MERGE = 1_000_000


@dataclass(frozen=True)
class Counts:
    documents: int
    hashes: Ints  # sorted; the shipped table keeps only their upper halves
    frequencies: Ints

    def lookup(self, hashes: Ints) -> Ints:
        if not len(self.hashes):
            return np.zeros(len(hashes), np.int64)
        own = (hashes >> (64 - 8 * self.hashes.itemsize)).astype(self.hashes.dtype)
        rows = self.hashes.searchsorted(own).clip(max=len(self.hashes) - 1)
        return np.where(self.hashes[rows] == own, self.frequencies[rows], 0).astype(np.int64)

    def idf(self, hashes: Ints) -> Floats:
        """The two ones stand for the document at hand."""
        return np.log2((self.documents + 1) / (self.lookup(hashes) + 1))

    def write(self, path: Path) -> None:
        arrays = {"hashes": self.hashes, "frequencies": self.frequencies}
        path.write_bytes(save({"documents": np.array([self.documents], np.int64), **arrays}))

    @classmethod
    def read(cls, path: Path) -> "Counts":
        arrays = load_file(path)
        return cls(int(arrays["documents"][0]), arrays["hashes"], arrays["frequencies"])


def count_documents(documents: Iterable[Words], longest: int) -> Counts:
    """Every word, and every run of up to ``longest`` content words."""
    return tally(
        np.union1d(words.stems, words.hashes(*content_ngrams(words, longest)))
        for words in documents
    )


def tally(documents: Iterable[Ints]) -> Counts:
    """Merges as it goes, so that memory follows the vocabulary and not the corpus."""
    counts = Counts(0, np.zeros(0, np.int64), np.zeros(0, np.int32))
    waiting: list[Ints] = []
    size = 0
    for hashes in documents:
        waiting.append(hashes)
        size += len(hashes) + 1
        if size > max(_LEAST_MERGE, len(counts.hashes)):
            counts, waiting, size = _merged(counts, waiting), [], 0
    return _merged(counts, waiting)


def _merged(counts: Counts, documents: list[Ints]) -> Counts:
    hashes, rows = np.unique(np.concatenate([counts.hashes, *documents]), return_inverse=True)
    weights = np.ones(len(rows))
    weights[: len(counts.hashes)] = counts.frequencies
    frequencies = np.bincount(rows, weights).astype(np.int32)
    return Counts(counts.documents + len(documents), hashes, frequencies)


def save_counts(path: Path, counts: Counts, settings: Mapping[str, Any], card: str) -> None:
    with writing_folder(path, "tfidf", settings, card) as folder:
        counts.write(folder / COUNTS)


@cached_by_folder("tfidf")
def load_counts(folder: ModelFolder, threads: int | None) -> tuple[Counts, str]:
    """The counts, and the code of their language."""
    return Counts.read(folder.file(COUNTS)), folder.settings["language"]
