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
from keystrata.sections import SECTION_WORDS, rank_in_sections
from keystrata.selection import Selection
from keystrata.text.foreign import is_plainly_foreign
from keystrata.text.languages import ENGLISH, Language, language_code, load_language
from keystrata.text.spacy_tags import load_pipeline, with_spacy_tags
from keystrata.text.words import Words, split_words
from keystrata.types import Document, Keyphrase

Item = TypeVar("Item")
Done = TypeVar("Done")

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
        """One result for each document. A failure stays with its document."""

        def lists(words: Words) -> tuple[Ranking, list[list[Keyphrase]]]:
            ranking = self.rank(words, selection)
            return ranking, selection.apply(ranking)

        results, done = self.process(documents, lists)
        for places, (ranking, found) in done:
            for index, place in enumerate(places):
                results[place].keyphrases = found[index]
                if with_rankings:
                    results[place].ranking = ranking.document(index)
        return results

    def rank(self, words: Words, selection: Selection) -> Ranking:
        """The scores of the candidates, by the method for the words' language."""
        scorer, given = self._method_for(words.language)[1], selection.own_spans(words)
        if len(words) > SECTION_WORDS and words.document_count == 1:
            return rank_in_sections(scorer, words, given)
        return scorer(words, given)

    def process(
        self, documents: Sequence[Document], work: Callable[[Words], Done]
    ) -> tuple[list[Extraction], Iterator[tuple[list[int], Done]]]:
        """Run ``work`` on the documents' words, in groups of one language.

        Gives a result without phrases for each document, and lazily what ``work`` made of each
        group, beside the places of that group's documents. A document that fails is in no group,
        and has its error once they have all been taken.
        """
        results = list(map(self._admit, documents))

        def attempt(places: list[int], language: Language) -> Iterator[tuple[list[int], Done]]:
            try:
                yield places, work(self._words([documents[place] for place in places], language))
                return
            except KeystrataError as error:
                failure = error.with_traceback(None)
            except MemoryError:
                failure = LimitError("there is not enough memory for the document; split it")
            if len(places) == 1:
                results[places[0]].error = failure
                return
            for place in places:
                yield from attempt([place], language)

        planned = _plan(documents, results)
        return results, (done for places, language in planned for done in attempt(places, language))

    def _admit(self, document: Document) -> Extraction:
        """Settle a document's language and method, or why it cannot be read."""
        try:
            language = self.language
            if document.language is not None:
                language = load_language(language_code(document.language))
            ranker = self._method_for(language)[0]
        except KeystrataError as error:
            return Extraction(error=error)
        result = Extraction(
            [], language.code, ranker.name, not (self._named or language is ENGLISH)
        )
        if _length(document) > (limit := self._max_characters or ranker._max_characters):
            result.error = LimitError(
                f"the document has {_length(document):,} characters, over {ranker.name}'s limit "
                f"of {limit:,}; split it, or raise --max-characters"
            )
        elif self._language_assumed and document.language is None and is_plainly_foreign(document):
            result.warnings = (_NOT_ENGLISH,)
        return result

    def _words(self, documents: list[Document], language: Language) -> Words:
        words = split_words(documents, language)
        if self._pipeline is not None and language is self.language:
            return with_spacy_tags(words, self._pipeline)
        return words

    def _method_for(self, language: Language) -> tuple[Ranker, Scorer]:
        if language not in self._methods:
            ranker = self._named or as_ranker(default_method(language.code))
            ranker._check_language(language.code)
            if self._pipeline and language is self.language and not hasattr(ranker, "candidates"):
                raise OptionError(f"{ranker.name} takes no tags from spaCy; choose another method")
            self._methods[language] = ranker, ranker._scorer(self._threads)
        return self._methods[language]


def _length(document: Document) -> int:
    return len(document.text) + len(document.title or "")


def _plan(
    documents: Sequence[Document], results: list[Extraction]
) -> Iterator[tuple[list[int], Language]]:
    """The groups to run, each of one language. A document that may need sections goes alone."""
    waiting: dict[str, list[int]] = {}
    for place, result in enumerate(results):
        if result.error is None and result.language is not None:
            if _length(documents[place]) > SECTION_WORDS:
                yield [place], load_language(result.language)
            else:
                waiting.setdefault(result.language, []).append(place)
    for code, places in waiting.items():
        for members in groups(places, lambda place: len(documents[place].text)):
            yield members, load_language(code)
