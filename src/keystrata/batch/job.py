"""All that `extract` does for a group of documents, in a form that another process can take."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from keystrata.batch.feed import Entry, Feed, characters
from keystrata.batch.workers import Workers
from keystrata.engine import Extraction, groups
from keystrata.extractor import Extractor, engine_of
from keystrata.io.documents import Item, Unopened
from keystrata.io.options import ReadOptions
from keystrata.output.result import Result
from keystrata.selection import Selection
from keystrata.sentences import shaded_sentences
from keystrata.types import Document, key_and_name


class Outcome(NamedTuple):
    rendered: Any
    error: str | None
    warnings: Sequence[str]
    phrases: list[tuple[str, str]]  # keys and names, where the collection is tallied


@dataclass(frozen=True)
class Job:
    """A failure is an outcome too, so that one document never stops a run."""

    extractor: Extractor
    selection: Selection
    reading: ReadOptions
    render: Callable[[Result], Any]
    shaded: bool = False
    tallied: bool = False

    def run(
        self, files: Sequence[str], workers: Workers, skipped: int = 0
    ) -> Iterator[list[Outcome]]:
        """The outcomes of the files' documents, a group at a time and in order."""
        feed = Feed(files, self.reading, skipped)
        for outcomes, seconds in workers.map(self._timed, feed):
            feed.pace(len(outcomes), seconds)
            yield outcomes

    def _timed(self, entries: list[Entry]) -> tuple[list[Outcome], float]:
        start = time.perf_counter()
        items = (e.open(self.reading) if isinstance(e, Unopened) else e for e in entries)
        # Cut again, since a file's size says little of its text.
        outcomes = [one for group in groups(items, characters) for one in self._outcomes(group)]
        return outcomes, time.perf_counter() - start

    def _outcomes(self, items: list[Item]) -> Iterator[Outcome]:
        sound = [item.document for item in items if not item.error]
        extractions = iter(engine_of(self.extractor).run(sound, self.selection, self.shaded))
        for item in items:
            extraction = None if item.error else next(extractions)
            try:
                outcome = self._outcome(self._result(item, extraction))
            except MemoryError:
                cause = f"{item.place}: there is not enough memory for the document; split it"
                outcome = self._outcome(Result(Document("", id=item.document.id), error=cause))
            yield outcome

    def _result(self, item: Item, extraction: Extraction | None) -> Result:
        if extraction is None or extraction.error:
            error = item.error if extraction is None else f"{item.place}: {extraction.error}"
            return Result(item.document, error=error, record=item.record)
        result = Result.of(item.document, extraction, item.record)
        if self.shaded and extraction.ranking is not None:
            return replace(result, sentences=shaded_sentences(extraction.ranking))
        return result

    def _outcome(self, result: Result) -> Outcome:
        phrases = list(map(key_and_name, result.keyphrases)) if self.tallied else []
        return Outcome(self.render(result), result.error, result.warnings, phrases)
