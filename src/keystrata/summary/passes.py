"""What the passes over a collection share: a chunk's words, without its boilerplate."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.engine import Extraction
from keystrata.extractor import Extractor, engine_of
from keystrata.selection import Selection
from keystrata.summary.boilerplate import Boilerplate
from keystrata.summary.corpus import Chunk
from keystrata.text.spans import Spans
from keystrata.text.words import Words

Done = TypeVar("Done")


@dataclass(frozen=True)
class Reader:
    extractor: Extractor
    selection: Selection
    boilerplate: Boilerplate

    @property
    def is_listed(self) -> bool:
        """Whether the phrases are the user's own, which are neither merged nor thinned out."""
        return any(
            self.selection.options.get(name) is not None for name in ("candidates", "vocabulary")
        )

    def process(
        self, chunk: Chunk, work: Callable[[Words, Bools], Done]
    ) -> tuple[list[Extraction], Iterator[tuple[Ints, Done]]]:
        """As `Engine.process`. `work` is also told which words are boilerplate, and what it makes
        of a group comes with those documents' places in the collection.
        """
        engine = engine_of(self.extractor)
        results, done = engine.process(chunk.documents, lambda w: work(w, self._boilerplate_in(w)))
        return results, ((chunk.numbers[places], value) for places, value in done)

    def _boilerplate_in(self, words: Words) -> Bools:
        ends = [*words.title_offsets[1:].tolist(), len(words.source)]
        bodies = zip(words.body_offsets.tolist(), ends, strict=True)
        found = [span for body in bodies for span in self.boilerplate.spans(words.source, *body)]
        starts, stops = words.starts.searchsorted(np.array(found, np.int64).reshape(-1, 2).T)
        return Spans(starts, stops).cover(len(words))
