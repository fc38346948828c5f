"""The passes that a summary makes over a collection, in their order.

Each sends chunks to the workers and merges the tallies that come back: of recurring lines, of the
candidates' weights, and of the documents that hold each phrase. A report then needs their places.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.batch.workers import Workers
from keystrata.errors import OptionError
from keystrata.extractor import Extractor
from keystrata.progress import with_progress
from keystrata.selection import Selection, SelectionOptions
from keystrata.summary.boilerplate import Boilerplate, count_lines
from keystrata.summary.corpus import Chunk, Corpus
from keystrata.summary.counting import Finder, Marks
from keystrata.summary.counts import Counts
from keystrata.summary.findings import Findings
from keystrata.summary.options import SummaryOptions
from keystrata.summary.passes import Reader
from keystrata.summary.result import Census, Summary, SummaryPhrase
from keystrata.summary.shortlist import Shortlist
from keystrata.summary.steering import Steering
from keystrata.summary.tallies import Sums
from keystrata.summary.weighing import Weighed, Weigher
from keystrata.text.languages import ENGLISH, load_language

Done = TypeVar("Done")


def _recurring_lines(chunk: Chunk) -> Sums:
    return count_lines([document.text for document in chunk.documents])


class Study:
    def __init__(
        self,
        corpus: Corpus,
        options: SummaryOptions,
        extractor: Extractor,
        selection: Selection,
        workers: Workers,
        show_progress: bool = False,
    ) -> None:
        self.corpus, self.options = corpus, options
        self._workers, self._show_progress = workers, show_progress
        if options.grouped and len(corpus.group_names) == 1:
            raise OptionError(
                f'every document is in the group "{corpus.group_names[0]}", so there is nothing '
                "to compare it with; leave out the groups, or keep more rows"
            )
        boilerplate = Boilerplate()
        if not options.keep_boilerplate:
            lines = self._pass("finding boilerplate", _recurring_lines, corpus.distinct)
            boilerplate = Boilerplate.among(lines, int(corpus.distinct.sum()))

        given = selection.options
        # Seeds act on the final list, and acronyms are merged over the whole collection.
        unsteered: SelectionOptions = {
            **given,
            "seeds": None,
            "merge_acronyms": selection.vocabulary is not None,
        }
        reader = Reader(extractor, Selection(None, **unsteered), boilerplate)
        weighed = self._pass("ranking", Weigher(reader), corpus.counted)
        shortlist = Shortlist(self._noting_results(weighed), reader)

        self._finder = Finder(reader, shortlist.sought)
        found = self._pass("counting", self._finder.count, corpus.counted) if shortlist else ()
        languages = corpus.languages()
        join_alike = len(languages) > 1 and selection.vocabulary is None
        counts = Counts(found, corpus, len(shortlist), join_alike)
        shortlist.credit(counts.owners)
        steering = Steering(
            frozenset(given.get("seeds") or ()),
            given.get("diversity", 0),
            load_language(languages[0]) if languages else ENGLISH,
        )
        self.findings = Findings(corpus, shortlist, counts, steering)

    def _pass(self, label: str, task: Callable[[Chunk], Done], chosen: Bools) -> Iterator[Done]:
        chunks = self.corpus.chunks(chosen)
        shown = with_progress(chunks, label, self._show_progress, size=lambda c: len(c.numbers))
        return self._workers.map(task, shown)

    def _noting_results(self, parts: Iterable[Weighed]) -> Iterator[Weighed]:
        for part in parts:
            self.corpus.note_results(part.numbers, part.results)
            yield part
        for caution in dict.fromkeys(c for each in self.corpus.warnings.values() for c in each):
            warnings.warn(caution, stacklevel=1)

    def census(self) -> Census:
        corpus, findings = self.corpus, self.findings
        names = corpus.group_names if self.options.grouped else []
        undated = corpus.counted & (corpus.period_of < 0)
        return Census(
            documents=findings.total,
            repeats=corpus.repeats,
            empty=corpus.empty,
            failed=len(corpus.errors),
            with_boilerplate=findings.shortlist.with_boilerplate,
            undated=int(undated.sum()) if self.options.dated else 0,
            groups={name: findings.size(group) for group, name in enumerate(names)},
            periods=corpus.period_names,
            has_ids=findings.shortlist.vocabulary is not None,
        )

    def summary(self, top_k: int | None, rising: bool) -> Summary:
        findings, phrases = self.findings, list[SummaryPhrase]()
        for group in range(len(self.corpus.group_names)) if self.options.grouped else [None]:
            if rising:
                listing = findings.rising(group, top_k)
            elif group is None:
                listing = findings.leading(top_k)
            else:
                listing = findings.distinctive(group, top_k)
            phrases += findings.described(group, listing)
        return Summary(phrases, self.census())

    def marks(self, phrases: Ints, chosen: Bools) -> dict[int, Marks]:
        """Where the chosen documents hold these phrases, each named by its place among them."""
        names = np.full(len(self.findings.shortlist), -1)
        names[phrases] = np.arange(len(phrases))
        task = partial(self._finder.mark, names[self.findings.counts.owners])
        chosen = chosen & self.corpus.counted
        parts = self._pass("marking", task, chosen) if len(phrases) else ()
        return {number: marks for part in parts for number, marks in part.items()}
