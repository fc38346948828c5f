"""The options that every method takes. The flags and the service's fields are made from these."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import inf
from typing import Annotated, Any, Literal, TypedDict, get_type_hints

from keystrata.errors import OptionError, check_range, check_whole
from keystrata.vocabulary import Vocabulary, VocabularySource, as_vocabulary


@dataclass(frozen=True)
class Option:
    kind: Literal["number", "count", "switch", "phrases", "vocabulary"]
    help: str
    default: float | bool | None = None
    low: float = -inf
    high: float = inf
    # Phrases are given on the command line by a flag for each, by a file of them, or by either.
    flag: str | None = None
    file_flag: str | None = None

    def checked(self, name: str, value: object) -> Any:
        if value is self.default:
            return value
        if self.kind == "phrases":
            return _phrases(name, value)
        if self.kind == "vocabulary":
            return as_vocabulary(value)
        if self.kind == "count":
            check_whole(name, value)
        elif self.kind == "number":
            check_range(name, value, self.low, self.high)
        return value


_Phrases = Collection[str] | None


class SelectionOptions(TypedDict, total=False):
    """The keyword-only options that every method takes."""

    min_score: Annotated[float | None, Option("number", "drop phrases that score less")]
    min_words: Annotated[int | None, Option("count", "drop shorter phrases")]
    max_words: Annotated[int | None, Option("count", "drop longer phrases")]
    diversity: Annotated[float, Option("number", "from 0 to 1; try 0.5", 0.0, low=0, high=1)]
    merge_acronyms: Annotated[
        bool, Option("switch", "list a defined acronym under its long form", False)
    ]
    seeds: Annotated[_Phrases, Option("phrases", "favour this subject", flag="--seed-term")]
    stop_phrases: Annotated[
        _Phrases,
        Option(
            "phrases", "drop all that holds it", flag="--stop-phrase", file_flag="--stop-phrases"
        ),
    ]
    stop_alone: Annotated[
        _Phrases, Option("phrases", "drop it only when alone", flag="--stop-alone")
    ]
    candidates: Annotated[
        _Phrases, Option("phrases", "choose among these phrases only", file_flag="--candidates")
    ]
    vocabulary: Annotated[
        VocabularySource | Vocabulary | None,
        Option("vocabulary", "tag with your own terms: a table with label, id and aliases"),
    ]


OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(SelectionOptions, include_extras=True).items()
}


def checked(given: SelectionOptions) -> SelectionOptions:
    """The same options, with each list of phrases as a frozenset, and the vocabulary loaded."""
    if unknown := sorted(given.keys() - OPTIONS.keys()):
        raise TypeError(f"unknown option {unknown[0]!r}; choose from {', '.join(OPTIONS)}")
    options: Any = {name: OPTIONS[name].checked(name, value) for name, value in given.items()}
    if (options.get("min_words") or 1) > (options.get("max_words") or inf):
        raise OptionError("min_words is above max_words; swap them")
    if options.get("vocabulary") is not None and options.get("candidates") is not None:
        raise OptionError("a vocabulary takes the place of candidates; leave out one of them")
    sound: SelectionOptions = options
    return sound


def _phrases(name: str, given: object) -> frozenset[str]:
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        phrases = tuple(given)
        if all(isinstance(phrase, str) for phrase in phrases):
            return frozenset(phrases)
    raise OptionError(f'{name} must be a list of strings, as in ["solar power"]')
