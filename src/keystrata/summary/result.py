"""What `summarize` gives."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal

from keystrata.output.notebook import html_table

_PERIODS_SHOWN = 6  # the latest, in a table for reading
_ROWS_SHOWN = 100  # in a notebook


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryPhrase:
    """A phrase of a collection, or of one of its groups.

    Attributes:
        group: The group that it sets apart; None without groups.
        phrase: Its commonest spelling, or its label in the vocabulary.
        score: Higher is better. In a group, log2 of how many times as common it is there as
            elsewhere, at the least.
        documents: How many of the group's documents hold it anywhere.
        variants: Its spellings, commonest first.
        examples: The ids of a few of those documents.
        share: Of the group's documents; None without groups.
        share_elsewhere: Of the other groups' documents.
        periods: Its share of each period's documents in the group; None without dates.
        trend: A z score, positive if that share grows.
        direction: Whether it is rising or falling beyond chance.
        id: Its id in the vocabulary.
    """

    group: str | int | None = None
    phrase: str
    score: float
    documents: int
    variants: list[str]
    examples: list[Any]
    share: float | None = None
    share_elsewhere: float | None = None
    periods: dict[str, float] | None = None
    trend: float | None = None
    direction: Literal["rising", "falling"] | None = None
    id: str | int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Census:
    """What a summary rests on. Only `documents` are counted; the others were left out."""

    documents: int
    repeats: int = 0
    empty: int = 0
    failed: int = 0
    with_boilerplate: int = 0  # of `documents`
    undated: int = 0  # likewise
    groups: Mapping[str | int, int] = field(default_factory=dict)  # the documents of each
    periods: Sequence[str] = ()
    has_ids: bool = False  # of a vocabulary

    def facts(self) -> list[str]:
        documents = "1 document" if self.documents == 1 else f"{self.documents:,} documents"
        others = {
            f"exact repeat{'s' * (self.repeats != 1)} left out": self.repeats,
            "empty": self.empty,
            "failed": self.failed,
            "without a date": self.undated,
            "with boilerplate set aside": self.with_boilerplate,
        }
        return [documents, *(f"{count:,} {what}" for what, count in others.items() if count)]


def _percent(share: float) -> str:
    if 0 < share < 0.001:
        return "<0.1%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def readable(phrases: Sequence[SummaryPhrase], census: Census) -> list[list[str]]:
    """A header and then the phrases, with the figures that a person reads."""
    grouped, periods = any(p.share is not None for p in phrases), census.periods[-_PERIODS_SHOWN:]
    table = [["phrase", "documents", "share", *["elsewhere"] * grouped, *periods]]
    for each in phrases:
        overall = each.documents / census.documents
        shares: list[float | None] = [each.share, each.share_elsewhere] if grouped else [overall]
        shares += map((each.periods or {}).get, periods)
        figures = ["" if share is None else _percent(share) for share in shares]
        table.append([each.phrase, f"{each.documents:,}", *figures])
    if any(each.direction for each in phrases):
        for row, word in zip(table, ["trend", *(p.direction for p in phrases)], strict=True):
            row.append(word or "")
    return table


class Summary(list[SummaryPhrase]):
    """A list of phrases, best first within each group, which a notebook shows as a table."""

    def __init__(self, phrases: Iterable[SummaryPhrase], census: Census) -> None:
        super().__init__(phrases)
        self._census = census

    @property
    def documents(self) -> int:
        """How many were counted: neither empty ones nor repeats."""
        return self._census.documents

    @property
    def repeats(self) -> int:
        """How many documents were left out as exact repeats of another."""
        return self._census.repeats

    @property
    def groups(self) -> dict[str | int, int]:
        """How many documents were counted in each group."""
        return dict(self._census.groups)

    def to_pandas(self) -> Any:
        """A DataFrame with a row for each phrase, and a column for each period."""
        return import_module("pandas").DataFrame(self._rows(), columns=self._columns())

    def _fields(self) -> list[str]:
        census = self._census
        return [
            *("group", "phrase"),
            *(["id"] if census.has_ids else []),
            *("score", "documents"),
            *(["share", "share_elsewhere"] if census.groups else []),
            *("variants", "examples"),
            *(["trend", "direction", "periods"] if census.periods else []),
        ]

    def _records(self) -> list[dict[str, Any]]:
        fields = self._fields()
        return [{name: getattr(phrase, name) for name in fields} for phrase in self]

    def _columns(self) -> list[str]:
        unwanted = ("periods",) if self._census.groups else ("periods", "group")
        return [*(name for name in self._fields() if name not in unwanted), *self._census.periods]

    def _rows(self) -> list[dict[str, Any]]:
        return [record | record.get("periods", {}) for record in self._records()]

    def _repr_html_(self) -> str:
        shown = self[:_ROWS_SHOWN]
        table = readable(shown, self._census)
        if self._census.groups:
            names = ["group", *(str(phrase.group) for phrase in shown)]
            table = [[name, *row] for name, row in zip(names, table, strict=True)]
        cut = [f"the first {len(shown)} of {len(self):,} phrases"] if len(shown) < len(self) else []
        return html_table(table[0], table[1:], "; ".join(self._census.facts() + cut))
