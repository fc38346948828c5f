"""A document as words and sentences."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, repeat

import numpy as np

from keystrata.arrays import Bools, Ints, running_total
from keystrata.text import lexicon
from keystrata.text.languages import ENGLISH, Language
from keystrata.text.normal_form import stems
from keystrata.text.sentences import sentence_openers
from keystrata.types import Document, Span

_AFTER_TITLE = "\n\n"


@lru_cache(maxsize=20_000)
def _word_key(word: str, language: Language) -> str:
    return " ".join(stems(word, language.stem))


@dataclass(frozen=True, slots=True)
class Words:
    """The title's words and then the body's, punctuation included; one array entry a word."""

    source: str  # the title and the body, which `starts` and `ends` index
    body_offset: int
    title_length: int  # in words
    forms: list[str]
    table: Ints
    flags: Ints
    starts: Ints
    ends: Ints
    sentence_of: Ints
    sentence_bounds: Ints  # each sentence's first word, then the number of words
    _hash_totals: Ints
    _hash_scales: Ints
    language: Language
    given_tags: Ints | None = None  # from the user's own pipeline

    def __len__(self) -> int:
        return len(self.forms)

    def has(self, flags: int) -> Bools:
        """Whether each word has any of these lexicon flags."""
        return (self.flags & flags) > 0

    def hashes(self, starts: Ints, stops: Ints) -> Ints:
        """A number for each span of words, the same for spans with the same normal form."""
        return (self._hash_totals[stops] - self._hash_totals[starts]) * self._hash_scales[starts]

    def ngram_hashes(self, starts: Ints, longest: int) -> Ints:
        """A row for each start and a column for each length; past the end they mean nothing."""
        totals = self._hash_totals.take(starts[:, None] + np.arange(longest + 1), mode="clip")
        return (totals[:, 1:] - totals[:, :1]) * self._hash_scales[starts, None]

    def sentences(self) -> list[list[str]]:
        return [self.forms[start:stop] for start, stop in pairwise(self.sentence_bounds.tolist())]

    def hash(self, start: int, stop: int) -> int:
        return int(self.hashes(np.array([start]), np.array([stop]))[0])

    def key(self, start: int, stop: int) -> str:
        """The normal form of a span of words."""
        return " ".join(map(_word_key, self.forms[start:stop], repeat(self.language)))

    def written(self, start: int, stop: int) -> str:
        """A span of words as the document has it, with white space collapsed."""
        return " ".join(self.source[self.starts.item(start) : self.ends.item(stop - 1)].split())

    def span(self, start: int, stop: int) -> Span:
        """Character offsets into the title or the body, whichever holds these words."""
        shift = self.body_offset if start >= self.title_length else 0
        return self.starts.item(start) - shift, self.ends.item(stop - 1) - shift


def split_words(document: Document, language: Language = ENGLISH) -> Words:
    heading = document.title + _AFTER_TITLE if document.title else ""
    source = heading + document.text
    if heading:
        # Apart, so that no token rule looks from the title into the body.
        forms, gaps = language.split(heading)
        title_length = len(forms)
        body_forms, body_gaps = language.split(document.text)
        if body_gaps:
            body_gaps[0] = heading[len(heading.rstrip()) :] + body_gaps[0]
        forms, gaps = forms + body_forms, gaps + body_gaps
    else:
        forms, gaps = language.split(source)
        title_length = 0

    table, spacing = lexicon.word_records(language).table(forms), lexicon.gap_table(gaps)
    lengths, flags = table[:, lexicon.LENGTH], table[:, lexicon.FLAGS].copy()
    ends = (lengths + spacing[:, 0]).cumsum()
    starts = ends - lengths
    opens = sentence_openers(flags, starts, ends, spacing[:, 1])
    opens[1:title_length] = False

    scales = np.ones((len(forms) + 1, 2), np.int64)
    table[:, lexicon.POWER : lexicon.INVERSE_POWER + 1].cumprod(axis=0, out=scales[1:])
    return Words(
        source=source,
        body_offset=len(heading),
        title_length=title_length,
        forms=forms,
        table=table,
        flags=flags,
        starts=starts,
        ends=ends,
        sentence_of=opens.cumsum() - 1,
        sentence_bounds=np.concatenate((opens.nonzero()[0], [len(forms)])),
        _hash_totals=running_total(table[:, lexicon.HASH] * scales[:-1, 0]),
        _hash_scales=scales[:, 1],
        language=language,
    )
