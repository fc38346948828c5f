"""The public object that joins the stages."""

from collections.abc import Iterable, Iterator
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from keystrata.encoders import load_encoder
from keystrata.errors import OptionError, check_count
from keystrata.rankers import DEFAULT_METHOD, ranker_class
from keystrata.rankers.base import Ranker, Ranking
from keystrata.rankers.encoded import EncodedRanker
from keystrata.rankers.strata import Strata
from keystrata.selection import Selection, SelectionOptions
from keystrata.text.words import split_words
from keystrata.types import Document, Keyphrase, Sentence


def as_document(item: str | Document, title: str | None = None) -> Document:
    if isinstance(item, Document):
        return item if title is None else Document(item.text, title, item.id)
    return Document(item, title)


def as_ranker(method: str | Ranker) -> Ranker:
    return method if isinstance(method, Ranker) else ranker_class(method)()


class Extractor:
    """Extracts keyphrases with one method, whose models are loaded once.

    Args:
        method: A method's name, or a ranker with its options, such as ``Joint(beta=0.3)``.
        model: A folder made by ``train``, in place of a method.
        threads: The most processor threads that a network may use for one document.
    """

    def __init__(
        self,
        method: str | Ranker | None = None,
        *,
        model: str | PathLike[str] | None = None,
        threads: int | None = None,
    ) -> None:
        check_count("threads", threads)
        if model is not None:
            if method not in (None, Strata.name):
                raise OptionError("a model folder names its own method; give one or the other")
            method = Strata(model=Path(model).absolute())
        self._ranker = as_ranker(DEFAULT_METHOD if method is None else method)
        self._threads = threads
        self._score = self._ranker._scorer(threads)

    def extract(
        self,
        text: str | Document,
        title: str | None = None,
        top_k: int | None = 10,
        **options: Unpack[SelectionOptions],
    ) -> list[Keyphrase]:
        """The best ``top_k`` phrases (all of them if None), best first."""
        return Selection(top_k, **options).apply(self._rank(as_document(text, title)))

    def extract_many(
        self,
        documents: Iterable[str | Document],
        top_k: int | None = 10,
        **options: Unpack[SelectionOptions],
    ) -> Iterator[list[Keyphrase]]:
        """One list for each document, lazily and in order."""
        if isinstance(documents, str | Document):
            raise TypeError("extract_many takes a list of documents; for one, call extract")
        selection = Selection(top_k, **options)
        return (selection.apply(self._rank(as_document(item))) for item in documents)

    def _rank(self, document: Document) -> Ranking:
        return self._score(split_words(document))

    def __repr__(self) -> str:
        return f"Extractor({self._ranker!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {"method": self._ranker, "threads": self._threads}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Extractor.__init__(self, **state)


@cache
def _default_extractor() -> Extractor:
    return Extractor()


def extract(
    text: str | Document,
    title: str | None = None,
    top_k: int | None = 10,
    **options: Unpack[SelectionOptions],
) -> list[Keyphrase]:
    """The keyphrases of one text by the default method, best first."""
    return _default_extractor().extract(text, title, top_k, **options)


def salient_sentences(
    text: str | Document,
    title: str | None = None,
    top_k: int | None = 3,
    *,
    method: str | Ranker = "joint",
) -> list[Sentence]:
    """The most central sentences, best first, as ``joint`` and ``pipeline`` score them."""
    check_count("top_k", top_k)
    ranker = as_ranker(method)
    if not isinstance(ranker, EncodedRanker):
        raise OptionError(f"{ranker.name} does not score sentences; use joint or pipeline")
    words = split_words(as_document(text, title))
    encoding = ranker._encode(load_encoder(ranker.encoder, None), words)
    scores = ranker._sentence_centrality(encoding, words)
    sentences = []
    for index in (-scores).argsort(kind="stable")[:top_k]:
        start, stop = words.sentence_bounds[index : index + 2].tolist()
        written, span = words.written(start, stop), words.span(start, stop)
        sentences.append(Sentence(written, float(scores[index]), span, start < words.title_length))
    return sentences
