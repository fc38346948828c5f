"""Every label and alias of a vocabulary, under the hash that its inflections share."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Ints, group, running_total, span_sums
from keystrata.io.terms import Term
from keystrata.text.hashing import SpanHasher
from keystrata.text.languages import Language
from keystrata.text.lexicon import word_records
from keystrata.text.phrase_list import MORE_WORDS
from keystrata.text.search import HashIndex
from keystrata.vocabulary.brackets import spellings_of
from keystrata.vocabulary.letter_case import Case, capitals_mark_names, case_of, letters_of

UNSETTLED = -1
_MOST_WORDS = 30  # a longer label is a description, and every length takes a pass over the text
_MOST_REPORTED = 10
_PLAIN = re.compile("[A-Za-z ]*").fullmatch  # as most terms are, which need no tokenizer


class Form(NamedTuple):
    """One way to write a term."""

    case: Case
    spelling: str
    term: int
    opens_with_function_word: bool
    ends_with_function_word: bool


class TermIndex:
    """A hash has a number, and its forms are worked out when a text first holds it."""

    def __init__(self, terms: Sequence[Term], language: Language) -> None:
        self._language = language
        self._marks_names = capitals_mark_names([term.label for term in terms], language)
        named = list(_named(terms))
        self._spellings = [spelling for spelling, _ in named]
        self._terms = np.array([term for _, term in named])
        hashes, self._places, self.longest = _hashed(self._spellings, language)
        _, order, self._bounds = group(hashes)
        self._places = self._places[order]
        self.hashes = HashIndex(hashes[order[self._bounds[:-1]]])
        self._forms: dict[int, list[Form]] = {}
        # The term of each hash that is known to mean it however it is written.
        self.settled: Ints = np.full(len(self._bounds) - 1, UNSETTLED)
        # The same for a way of writing one, where the words around it make no difference.
        self.verdicts: dict[tuple[int, str, int], int] = {}
        _report(list(self._disputes(terms)))

    def forms(self, number: int) -> list[Form]:
        """The strictest first; then labels before aliases, and else in the vocabulary's order."""
        if number not in self._forms:
            forms = sorted(map(self._form, self._places_of(number)), key=lambda form: form.case)
            if all(form.case is Case.ANY and form.term == forms[0].term for form in forms):
                self.settled[number] = forms[0].term
            self._forms[number] = forms
        return self._forms[number]

    def _places_of(self, number: int) -> list[int]:
        return sorted(set(self._places[self._bounds[number] : self._bounds[number + 1]].tolist()))

    def _letters(self, spelling: str) -> str:
        return self._language.fold(letters_of(spelling))

    def _form(self, place: int) -> Form:
        spelling, language = self._spellings[place], self._language
        parts = re.split(r"[-\s]+", spelling)
        first, last = (
            language.is_stop(language.fold(part)) and not (len(part) > 1 and part.isupper())
            for part in (parts[0], parts[-1])
        )
        case = case_of(spelling, language, self._marks_names)
        return Form(case, spelling, self._terms.item(place), first, last)

    def _disputes(self, terms: Sequence[Term]) -> Iterator[str]:
        owners, firsts = self._terms[self._places], self._bounds[:-1]
        if not len(owners):
            return
        shared = np.minimum.reduceat(owners, firsts) != np.maximum.reduceat(owners, firsts)
        for number in shared.nonzero()[0].tolist():
            spellings = [self._spellings[place] for place in self._places_of(number)]
            if len(set(map(self._letters, spellings))) == len(spellings):
                continue  # "glass" and "glasses" each get what is written their way
            claims: dict[tuple[Case, str], Form] = {}
            for form in self.forms(number):
                first = claims.setdefault((form.case, self._letters(form.spelling)), form)
                if first.term != form.term:
                    winner, loser = (_name(terms[each.term]) for each in (first, form))
                    yield f'"{form.spelling}" is claimed by {winner}, which gets it, and by {loser}'


def _name(term: Term) -> str:
    return f'"{term.label}"' + (f" ({term.id})" if term.id else "")


def _named(terms: Sequence[Term]) -> Iterator[tuple[str, int]]:
    """Each spelling with its term's number. The labels' own come first, so they win a dispute."""
    others = []
    for number, (label, _, aliases) in enumerate(terms):
        if "(" in label:
            others += [(spelling, number) for spelling in spellings_of(label)]
        else:
            yield label, number
        if aliases:
            others += [(spelling, number) for alias in aliases for spelling in spellings_of(alias)]
    yield from others


def _hashed(spellings: list[str], language: Language) -> tuple[Ints, Ints, int]:
    """Hashes, the place of each one's spelling, and the most words that a mention may have."""
    split = [each.split() if _PLAIN(each) else language.split(each)[0] for each in spellings]
    rows: defaultdict[str, int] = defaultdict(count().__next__)
    row_of = np.fromiter(map(rows.__getitem__, chain.from_iterable(split)), np.int64)
    lengths = np.fromiter(map(len, split), np.int64)
    places = ((lengths > 0) & (lengths <= _MOST_WORDS)).nonzero()[0]
    bounds = running_total(lengths)
    starts, stops = bounds[places], bounds[places + 1]
    hashes = SpanHasher(word_records(language).table(list(rows)), row_of)(starts, stops)
    longest = int(lengths[places].max(initial=0)) + MORE_WORDS

    # "SARS" is no plural, but "sars" reads as one, so it has a hash of its own.
    base_form = language.base_form
    differs = np.array([w.isupper() and base_form(w) != base_form(w.lower()) for w in rows], bool)
    again = places[span_sums(differs[row_of], starts, stops) > 0]
    if len(again):
        more, kept, _ = _hashed([spellings[place].lower() for place in again.tolist()], language)
        hashes, places = np.concatenate((hashes, more)), np.concatenate((places, again[kept]))
    return hashes, places, longest


def _report(disputes: list[str]) -> None:
    disputes = sorted(set(disputes))
    for dispute in disputes[:_MOST_REPORTED]:
        warnings.warn(f"in the vocabulary, {dispute}; take it from one of them", stacklevel=2)
    if (more := len(disputes) - _MOST_REPORTED) > 0:
        warnings.warn(f"in the vocabulary, two terms claim {more:,} more aliases", stacklevel=2)
