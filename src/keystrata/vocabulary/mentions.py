"""Where a group of documents mentions the terms of a vocabulary."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.text.hashing import SpanHasher
from keystrata.text.lexicon import COMPOUND, STOP, word_records
from keystrata.text.search import matches
from keystrata.text.spans import Spans
from keystrata.text.words import Words
from keystrata.vocabulary.index import UNSETTLED, Form, TermIndex
from keystrata.vocabulary.letter_case import Context, letters_of

_MOST_VERDICTS = 100_000
_PARTICLES = frozenset("down in off on out over up".split())  # "log in" is a "login"
# The parts of a word that name a thing by themselves: "AWS/GCP", "Kubernetes-based".
_PART = re.compile(
    r"([^/]+?)(?:-(?:aware|backed|based|compatible|compliant|driven|enabled|friendly|hosted|like"
    r"|native|only|powered|ready|related|specific|style))?(?:/|$)"
)


class Mentions(NamedTuple):
    """In text order. None lies within another, but the parts of one word share its span."""

    spans: Spans
    terms: Ints  # numbers in the vocabulary
    characters: Spans  # in the source of the words

    def where(self, chosen: Bools | Ints | slice) -> "Mentions":
        return Mentions(self.spans.where(chosen), self.terms[chosen], self.characters.where(chosen))

    @staticmethod
    def joined(*parts: "Mentions") -> "Mentions":
        spans, terms, characters = zip(*parts, strict=True)
        spans_and_characters = (
            Spans(*map(np.concatenate, zip(*ranges, strict=True))) for ranges in (spans, characters)
        )
        in_words, in_source = spans_and_characters
        whole = Mentions(in_words, np.concatenate(terms), in_source)
        return _outermost(whole)


def whole_words(words: Words, spans: Spans, terms: Ints) -> Mentions:
    return Mentions(spans, terms, Spans(words.starts[spans.starts], words.ends[spans.stops - 1]))


def _outermost(mentions: Mentions) -> Mentions:
    """The longest match wins: "heat pump" does not mention "pump" as well."""
    starts, ends = mentions.characters
    ordered = mentions.where(np.lexsort((-ends, starts)))
    reached = np.maximum.accumulate(ordered.characters.stops)
    return ordered.where(np.diff(reached, prepend=-1) > 0)


class _Judge:
    """Chooses among the forms that share a hash, where the way of writing matters."""

    def __init__(self, words: Words, index: TermIndex) -> None:
        self._words, self._index, self._context = words, index, Context(words)
        self._flags, self._is_function = words.flags.data, words.has(STOP).data

    def _has_its_edges(self, form: Form, start: int, stop: int) -> bool:
        """A function word only spells part of a term: "a long" is not "along", nor "us" "US"."""
        if stop - start == 1 and self._is_function[start]:
            is_named = not form.spelling.islower()
            return form.opens_with_function_word and (is_named or self._context.is_noun(start))
        if self._is_function[start] and not form.opens_with_function_word:
            return False
        may_end = form.ends_with_function_word or self._words.forms[stop - 1] in _PARTICLES
        return may_end or not self._is_function[stop - 1]

    def term(self, number: int, start: int, stop: int, written: str) -> int:
        """The term that is meant, or else UNSETTLED."""
        verdicts = self._index.verdicts
        key = number, written, self._flags[start] << 32 | self._flags[stop - 1]
        if (term := verdicts.get(key)) is None:
            self._context.consulted = False
            term = self._choose(number, start, stop, written)
            if not self._context.consulted and len(verdicts) < _MOST_VERDICTS:
                verdicts[key] = term
        return term

    def _choose(self, number: int, start: int, stop: int, written: str) -> int:
        fitting = [
            form
            for form in self._index.forms(number)
            if self._has_its_edges(form, start, stop)
            and self._context.fits(form.case, form.spelling, written, start)
        ]
        if len(fitting) > 1:  # "glasses" goes to that label before "glass"
            letters = letters_of(written).casefold()
            fitting.sort(key=lambda form: letters_of(form.spelling).casefold() != letters)
        return fitting[0].term if fitting else UNSETTLED


def _in_whole_words(words: Words, index: TermIndex, judge: _Judge) -> Iterator[Mentions]:
    reach = Spans(np.arange(len(words)), words.sentence_bounds[words.sentence_of + 1])
    is_function = words.has(STOP)
    for spans, numbers in matches(index.hashes, words.entries, reach, index.longest):
        terms = index.settled[numbers]
        doubtful = (terms == UNSETTLED) | is_function[spans.starts] | is_function[spans.stops - 1]
        cases = zip(*(a[doubtful].tolist() for a in (numbers, *spans)), strict=True)
        terms[doubtful] = [judge.term(n, a, b, words.written(a, b)) for n, a, b in cases]
        yield whole_words(words, spans, terms).where(terms != UNSETTLED)


def _in_compounds(words: Words, index: TermIndex, judge: _Judge) -> Mentions:
    language = words.language
    parts = [
        (place, part)
        for place in words.has(COMPOUND).nonzero()[0].tolist()
        for part in _PART.finditer(words.forms[place])
        if part[1] != part.string and (part[1].isupper() or not language.is_stop(part[1].lower()))
        if len(part[1]) > 1 or len(part.string) > 3  # not the halves of "I/O"
    ]
    each = np.arange(len(parts))
    hasher = SpanHasher(word_records(language).table([part[1] for _, part in parts]), each)
    found, numbers = index.hashes.find(hasher(each, each + 1))
    rows = []
    for at, number in zip(found.tolist(), numbers.tolist(), strict=True):
        place, part = parts[at]
        if (term := judge.term(number, place, place + 1, part[1])) != UNSETTLED:
            offset = words.starts.item(place)
            rows.append((place, term, offset + part.start(1), offset + part.end(1)))
    places, terms, starts, ends = np.array(rows, np.int64).reshape(-1, 4).T
    return Mentions(Spans(places, places + 1), terms, Spans(starts, ends))


def find_mentions(words: Words, index: TermIndex) -> Mentions:
    judge = _Judge(words, index)
    return Mentions.joined(
        *_in_whole_words(words, index, judge), _in_compounds(words, index, judge)
    )
