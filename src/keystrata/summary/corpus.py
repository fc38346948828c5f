"""A collection, read once and set aside for the passes that a summary makes over it."""

import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from numbers import Integral
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.io.columns import as_cell
from keystrata.output.spool import Spool
from keystrata.summary.dates import DateColumn, fitting_period, periods_of
from keystrata.summary.options import SummaryOptions
from keystrata.summary.tallies import digest
from keystrata.types import Document

_CHUNK_DOCUMENTS, _CHUNK_CHARACTERS = 2_000, 200_000
BLANK_GROUP = "(blank)"

GroupName = str | int
Stored = list[tuple[str, str | None]]  # a chunk's texts and titles


class Record(NamedTuple):
    document: Document
    place: str  # for messages
    group: object = None
    date: object = None
    error: str | None = None


class Chunk(NamedTuple):
    """The unit of work. Its bounds depend on the input alone, so the workers change no result."""

    numbers: Ints  # each document's place in the collection
    documents: list[Document]


class Outcome(NamedTuple):
    """What the ranking made of one document."""

    language: str  # in which it was read
    warnings: tuple[str, ...]
    error: str | None


def _group_name(value: object) -> GroupName:
    is_whole = isinstance(value, float) and value.is_integer()
    if isinstance(value, Integral | float) and (is_whole or not isinstance(value, float | bool)):
        return int(value)
    return as_cell(value).strip() or BLANK_GROUP


def _natural_order(name: GroupName) -> tuple[bool, float, str]:
    text = str(name)
    is_number = text.removeprefix("-").replace(".", "", 1).isdecimal()
    return name == BLANK_GROUP, float(text) if is_number else np.inf, text.casefold()


class Corpus:
    """The texts are on disk; each array here has an entry for every document.

    Attributes:
        counted: Has a text, has not failed, and is no repeat within its group.
        distinct: Is the one that stands for its text in the whole collection.
        copies: How many documents of its group a counted one stands for.
    """

    def __init__(
        self, records: Iterable[Record], options: SummaryOptions, spool: Spool[Stored]
    ) -> None:
        self._spool = spool
        self.ids: list[str | int | None] = []
        self.characters = 0
        self._places: list[str] = []
        self._languages: list[str | None] = []
        self.errors: dict[int, str] = {}
        self.warnings: dict[int, tuple[str, ...]] = {}
        self._digests, self._group_codes = array("q"), array("i")
        self._groups: dict[str, tuple[int, GroupName]] = {}
        self._dates = DateColumn(options.date_order) if options.dated else None
        self._store(records)
        self._settle(options)

    def _store(self, records: Iterable[Record]) -> None:
        waiting, characters = [], 0
        for record in records:
            self._note(record)
            document = record.document
            waiting.append((document.text, document.title))
            characters += len(document.text)
            if len(waiting) == _CHUNK_DOCUMENTS or characters >= _CHUNK_CHARACTERS:
                self._spool.append(waiting)
                waiting, characters = [], 0
        self._spool.append(waiting)

    def _note(self, record: Record) -> None:
        document, name = record.document, _group_name(record.group)
        if record.error:
            self.errors[len(self.ids)] = record.error
        self.ids.append(document.id)
        self._places.append(record.place)
        self._languages.append(document.language and sys.intern(document.language))
        self.characters += len(document.text)
        content = " ".join(f"{document.title or ''} {document.text}".split())
        self._digests.append(digest(content) if content else 0)
        self._group_codes.append(self._groups.setdefault(str(name), (len(self._groups), name))[0])
        if self._dates:
            self._dates.add(record.date, record.place)

    def _settle(self, options: SummaryOptions) -> None:
        digests = np.array(self._digests, np.int64)
        has_text = digests != 0
        self.empty = int((~has_text).sum()) - len(self.errors)

        codes = np.array(self._group_codes, np.int64)
        used = set(codes[has_text].tolist())
        named = sorted(
            (g for g in self._groups.values() if g[0] in used), key=lambda g: _natural_order(g[1])
        )
        self.group_names = [name for _, name in named]
        renumbered = np.full(len(self._groups), -1)
        renumbered[[code for code, _ in named]] = np.arange(len(named))
        self.group_of: Ints = renumbered[codes]

        dated = self._dates is not None and has_text.any()
        self.days = self._dates.days() if self._dates and dated else np.zeros(len(codes), np.int64)

        # The earliest of equal texts stands for them, wherever it is in the input.
        order = np.where(self.days > 0, self.days, np.inf).argsort(kind="stable")
        self.distinct: Bools = has_text & (_copies(digests, order) > 0)
        self.copies = _copies(digests + self.group_of, order)
        if options.keep_repeats:
            self.copies[:] = 1
        self.counted: Bools = has_text & (self.copies > 0)
        self.repeats = int(has_text.sum() - self.counted.sum())
        self.period = options.period or fitting_period(self.days)
        self.period_names, self.period_of = periods_of(self.days * self.counted, self.period)

    def chunks(self, chosen: Bools) -> Iterator[Chunk]:
        first = 0
        for rows in self._spool:
            numbers = first + chosen[first : first + len(rows)].nonzero()[0]
            documents = [
                Document(*rows[number - first], language=self._languages[number])
                for number in numbers.tolist()
            ]
            if documents:
                yield Chunk(numbers, documents)
            first += len(rows)

    def note_results(self, numbers: Ints, results: Sequence[Outcome]) -> None:
        """From here on a document's language is settled, and one that failed is not counted."""
        for number, result in zip(numbers.tolist(), results, strict=True):
            self._languages[number] = result.language
            if result.warnings:
                self.warnings[number] = result.warnings
            if result.error:
                self.errors[number] = f"{self._places[number]}: {result.error}"
                self.counted[number] = False

    def languages(self) -> list[str]:
        """Those of the counted documents, the commonest first."""
        codes = Counter(compress(self._languages, self.counted.tolist()))
        return [code for code, _ in codes.most_common() if code]


def _copies(keys: Ints, order: Ints) -> Ints:
    """For the first in this order with each key, how many have that key; 0 for the others."""
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    copies = np.zeros(len(keys), np.int64)
    copies[order[firsts]] = counts
    return copies
