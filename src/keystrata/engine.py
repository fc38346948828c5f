"""The one path from documents to phrases, which the library, command and service all take.

Documents go through in groups: each is split into words, its method scores the candidates, and
the selection makes the list. A document's result does not depend on the rest of its group.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from keystrata.errors import KeystrataError, LimitError, OptionError
from keystrata.rankers import as_ranker, default_method
from keystrata.rankers.base import Ranker, Ranking, Scorer
from keystrata.selection import Selection
from keystrata.text.foreign import is_plainly_foreign
from keystrata.text.languages import ENGLISH, Language, language_code, load_language
from keystrata.text.spacy_tags import load_pipeline, with_spacy_tags
from keystrata.text.words import split_words
from keystrata.types import Document, Keyphrase

Item = TypeVar("Item")

# Large enough to hide the cost of each NumPy call, and small enough for the processor's cache.
GROUP_DOCUMENTS, GROUP_CHARACTERS = 256, 30_000
_NOT_ENGLISH = (
    "a text does not look like English, and its phrases will be poor; "
    "name its language with --language, or language= in Python"
)


def groups(
    items: Iterable[Item], characters: Callable[[Item], int], most: int = GROUP_DOCUMENTS
) -> Iterator[list[Item]]:
    """Cut a stream into groups of the size that runs best."""
    group, size = [], 0
    for item in items:
        group.append(item)
        size += characters(item)
        if len(group) == most or size >= GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


@dataclass(slots=True)
class Extraction:
    """What became of one document."""

    keyphrases: list[Keyphrase] = field(default_factory=list)
    language: str | None = None  # its code
    method: str | None = None
    method_by_language: bool = False  # so it is not the one that the user named or would expect
    warnings: tuple[str, ...] = ()
    error: KeystrataError | None = None
    ranking: Ranking | None = None  # of this document alone, where it was asked for


class Engine:
    """A method for each language, loaded once. See ``Extractor`` for the arguments."""

    def __init__(
        self,
        ranker: Ranker | None,
        language: str | None,
        spacy: str | None,
        threads: int | None,
        max_characters: int | None,
    ) -> None:
        self._named, self._threads, self._max_characters = ranker, threads, max_characters
        self._pipeline = None if spacy is None else load_pipeline(spacy)
        if language is None and self._pipeline is not None:
            language = self._pipeline.lang
        elif language is None and ranker is not None:
            language = ranker._stored_language()
        self._language_assumed = language is None
        self.language = load_language(language_code("en" if language is None else language))
        self._methods: dict[Language, tuple[Ranker, Scorer]] = {}
        self.ranker = self._method_for(self.language)[0]

    def run(
        self, documents: Sequence[Document], selection: Selection, with_rankings: bool = False
    ) -> list[Extraction]:
        """One result for each document of a group. A failure stays with its document."""
        results = []
        for document in documents:
            try:
                results.append(self._extract(document, selection))
            except KeystrataError as error:
                results.append(Extraction(error=error))
            except MemoryError:
                cause = LimitError("there is not enough memory for the document; split it")
                results.append(Extraction(error=cause))
        return results

    def _method_for(self, language: Language) -> tuple[Ranker, Scorer]:
        if language not in self._methods:
            ranker = self._named or as_ranker(default_method(language.code))
            ranker._check_language(language.code)
            if self._pipeline and language is self.language and not hasattr(ranker, "candidates"):
                raise OptionError(f"{ranker.name} takes no tags from spaCy; choose another method")
            self._methods[language] = ranker, ranker._scorer(self._threads)
        return self._methods[language]

    def _extract(self, document: Document, selection: Selection) -> Extraction:
        language = self.language
        if document.language is not None:
            language = load_language(language_code(document.language))
        ranker, scorer = self._method_for(language)
        length = len(document.text) + len(document.title or "")
        if length > (limit := self._max_characters or ranker._max_characters):
            raise LimitError(
                f"the document has {length:,} characters, over {ranker.name}'s limit of {limit:,}; "
                "split it, or raise --max-characters"
            )
        words, cautions = split_words(document, language), []
        if self._pipeline is not None and language is self.language:
            words = with_spacy_tags(words, self._pipeline)
        elif self._language_assumed and document.language is None and is_plainly_foreign(words):
            cautions.append(_NOT_ENGLISH)
        ranking = scorer(words, selection.own_spans(words))
        return Extraction(
            selection.apply(ranking),
            language.code,
            ranker.name,
            self._named is None and language is not ENGLISH,
            tuple(cautions),
            ranking=ranking,
        )
