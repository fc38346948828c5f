"""The plain data that goes in and comes out."""

import math
from dataclasses import dataclass, field, fields, replace
from itertools import zip_longest

Span = tuple[int, int]
MAX_CHARACTERS = 5_000_000  # in a document, unless the user raises the limit


@dataclass(frozen=True, slots=True)
class Document:
    """A text, with an optional title and an identifier of the caller's choice.

    A ``language``, such as "fr", overrules the extractor's for this document.
    """

    text: str
    title: str | None = None
    id: str | int | None = None
    language: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        for name, empty in (("text", ""), ("title", None), ("language", None)):
            value = getattr(self, name)
            if isinstance(value, str) or value is empty:
                continue
            if not is_missing(value):
                raise TypeError(f"a document's {name} must be a str, not {type(value).__name__}")
            object.__setattr__(self, name, empty)


def is_missing(value: object) -> bool:
    """None, or what NumPy and pandas put in an empty cell."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def as_document(item: str | Document | None, title: str | None = None) -> Document:
    if isinstance(item, Document):
        return item if title is None else replace(item, title=title)
    return Document("" if item is None else item, title)


@dataclass(frozen=True, slots=True)
class Keyphrase:
    """A phrase, its score and the places where it occurs.

    Attributes:
        text: The first occurrence in the body (else in the title), with white space collapsed.
        key: A normal form, for grouping across documents.
        score: Higher is better.
        spans: The ``(start, end)`` character offsets of each occurrence in the text.
        title_spans: The same, in the title.
        label: With a vocabulary, the term's own label, which is the same in every document.
        id: The term's identifier, if the vocabulary gives one.
    """

    text: str
    key: str
    score: float
    spans: tuple[Span, ...]
    title_spans: tuple[Span, ...]
    label: str | None = None
    id: str | None = None

    def __setstate__(self, state: list[object]) -> None:
        """A pickle of the first release has no label or id."""
        for attribute, value in zip_longest(fields(self), state):
            object.__setattr__(self, attribute.name, value)


def key_and_name(phrase: Keyphrase) -> tuple[str, str]:
    """What a phrase is grouped by across documents, and shown as: its term's, if it has one."""
    if phrase.label is None:
        return phrase.key, phrase.text
    return phrase.id or phrase.label, phrase.label


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its salience. ``span`` is in the title if ``in_title``, else in the text."""

    text: str
    score: float
    span: Span
    in_title: bool


@dataclass(frozen=True, slots=True)
class LabelledDocument:
    """A document with its gold keyphrases, which are Porter stems already if ``stemmed``."""

    document: Document
    keyphrases: tuple[str, ...]
    stemmed: bool = False
