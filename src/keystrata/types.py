"""The plain data that goes in and comes out."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Document:
    """A text, with an optional title and an identifier of the caller's choice."""

    text: str
    title: str | None = None
    id: str | int | None = None

    def __post_init__(self) -> None:
        for name, value in (("text", self.text), ("title", self.title or "")):
            if not isinstance(value, str):
                raise TypeError(f"a document's {name} must be a str, not {type(value).__name__}")


@dataclass(frozen=True, slots=True)
class Keyphrase:
    """A phrase, its score and the places where it occurs.

    Attributes:
        text: The first occurrence in the body (else in the title), with white space collapsed.
        key: A normal form, for grouping across documents.
        score: Higher is better.
        spans: The ``(start, end)`` character offsets of each occurrence in the text.
        title_spans: The same, in the title.
    """

    text: str
    key: str
    score: float
    spans: tuple[Span, ...]
    title_spans: tuple[Span, ...]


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
