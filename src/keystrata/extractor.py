"""The public object that joins the stages."""

import warnings
from collections.abc import Iterable, Iterator, Sized
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Unpack

from keystrata.errors import KeystrataError, LimitError, OptionError, check_count
from keystrata.model_folder import open_folder
from keystrata.output.notebook import Keyphrases
from keystrata.rankers import as_ranker, default_method, stored_class
from keystrata.rankers.base import Ranker, Ranking, Scorer
from keystrata.selection import Selection, SelectionOptions
from keystrata.text.foreign import is_plainly_foreign
from keystrata.text.languages import ENGLISH, Language, language_code, load_language
from keystrata.text.spacy_tags import load_pipeline, with_spacy_tags
from keystrata.text.words import Words, split_words
from keystrata.types import Document, Keyphrase, as_document

_NOT_ENGLISH = (
    "a text does not look like English, and its phrases will be poor; "
    "name its language with --language, or language= in Python"
)
_GROUP, _GROUP_CHARACTERS = 32, 30_000


def _groups(documents: Iterable[Document], most: int) -> Iterator[list[Document]]:
    group, characters = [], 0
    for document in documents:
        group.append(document)
        characters += len(document.text)
        if len(group) == most or characters >= _GROUP_CHARACTERS:
            yield group
            group, characters = [], 0
    yield group


class Extractor:
    """Extracts keyphrases with one method, whose models are loaded once.

    Args:
        method: A method's name, or a ranker with its options, such as ``Joint(beta=0.3)``.
            If None, the best for each document's language.
        model: A folder made by ``train``, in place of a method.
        language: The documents' language, such as "fr"; English if None.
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
            method = kind(model=Path(model).absolute())
        self._named = None if method is None else as_ranker(method)
        self._spacy = None if spacy is None else fspath(spacy)
        self._threads, self._max_characters = threads, max_characters
        self._state = {
            "method": self._named,
            "language": language,
            "spacy": self._spacy,
            "threads": threads,
            "max_characters": max_characters,
        }

        self._pipeline = None if self._spacy is None else load_pipeline(self._spacy)
        if language is None and self._pipeline is not None:
            language = self._pipeline.lang
        elif language is None and (folder := getattr(self._named, "model", None)):
            language = open_folder(Path(folder)).settings.get("language")
        self._language_assumed = language is None
        self._language = load_language(language_code("en" if language is None else language))
        self._methods: dict[Language, tuple[Ranker, Scorer]] = {}
        self._method_for(self._language)

    @property
    def method(self) -> str:
        """The name of the method that documents in the extractor's own language get."""
        return self._method_for(self._language)[0].name

    def extract(
        self,
        text: str | Document,
        title: str | None = None,
        top_k: int | None = 10,
        **options: Unpack[SelectionOptions],
    ) -> list[Keyphrase]:
        """The best ``top_k`` phrases (all of them if None), best first."""
        return self._extract(as_document(text, title), Selection(top_k, **options))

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
        selection = Selection(top_k, **options)
        # A stream may block, so nothing is read ahead from one.
        groups = _groups(map(as_document, documents), _GROUP if isinstance(documents, Sized) else 1)
        return (result for group in groups for result in self._in_stages(group, selection))

    def _in_stages(self, group: list[Document], selection: Selection) -> Iterable[list[Keyphrase]]:
        """Each stage runs for all in turn: quicker, as its code stays in the CPU's cache."""
        try:
            texts = list(map(self._words, group))
        except KeystrataError:  # those before the one at fault still get their results
            return (self._extract(document, selection) for document in group)
        rankings = [self._score(words, selection) for words in texts]
        return [Keyphrases(selection.apply(ranking)) for ranking in rankings]

    def _extract(self, document: Document, selection: Selection) -> list[Keyphrase]:
        return Keyphrases(selection.apply(self._rank(document, selection)))

    def _language_of(self, document: Document) -> Language:
        if document.language is None:
            return self._language
        return load_language(language_code(document.language))

    def _chosen_for(self, language: Language) -> str | None:
        """The method, where it is not the one that the user named or would expect."""
        return None if self._named or language is ENGLISH else default_method(language.code)

    def _method_for(self, language: Language) -> tuple[Ranker, Scorer]:
        if language not in self._methods:
            ranker = self._named or as_ranker(default_method(language.code))
            ranker._check_language(language.code)
            if self._spacy and language is self._language and not hasattr(ranker, "candidates"):
                raise OptionError(f"{ranker.name} takes no tags from spaCy; choose another method")
            self._methods[language] = ranker, ranker._scorer(self._threads)
        return self._methods[language]

    def _rank(self, document: Document, selection: Selection) -> Ranking:
        return self._score(self._words(document), selection)

    def _score(self, words: Words, selection: Selection) -> Ranking:
        return self._method_for(words.language)[1](words, selection.own_spans(words))

    def _words(self, document: Document) -> Words:
        language = self._language_of(document)
        ranker = self._method_for(language)[0]
        length = len(document.text) + len(document.title or "")
        if length > (limit := self._max_characters or ranker._max_characters):
            raise LimitError(
                f"the document has {length:,} characters, over {ranker.name}'s limit of {limit:,}; "
                "split it, or raise --max-characters"
            )
        words = split_words(document, language)
        if self._pipeline is not None and language is self._language:
            words = with_spacy_tags(words, self._pipeline)
        elif self._language_assumed and document.language is None and is_plainly_foreign(words):
            warnings.warn(_NOT_ENGLISH, stacklevel=1)
        return words

    def __repr__(self) -> str:
        ranker = self._method_for(self._language)[0]
        return f"Extractor({ranker!r}, language={self._language.code!r})"

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        Extractor.__init__(self, **state)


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
    selection = Selection(top_k, **options)
    return _default_extractor(language)._extract(as_document(text, title), selection)
