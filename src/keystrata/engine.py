"""The one path from documents to phrases, which the library, command and service all take.

Documents go through in groups: each is split into words, its method scores the candidates, and
the selection makes the list. A document's result does not depend on the rest of its group.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from keystrata.errors import KeystrataError, LimitError, OptionError
from keystrata.rankers import DEFAULT_METHOD, as_ranker, default_method
from keystrata.rankers.base import Ranker, Ranking, Scorer
from keystrata.sections import SECTION_WORDS, rank_in_sections
from keystrata.selection import Selection
from keystrata.text.detection import detect_languages
from keystrata.text.languages import ENGLISH, NAMES, Language, language_code, load_language
from keystrata.text.spacy_tags import load_pipeline, with_spacy_tags
from keystrata.text.words import Words, split_words
from keystrata.types import Document, Keyphrase

Item = TypeVar("Item")
Done = TypeVar("Done")

# Large enough to hide the cost of each NumPy call, and small enough for the processor's cache.
GROUP_DOCUMENTS, GROUP_CHARACTERS = 512, 80_000
_SHORT_TEXT = 1000  # in characters: the title of such a text helps to tell its language
_READ_AS_ENGLISH = (
    "a text does not look like English but like {language} ({cause}). It was read as English, "
    "so its phrases will be poor; if it is in another language, name that with --language, or "
    "language= in Python"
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
    language: str | None = None  # its code; a detected one may be none that we can read
    method: str | None = None
    method_by_language: bool = False  # so it is not the one that the user named or would expect
    warnings: tuple[str, ...] = ()
    error: KeystrataError | None = None
    ranking: Ranking | None = None  # of this document alone, where it was asked for
    detected: bool = False  # nobody named the language
    read_as: Language = ENGLISH  # its own language, unless a warning says otherwise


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
        self._readings: dict[str, tuple[Language, tuple[str, ...]]] = {}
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
        results = list(map(self._admit, documents, self._detect(documents)))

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

    def _detect(self, documents: Sequence[Document]) -> list[str | None]:
        """The language of each document for which none is named."""
        if not self._language_assumed:
            return [None] * len(documents)
        found = iter(detect_languages(_prose(each) for each in documents if each.language is None))
        return [next(found) if each.language is None else None for each in documents]

    def _reading_of(self, detected: str) -> tuple[Language, tuple[str, ...]]:
        """The language in which to read a text that looks like this one, and any warning."""
        if detected not in self._readings:
            try:
                if detected not in NAMES:
                    raise OptionError("keystrata cannot read that")
                self._method_for(language := load_language(detected))
                self._readings[detected] = language, ()
            except KeystrataError as error:
                name = NAMES.get(detected, f"the language {detected!r}")
                warning = _READ_AS_ENGLISH.format(language=name, cause=error)
                self._readings[detected] = ENGLISH, (warning,)
        return self._readings[detected]

    def _admit(self, document: Document, detected: str | None) -> Extraction:
        """Settle a document's language and method, or why it cannot be read."""
        language, warnings = (self.language, ()) if detected is None else self._reading_of(detected)
        try:
            if document.language is not None:
                language = load_language(language_code(document.language))
            ranker = self._method_for(language)[0]
        except KeystrataError as error:
            return Extraction(error=error)
        result = Extraction(
            language=detected or language.code,
            method=ranker.name,
            method_by_language=self._named is None and ranker.name != DEFAULT_METHOD,
            warnings=warnings,
            detected=detected is not None,
            read_as=language,
        )
        if _length(document) > (limit := self._max_characters or ranker._max_characters):
            result.error = LimitError(
                f"the document has {_length(document):,} characters, over {ranker.name}'s limit "
                f"of {limit:,}; split it, or raise --max-characters"
            )
        return result

    def _words(self, documents: list[Document], language: Language) -> Words:
        words = split_words(documents, language)
        if self._pipeline is not None and language is self.language:
            return with_spacy_tags(words, self._pipeline)
        return words

    def _method_for(self, language: Language) -> tuple[Ranker, Scorer]:
        if language not in self._methods:
            piped = self._pipeline is not None and language is self.language
            ranker = self._named or as_ranker(default_method(language.code, own_candidates=piped))
            ranker._check_language(language.code)
            if piped and not hasattr(ranker, "candidates"):
                raise OptionError(f"{ranker.name} takes no tags from spaCy; choose another method")
            self._methods[language] = ranker, ranker._scorer_for(language.code, self._threads)
        return self._methods[language]


def _length(document: Document) -> int:
    return len(document.text) + len(document.title or "")


def _prose(document: Document) -> str:
    if document.title and len(document.text) < _SHORT_TEXT:
        return f"{document.title[:_SHORT_TEXT]} {document.text}"
    return document.text


def _plan(
    documents: Sequence[Document], results: list[Extraction]
) -> Iterator[tuple[list[int], Language]]:
    """The groups to run, each of one language. A document that may need sections goes alone."""
    waiting: dict[Language, list[int]] = {}
    for place, result in enumerate(results):
        if result.error is None:
            if _length(documents[place]) > SECTION_WORDS:
                yield [place], result.read_as
            else:
                waiting.setdefault(result.read_as, []).append(place)
    for language, places in waiting.items():
        for members in groups(places, lambda place: len(documents[place].text)):
            yield members, language
