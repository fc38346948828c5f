"""The user's own terms, under whose labels every method lists what it finds."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from keystrata.errors import OptionError
from keystrata.io.sources import STANDARD_INPUT
from keystrata.io.terms import Term, given_terms, read_terms
from keystrata.text.languages import Language
from keystrata.text.words import Words
from keystrata.vocabulary.index import TermIndex
from keystrata.vocabulary.mentions import Mentions, find_mentions

VocabularySource = (
    str | PathLike[str] | Mapping[str, Iterable[str] | None] | Iterable[str | Mapping[str, Any]]
)

_KEPT = 4  # vocabularies, so that one given anew with each text is prepared only once


class Vocabulary:
    """Terms, with an index for each language in which they are looked for."""

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = terms
        self._indexes: dict[Language, TermIndex] = {}
        self._found: WeakKeyDictionary[Words, Mentions] = WeakKeyDictionary()

    def index(self, language: Language) -> TermIndex:
        """Warns of each alias that two terms claim, as it is first made."""
        if language not in self._indexes:
            self._indexes[language] = TermIndex(self.terms, language)
        return self._indexes[language]

    def mentions(self, words: Words) -> Mentions:
        """Kept for as long as the words are, since both ranking and selection ask."""
        if (found := self._found.get(words)) is None:
            found = self._found[words] = find_mentions(words, self.index(words.language))
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return _prepared, (self.terms,)


def as_vocabulary(given: object) -> Vocabulary:
    if isinstance(given, Vocabulary):
        return given
    if not isinstance(given, str | PathLike):
        return _prepared(_merged(given_terms(given), "the vocabulary"))
    path = fspath(given)
    if path == STANDARD_INPUT or not Path(path).exists() or Path(path).is_dir():
        raise OptionError(f"there is no vocabulary file {path}; check the path")
    status = Path(path).stat()
    return _stored(path, (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=_KEPT)
def _stored(path: str, version: object) -> Vocabulary:
    return _prepared(_merged(read_terms(path), path))


@lru_cache(maxsize=_KEPT)
def _prepared(terms: tuple[Term, ...]) -> Vocabulary:
    return Vocabulary(terms)


def _merged(rows: list[Term], name: str) -> tuple[Term, ...]:
    """Rows with one id, or with one label and no other id, are one term under the first label."""
    terms: list[Term] = []
    by_id: dict[str, int] = {}
    by_label: dict[str, int] = {}
    for row in rows:
        number = by_label.get(row.label) if row.id is None else by_id.get(row.id)
        if number is None:
            by_label.setdefault(row.label, len(terms))
            if row.id is not None:
                by_id[row.id] = len(terms)
            terms.append(row)
        else:
            first = terms[number]
            more = row.aliases if row.label == first.label else (row.label, *row.aliases)
            terms[number] = first._replace(aliases=first.aliases + more)
    if not terms:
        raise OptionError(f"{name} has no terms; give it at least one label")
    return tuple(terms)
