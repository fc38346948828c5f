"""A document as the tagger's input, in overlapping windows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from keystrata.arrays import Floats, Ints, group, running_total
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.rankers.maths.counts import Counts
from keystrata.text.tagger import Analysis
from keystrata.text.words import Words

POSITIONS = 512  # later words share the last one
_STATIC_WINDOW = 512
_OVERLAP = 0.25


class Window(NamedTuple):
    words: slice
    labelled: slice  # the words that lie further from an edge here than in any other window
    inputs: dict[str, Any]


def overlapping_windows(pieces_before: Ints, size: int) -> Iterator[tuple[slice, slice]]:
    """The words that each window reads, and those that it labels."""
    count = len(pieces_before) - 1
    start = done = 0
    while done < count:
        stop = int(pieces_before.searchsorted(pieces_before[start] + size, "right")) - 1
        following = int(pieces_before.searchsorted(pieces_before[stop] - _OVERLAP * size))
        following = max(following, start + 1)
        labelled_to = count if stop == count else (following + stop) // 2
        if labelled_to > done:
            yield slice(start, stop), slice(done, labelled_to)
        start, done = following, max(done, labelled_to)


@dataclass(frozen=True)
class Reader:
    source: PieceTokenizer | Callable[[Words], Floats]  # an encoder's pieces, or static vectors
    counts: Counts

    def tfidf(self, words: Words, counted: bool) -> Floats:
        """A training document, being ``counted`` already, is taken out to look like a new one."""
        hashes = words.stems
        stems, _, bounds = group(hashes)
        documents = self.counts.documents + 1 - counted
        idf = np.log2(documents / (self.counts.lookup(hashes) + 1 - counted))
        values: Floats = (np.diff(bounds)[stems] / len(words) * idf).astype(np.float32)
        return values

    def windows(self, analysis: Analysis, counted: bool = False) -> Iterator[Window]:
        words = analysis.words
        columns: dict[str, Any] = {
            "tags": analysis.tags.astype(np.int64),
            "positions": np.arange(len(words)).clip(max=POSITIONS - 1),
            "tfidf": self.tfidf(words, counted),
        }
        if isinstance(self.source, PieceTokenizer):
            pieces = self.source.pieces(words.forms)
            before, size = running_total(np.array(list(map(len, pieces)))), self.source.window
        else:
            columns["vectors"] = self.source(words)
            before, size = np.arange(len(words) + 1), _STATIC_WINDOW
        for read, labelled in overlapping_windows(before, size):
            inputs = {name: column[read] for name, column in columns.items()}
            if isinstance(self.source, PieceTokenizer):
                inputs["pieces"] = np.array(self.source.framed(pieces[read]), np.int64)
                inputs["firsts"] = before[read] - before[read.start] + len(self.source.prefix)
            yield Window(read, labelled, inputs)
