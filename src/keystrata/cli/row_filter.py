"""The columns that a summary reads beside the text, and the rows that --where keeps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from keystrata.errors import OptionError
from keystrata.io.columns import as_cell, plain_name
from keystrata.io.documents import Item
from keystrata.summary.corpus import Record

_VALUES_SHOWN = 12


class Column:
    """Rows of JSON may each lack a field, so one is missing only if no row has it."""

    def __init__(self, name: str, flag: str) -> None:
        self.name, self._flag = name, flag
        self._found = False
        self._others: dict[str, None] = {}

    def value(self, item: Item) -> object:
        record = item.record or {}
        names = [self.name] if self.name in record else record
        for name in names:
            if name == self.name or plain_name(name) == plain_name(self.name):
                self._found = True
                return record[name]
        if not self._found and len(self._others) < 100:
            self._others |= dict.fromkeys(record)
        return None

    def check_found(self) -> None:
        if not self._found:
            listing = ", ".join(self._others) or "none, as the input is no table"
            raise OptionError(f'no "{self.name}" column for {self._flag} (found: {listing})')


def _comparable(value: object) -> str:
    """Letter case and spacing do not count, and 1.0 is 1."""
    text = " ".join(as_cell(value).casefold().split())
    whole, _, decimals = text.partition(".")
    return whole if whole.removeprefix("-").isdecimal() and not decimals.strip("0") else text


class Condition:
    def __init__(self, given: str) -> None:
        name, equals, values = given.partition("=")
        if not equals or not name.removesuffix("!").strip() or name.endswith(("<", ">")):
            raise OptionError(
                f"--where {given} is no condition; write it as rating=1,2 or rating!=5"
            )
        self.given, self._negated = given, name.endswith("!")
        self.column = Column(name.removesuffix("!").strip(), "--where")
        # The whole counts as a value too, since a cell may hold a comma.
        self._values = set(map(_comparable, [values, *values.split(",")]))
        self._seen: dict[str, None] = {}

    def holds(self, item: Item) -> bool:
        value = self.column.value(item)
        if len(self._seen) < _VALUES_SHOWN:
            self._seen[as_cell(value).strip()[:40]] = None
        return (_comparable(value) in self._values) != self._negated

    def values_seen(self) -> str:
        return f"{self.column.name} has values such as {', '.join(sorted(self._seen))}"


@dataclass(frozen=True)
class RowFilter:
    conditions: Sequence[Condition]
    groups: Column | None
    dates: Column | None

    def records(self, items: Iterable[Item]) -> Iterator[Record]:
        """A row that could not be read is kept, since it might have met the conditions."""
        read = kept = 0
        for item in items:
            if item.error:
                yield Record(item.document, item.place, error=item.error)
                continue
            read += 1
            group, date = (column and column.value(item) for column in (self.groups, self.dates))
            met = [condition.holds(item) for condition in self.conditions]
            if all(met):
                kept += 1
                yield Record(item.document, item.place, group, date)
        if read:
            self._check(kept)

    def _check(self, kept: int) -> None:
        for column in (*(each.column for each in self.conditions), self.groups, self.dates):
            if column:
                column.check_found()
        if not kept:
            given = " and ".join(condition.given for condition in self.conditions)
            seen = "; ".join(condition.values_seen() for condition in self.conditions)
            raise OptionError(f"no row has {given}; {seen}")
