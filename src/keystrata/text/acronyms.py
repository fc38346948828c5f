"""Acronyms that a text defines, as in "support vector machine (SVM)"."""

import re
from typing import NamedTuple

import numpy as np

from keystrata.arrays import Ints
from keystrata.text.candidates import Spans
from keystrata.text.lexicon import ACRONYM, BRACKET, CONTENT, POSSESSIVE, STOP
from keystrata.text.words import Words

_LONGEST = 10


class Definitions(NamedTuple):
    """The first definition of each acronym in each document, in text order."""

    acronyms: Ints  # the place of the acronym's word
    long_forms: Spans


def _spells(letters: str, parts: list[tuple[str, bool]]) -> bool:
    """Whether each part gives its initial, and perhaps more letters; an optional one may not."""
    reached = {0}
    for part, optional in parts:
        following = set(reached) if optional else set()
        for done in reached:
            if letters[done : done + 1] != part[:1]:
                continue
            rest = iter(part[1:])
            following.add(done + 1)
            for count, letter in enumerate(letters[done + 1 :], done + 2):
                if letter not in rest:
                    break
                following.add(count)
        reached = following
    return len(letters) in reached


def _is_long_form(words: Words, acronym: int, start: int, stop: int) -> bool:
    flags = words.flags[start:stop].tolist()
    if not flags[0] & flags[-1] & CONTENT or not all(f & (CONTENT | STOP) for f in flags):
        return False
    parts = [
        (part, bool(flag & STOP) or index > 0)
        for form, flag in zip(words.forms[start:stop], flags, strict=True)
        if not flag & POSSESSIVE
        for index, part in enumerate(re.findall(r"[^\W_]+", form.lower()))
    ]
    letters = "".join(filter(str.isalnum, words.forms[acronym].removesuffix("s"))).lower()
    return len(parts) > 1 and 1 < len(letters) <= _LONGEST and _spells(letters, parts)


def _possible_long_forms(words: Words, acronym: int) -> list[tuple[int, int]]:
    """Before "(SVM)", the shortest first; or inside the brackets after "SVM"."""
    forms, sentence = words.forms, words.sentence_of.item(acronym)
    first, end = words.sentence_bounds[sentence : sentence + 2].tolist()
    if first < acronym < end - 1 and forms[acronym - 1 : acronym + 2 : 2] == ["(", ")"]:
        stop = acronym - 1
        initial = forms[acronym][0].lower()
        starts = range(stop - 1, max(first, stop - _LONGEST) - 1, -1)
        return [(start, stop) for start in starts if forms[start][0].lower() == initial]
    if forms[acronym + 1 : acronym + 2] == ["("]:
        start = acronym + 2
        stops = range(start + 1, min(end, start + _LONGEST))
        return [(start, stop) for stop in stops if forms[stop] == ")"]
    return []


def find_definitions(words: Words) -> Definitions:
    bracket = words.has(BRACKET)
    beside_bracket = np.zeros(len(words), bool)
    beside_bracket[1:] = bracket[:-1]
    beside_bracket[:-1] |= bracket[1:]
    places = (beside_bracket & words.has(ACRONYM)).nonzero()[0]

    found: dict[int, tuple[int, int, int]] = {}
    entries = words.local_entries(places, places + 1)
    for acronym, entry in zip(places.tolist(), entries.tolist(), strict=True):
        for start, stop in _possible_long_forms(words, acronym):
            if entry not in found and _is_long_form(words, acronym, start, stop):
                found[entry] = start, stop, acronym
    starts, stops, acronyms = np.array(sorted(found.values()), np.int64).reshape(-1, 3).T
    return Definitions(acronyms, Spans(starts, stops))
