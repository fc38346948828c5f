"""The public object that extracts keyphrases: a face for the engine."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from functools import cache
from os import PathLike, fspath
from typing import Any, Unpack

from keystrata.engine import GROUP_DOCUMENTS, Engine, Extraction, groups
from keystrata.errors import OptionError, check_count
from keystrata.model_folder import lasting_name
from keystrata.output.notebook import Keyphrases
from keystrata.rankers import as_ranker, stored_class
from keystrata.rankers.base import Ranker
from keystrata.selection import Selection, SelectionOptions
from keystrata.types import Document, Keyphrase, as_document


class Extractor:
    """Extracts keyphrases with one method, whose models are loaded once.

    Args:
        method: A method's name, or a ranker with its options, such as ``Joint(beta=0.3)``.
            If None, the best for each document's language.
        model: A folder made by ``train``, or "strata-1", in place of a method.
        language: The documents' language, such as "fr"; detected for each if None.
        spacy: The name or folder of a spaCy pipeline, whose tags choose the candidates.
        threads: The most processor threads that a network may use for one document.
        max_characters: A longer document is refused; the method's own limit if None.
    """

    def __init__(
        self,
        method: str | Ranker | None = None,
        *,
        model: str | PathLike[str] | None = None,
        language: str | None = None,
        spacy: str | PathLike[str] | None = None,
        threads: int | None = None,
        max_characters: int | None = None,
    ) -> None:
        check_count("threads", threads)
        check_count("max_characters", max_characters)
        if model is not None:
            kind = stored_class(model)
            if method not in (None, kind.name):
                raise OptionError(f"{model} holds a {kind.name} model; leave out the method")
            method = kind(model=lasting_name(model))
        ranker = None if method is None else as_ranker(method)
        spacy = None if spacy is None else fspath(spacy)
        self._engine = Engine(ranker, language, spacy, threads, max_characters)
        self._state = {  # what a pickle holds
            "method": ranker,
            "language": language,
            "spacy": spacy,
            "threads": threads,
            "max_characters": max_characters,
        }

    @property
    def method(self) -> str:
        """The name of the method that documents in the extractor's own language get."""
        return self._engine.ranker.name

    def extract(
        self,
        text: str | Document,
        title: str | None = None,
        top_k: int | None = 10,
        **options: Unpack[SelectionOptions],
    ) -> list[Keyphrase]:
        """The best ``top_k`` phrases (all of them if None), best first."""
        (result,) = self._engine.run([as_document(text, title)], Selection(top_k, **options))
        return phrases_or_raise(result)

    def extract_many(
        self,
        documents: Iterable[str | Document | None],
        top_k: int | None = 10,
        **options: Unpack[SelectionOptions],
    ) -> Iterator[list[Keyphrase]]:
        """One list for each document, lazily and in order; an empty one for a missing value."""
        if isinstance(documents, str | Document):
            raise TypeError("extract_many takes a list of documents; for one, call extract")
        if hasattr(documents, "columns"):
            raise TypeError('extract_many takes one column of a table, as in table["text"]')
        if isinstance(documents, Mapping):
            raise TypeError("extract_many would read a dict's keys; give it documents.values()")
        selection = Selection(top_k, **options)
        # A stream may block, so nothing is read ahead from one.
        most = GROUP_DOCUMENTS if isinstance(documents, Sized) else 1
        return (
            phrases_or_raise(result)
            for group in groups(map(as_document, documents), lambda each: len(each.text), most)
            for result in self._engine.run(group, selection)
        )

    def __repr__(self) -> str:
        return f"Extractor({self._engine.ranker!r}, language={self._engine.language.code!r})"

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        Extractor.__init__(self, **state)


def engine_of(extractor: Extractor) -> Engine:
    """The internal interface, for the rest of the package."""
    return extractor._engine


def phrases_or_raise(result: Extraction) -> list[Keyphrase]:
    """In the library, a document's failure is an exception and its warnings are Python's."""
    if result.error is not None:
        raise result.error
    for caution in result.warnings:
        warnings.warn(caution, stacklevel=1)
    phrases = Keyphrases(result.keyphrases)
    phrases.language = result.language
    return phrases


@cache
def _default_extractor(language: str | None) -> Extractor:
    return Extractor(language=language)


def extract(
    text: str | Document,
    title: str | None = None,
    top_k: int | None = 10,
    *,
    language: str | None = None,
    **options: Unpack[SelectionOptions],
) -> list[Keyphrase]:
    """The keyphrases of one text by the default method for its language, best first."""
    return _default_extractor(language).extract(text, title, top_k, **options)
