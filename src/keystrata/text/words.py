"""A group of documents as one long array of words. One document is a group of one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import Self

import numpy as np

from keystrata.arrays import Bools, Ints, owners_of, running_total, span_sums
from keystrata.text import lexicon
from keystrata.text.hashing import SpanHasher
from keystrata.text.languages import ENGLISH, Language
from keystrata.text.prose import prose_only
from keystrata.text.sentences import NEW_PARAGRAPH, gap_kind, sentence_openers
from keystrata.types import Document, Span

_AFTER_PART = "\n\n"
_DOCUMENT_SALT = 0x2545F4914F6CDD1D
_SHOUTED_WORDS = 3


@dataclass(frozen=True, eq=False)
class Words:
    """Each document's title and then its body, punctuation included. All are in one language."""

    language: Language
    source: str  # the titles and bodies joined, which `starts` and `ends` index

    # For each distinct spelling. Those of a stretch in capitals are in lower case.
    spellings: list[str]
    table: Ints  # its lexicon record

    # For each word.
    forms: list[str]  # as written
    spelling_of: Ints
    flags: Ints
    starts: Ints
    ends: Ints
    sentence_of: Ints
    document_of: Ints

    sentence_bounds: Ints  # each sentence's first word, then the number of words
    document_bounds: Ints  # the same for documents, which may be empty

    # For each document.
    body_starts: Ints  # the first word after its title
    title_offsets: Ints  # where in `source` its title begins
    body_offsets: Ints

    given_tags: Ints | None = None  # for each word, where it has been tagged already

    def __len__(self) -> int:
        return len(self.forms)

    @property
    def document_count(self) -> int:
        return len(self.body_starts)

    def has(self, flags: int) -> Bools:
        """Whether each word has any of these lexicon flags."""
        return (self.flags & flags) > 0

    def column(self, column: int) -> Ints:
        """One column of the lexicon, for each word."""
        return self.table[:, column].take(self.spelling_of)

    @cached_property
    def entries(self) -> SpanHasher:
        """A number for each span, the same for spans that differ in inflection or spelling alone.

        These are private, and tell which spans are one entry of a list.
        """
        return SpanHasher(self.table, self.spelling_of)

    def local_entries(self, starts: Ints, stops: Ints) -> Ints:
        """As ``entries``, but never the same in two documents."""
        salts = self.document_of.take(starts) * np.int64(_DOCUMENT_SALT)
        salted: Ints = self.entries(starts, stops) + salts
        return salted

    @cached_property
    def _stem_table(self) -> Ints:
        return lexicon.stem_records(self.language).table(self.spellings)

    @cached_property
    def hashes(self) -> SpanHasher:
        """A number for each span, the same for spans with the same stems, and so the same key."""
        return SpanHasher(self._stem_table, self.spelling_of)

    @property
    def stems(self) -> Ints:
        """The hash of each word alone."""
        return self._stem_table[:, 0].take(self.spelling_of)

    def sentences(self) -> list[list[str]]:
        return [self.forms[start:stop] for start, stop in pairwise(self.sentence_bounds.tolist())]

    @cached_property
    def _key_of_word(self) -> Callable[[str], str]:
        return lexicon.word_keys(self.language).__getitem__

    def key(self, start: int, stop: int) -> str:
        """The stems of a span of words."""
        return " ".join(map(self._key_of_word, self.forms[start:stop]))

    def written(self, start: int, stop: int) -> str:
        """A span of words as the document has it, with white space collapsed."""
        return " ".join(self.source[self.starts.item(start) : self.ends.item(stop - 1)].split())

    def in_title(self, places: Ints | int) -> Bools:
        found: Bools = places < self.body_starts[self.document_of[places]]
        return found

    def span(self, start: int, stop: int) -> Span:
        """Character offsets into the title or the body, whichever holds these words."""
        offsets = self.title_offsets if self.in_title(start) else self.body_offsets
        shift = offsets.item(self.document_of[start])
        return self.starts.item(start) - shift, self.ends.item(stop - 1) - shift

    def offsets(self) -> tuple[Ints, Ints]:
        """The same for every word: where each starts, and where each ends."""
        part_starts = np.column_stack((self.document_bounds[:-1], self.body_starts)).ravel()
        part_offsets = np.column_stack((self.title_offsets, self.body_offsets)).ravel()
        shifts = part_offsets.repeat(np.diff(part_starts, append=len(self)))
        return (self.starts - shifts).astype(np.int32), (self.ends - shifts).astype(np.int32)

    def document(self, index: int) -> Self:
        """One document, as a group of its own."""
        if self.document_count == 1:
            return self
        return self.section(index, *self.document_bounds[index : index + 2].tolist())

    def section(self, document: int, start: int, stop: int) -> Self:
        """Some words of one document, as a document of their own."""
        used, spelling_of = np.unique(self.spelling_of[start:stop], return_inverse=True)
        sentence_of = self.sentence_of[start:stop] - (self.sentence_of[start] if used.size else 0)
        one = slice(document, document + 1)
        return type(self)(
            language=self.language,
            source=self.source,
            spellings=list(map(self.spellings.__getitem__, used.tolist())),
            table=self.table[used],
            forms=self.forms[start:stop],
            spelling_of=spelling_of,
            flags=self.flags[start:stop],
            starts=self.starts[start:stop],
            ends=self.ends[start:stop],
            sentence_of=sentence_of,
            document_of=np.zeros(stop - start, np.int32),
            sentence_bounds=running_total(np.bincount(sentence_of)),
            document_bounds=np.array([0, stop - start]),
            body_starts=np.minimum(np.maximum(self.body_starts[one] - start, 0), stop - start),
            title_offsets=self.title_offsets[one],
            body_offsets=self.body_offsets[one],
            given_tags=None if self.given_tags is None else self.given_tags[start:stop],
        )


