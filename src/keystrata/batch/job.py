"""All that is done for one document, in a form that can be sent to another process."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from keystrata.extractor import Extractor, engine_of, phrases_or_raise
from keystrata.io.documents import Item, Unopened
from keystrata.io.options import ReadOptions
from keystrata.output.result import Result
from keystrata.selection import Selection
from keystrata.sentences import shaded_sentences


class Outcome(NamedTuple):
    rendered: Any
    error: str | None
    phrases: list[tuple[str, str]]  # keys and texts, where the collection is tallied


def result_of(
    item: Item, extractor: Extractor, selection: Selection, shaded: bool = False
) -> Result:
    """A failure is a result too, so that one document never stops a batch."""
    if item.error:
        return Result(item.document, error=item.error, record=item.record)
    (found,) = engine_of(extractor).run([item.document], selection, with_rankings=shaded)
    if found.error:
        return Result(item.document, error=f"{item.place}: {found.error}", record=item.record)
    return Result(
        item.document,
        phrases_or_raise(found),
        method=found.method if found.method_by_language else None,
        record=item.record,
        sentences=shaded_sentences(found.ranking) if shaded and found.ranking else (),
    )


@dataclass(frozen=True)
class Job:
    extractor: Extractor
    selection: Selection
    reading: ReadOptions
    render: Callable[[Result], Any]
    shaded: bool = False
    tallied: bool = False

    def __call__(self, entry: Item | Unopened) -> Outcome:
        item = entry.open(self.reading) if isinstance(entry, Unopened) else entry
        result = result_of(item, self.extractor, self.selection, self.shaded)
        phrases = [(p.key, p.text) for p in result.keyphrases] if self.tallied else []
        return Outcome(self.render(result), result.error, phrases)

    def run_all(self, entries: Iterable[Item | Unopened]) -> tuple[list[Outcome], list[str]]:
        """Also gives the warnings, for the process that owns the terminal to show."""
        with warnings.catch_warnings(record=True) as caught:
            return list(map(self, entries)), [str(warning.message) for warning in caught]