def split_words(documents: Document | Sequence[Document], language: Language = ENGLISH) -> Words:
    group = [documents] if isinstance(documents, Document) else documents
    parts = [part for document in group for part in (document.title or "", document.text)]
    forms, spaces, gaps, part_bounds = _tokens(parts, language)
    part_offsets = running_total(np.fromiter(map(len, parts), np.int64) + len(_AFTER_PART))

    spellings, spelling_of = _numbered(forms)
    table = lexicon.word_records(language).table(spellings)
    lengths = table[:, lexicon.LENGTH].astype(np.int32).take(spelling_of)
    covered = running_total(lengths + spaces)
    ends = covered[1:] + (part_offsets - covered[part_bounds])[:-1].repeat(np.diff(part_bounds))
    starts = ends - lengths
    del covered, lengths, spaces  # a text at the limit has five million words

    flags = table[:, lexicon.FLAGS].astype(np.int32).take(spelling_of)
    document_bounds, body_starts = part_bounds[::2], part_bounds[1::2]
    document_of = owners_of(document_bounds)
    gaps[part_bounds[part_bounds < len(forms)]] = NEW_PARAGRAPH
    if (shouted := _shouted(flags, document_of)).size:
        spellings, spelling_of = _lowered(spellings, spelling_of, shouted, language)
        table = lexicon.word_records(language).table(spellings)
        # Where a line begins is still judged by the capitals that were written.
        flags = table[:, lexicon.FLAGS].astype(np.int32).take(spelling_of)
        written_flags = flags.copy()
        written_flags[shouted] |= lexicon.CAPITAL
    else:
        written_flags = flags

    opens = sentence_openers(written_flags, starts, ends, gaps, document_of)
    opens &= owners_of(part_bounds) % 2 == 1  # a title is one sentence
    opens[part_bounds[part_bounds < len(forms)]] = True
    return Words(
        language=language,
        source=_AFTER_PART.join(parts),
        spellings=spellings,
        table=table,
        forms=forms,
        spelling_of=spelling_of,
        flags=flags,
        starts=starts,
        ends=ends,
        sentence_of=opens.cumsum(dtype=np.int32) - 1,
        document_of=document_of,
        sentence_bounds=np.append(opens.nonzero()[0], len(forms)),
        document_bounds=document_bounds,
        body_starts=body_starts,
        title_offsets=part_offsets[:-1:2],
        body_offsets=part_offsets[1::2],
    )


def _tokens(parts: list[str], language: Language) -> tuple[list[str], Ints, Ints, Ints]:
    """The words; the length and the kind of the gap before each; and where each part begins.

    Each part is split alone, so that no rule looks from one into the next.
    """
    forms: list[str] = []
    gaps: list[str] = []
    bounds = [0]
    for part in parts:
        if part:
            part_forms, part_gaps = language.split(prose_only(part))
            forms += part_forms
            gaps += part_gaps
        bounds.append(len(forms))
    distinct, gap_of = _numbered(gaps)
    lengths = np.array(list(map(len, distinct)), np.int32)
    kinds = np.array(list(map(gap_kind, distinct)), np.int8)
    return forms, lengths.take(gap_of), kinds.take(gap_of), np.array(bounds)


def _numbered(tokens: list[str]) -> tuple[list[str], Ints]:
    """The distinct tokens, and the place of each token among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, tokens), np.int64, len(tokens))
    return list(numbers), places


def _shouted(flags: Ints, document_of: Ints) -> Ints:
    """The words of runs in capitals. Marks and numbers do not end a run."""
    capitals = (flags & lexicon.ALL_CAPITALS) > 0
    places = capitals.nonzero()[0]
    if len(places) < _SHOUTED_WORDS:
        return places[:0]
    ends_run = ~capitals & ((flags & (lexicon.CONTENT | lexicon.STOP)) > 0)
    runs = ends_run.cumsum()[places] + document_of[places]
    firsts, stops = runs.searchsorted(runs, "left"), runs.searchsorted(runs, "right")
    # A list of acronyms has commas between them.
    side_by_side = (np.diff(places, prepend=-2) == 1) & (np.diff(runs, prepend=-1) == 0)
    telling = span_sums(side_by_side, firsts, stops) >= _SHOUTED_WORDS - 1
    shouted: Ints = places[telling]
    return shouted


def _lowered(
    spellings: list[str], spelling_of: Ints, places: Ints, language: Language
) -> tuple[list[str], Ints]:
    loud, kinds = np.unique(spelling_of[places], return_inverse=True)
    quiet = [language.fold(spellings[index]) for index in loud.tolist()]
    spelling_of[places] = len(spellings) + kinds
    return spellings + quiet, spelling_of
