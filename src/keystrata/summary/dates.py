"""A column of dates as people save them, and the periods that they fall in."""

import re
import warnings
from array import array
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import lru_cache

import numpy as np

from keystrata.arrays import Ints
from keystrata.errors import KeystrataError, OptionError
from keystrata.types import is_missing

ORDERS = ("dmy", "mdy", "ymd")
# Each gives names that sort as the periods do.
PERIODS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: "{}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}

_Readings = tuple[date | None, ...]  # of one value, in each of the orders
_UNREADABLE: _Readings = (None,) * len(ORDERS)
_SPREADSHEET_EPOCH, _UNIX_EPOCH = date(1899, 12, 30), date(1970, 1, 1)
_LONGEST = 100  # characters of a date

_TIME = re.compile(r"T?\d{1,2}:\d\d(:\d\d([.,]\d+)?)?( ?[ap]\.?m\.?)?( ?(Z|[+-]\d\d:?\d\d))?", re.I)
_NUMBER = re.compile(r"(\d+)([.,]\d+)?")
_APART = r"\s*[-/.\s年月년월]\s*"
_THREE_NUMBERS = re.compile(rf"(\d{{1,4}}){_APART}(\d\d?){_APART}(\d{{1,4}})(?:[\s,.日일]\D*)?")
_YEAR_AND_MONTH = re.compile(rf"(\d{{4}}){_APART}(\d\d?)[月월]?|(\d\d?)[-/.](\d{{4}})")
_QUARTER = re.compile(r"(\d{4})[- ]?Q([1-4])|Q([1-4])[- ]?(\d{4})", re.I)


def _date(year: str, month: str | int, day: str | int) -> date | None:
    if len(year) not in (2, 4) or len(str(day)) > 2:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900  # as POSIX has it
    try:
        return date(century + int(year), int(month), int(day))
    except ValueError:
        return None


def _from_digits(digits: str) -> date | None:
    match len(digits):
        case 4 | 6 | 8:  # 2018, 201807 or 20180731
            is_year = digits[:2] in ("17", "18", "19", "20", "21")
            return _date(digits[:4], digits[4:6] or 1, digits[6:] or 1) if is_year else None
        case 5:
            return _SPREADSHEET_EPOCH + timedelta(days=int(digits))
        case 9 | 10:
            return _UNIX_EPOCH + timedelta(seconds=int(digits))
        case 12 | 13:
            return _UNIX_EPOCH + timedelta(milliseconds=int(digits))
    return None


def _from_words(text: str) -> date | None:
    from dateutil import parser

    try:
        found = parser.parse(text, default=datetime.min, ignoretz=True)
    except (ValueError, ArithmeticError):
        return None
    return found.date() if found.year > 1000 else None  # "31 July" does not say when


@lru_cache(maxsize=50_000)
def _readings(text: str) -> _Readings:
    if parts := _THREE_NUMBERS.fullmatch(text):
        a, b, c = parts.groups()
        if len(a) < 4:
            return _date(c, b, a), _date(c, a, b), _date(a, b, c)
        found = _date(a, b, c)
    elif parts := _YEAR_AND_MONTH.fullmatch(text):
        found = _date(parts[1] or parts[4], parts[2] or parts[3], 1)
    elif parts := _QUARTER.fullmatch(text):
        found = _date(parts[1] or parts[4], 3 * int(parts[2] or parts[3]) - 2, 1)
    elif parts := _NUMBER.fullmatch(text):
        found = _from_digits(parts[1])
    elif re.search(r"\d\d?[-/.]\d\d?[-/.]\d\d", text) and not re.search(r"\d{4}[-/.]", text):
        # Words around an all-number date must not leave its order to the parser's guess.
        return _readings(bare) if (bare := re.sub(r"^\D+", "", text)) != text else _UNREADABLE
    else:
        found = _from_words(text)
    return (found,) * len(ORDERS)


class DateColumn:
    """Whether 01/02/2024 is in January is settled by the whole column, so by `days` alone."""

    def __init__(self, order: str | None) -> None:
        self._order = order
        self._kinds: dict[_Readings | None, int] = {None: 0}  # None is an empty cell
        self._examples = [""]  # the first value of each kind, with its place
        self._rows = array("i")

    def add(self, value: object, place: str) -> None:
        text = "" if is_missing(value) else str(value).strip()[:_LONGEST]
        readings = None if text in ("", "NaT") else _readings(_TIME.sub(" ", text).strip(" ,"))
        if readings not in self._kinds:
            self._kinds[readings] = len(self._kinds)
            self._examples.append(f'"{text}" ({place})')
        self._rows.append(self._kinds[readings])

    def days(self) -> Ints:
        """Each row's ordinal day, or 0 if it has none."""
        order = ORDERS.index(self._order) if self._order else self._evident_order()
        dates = [readings and readings[order] for readings in self._kinds]
        rows = np.array(self._rows, np.int64)
        unread = [kind for kind, day in enumerate(dates) if kind and not day]
        advice = "save the column as YYYY-MM-DD" + (", or check --date-order" * bool(self._order))
        if not any(dates):
            cause = f"{self._examples[unread[0]]} is no date" if unread else "every date is empty"
            raise KeystrataError(f"{cause}; name another --date-column, or {advice}")
        if unread:
            warnings.warn(
                f"{np.isin(rows, unread).sum():,} of the dates cannot be read, such as "
                f"{self._examples[unread[0]]}, so their rows are in no period; {advice}",
                stacklevel=1,
            )
        return np.array([day.toordinal() if day else 0 for day in dates])[rows]

    def _evident_order(self) -> int:
        dated = [(kind, found) for found, kind in self._kinds.items() if found and any(found)]
        ruled_out = [next((k for k, found in dated if not found[i]), 0) for i in range(3)]
        possible = [order for order, kind in enumerate(ruled_out) if not kind]
        if not possible:
            day_first, month_first = (self._examples[kind] for kind in ruled_out[:2])
            raise OptionError(
                f"the dates are in more than one order, as in {day_first} and {month_first}; "
                "mend them, or give --date-order (date_order= in Python)"
            )
        # A short year comes first only where the usual reading would lie in the future.
        latest = max((day.year for _, found in dated if (day := found[possible[0]])), default=0)
        if len(possible) > 1 and latest <= date.today().year + 1:
            possible = [order for order in possible if ORDERS[order] != "ymd"]
        for kind, found in dated:
            if len({found[order] for order in possible}) > 1:
                raise OptionError(
                    f"the date {self._examples[kind]} is ambiguous: "
                    f"{' or '.join(f'{found[order]:%d %B %Y}' for order in possible)}; "
                    f"give --date-order {' or '.join(ORDERS[order] for order in possible)} "
                    "(date_order= in Python)"
                )
        return possible[0]


def fitting_period(days: Ints) -> str:
    dates = [date.fromordinal(day) for day in np.unique(days[days > 0]).tolist()]
    if not dates:
        return "month"
    span = (dates[-1] - dates[0]).days
    if span > 5 * 365 or all((day.month, day.day) == (1, 1) for day in dates):
        return "year"
    return "day" if span < 28 or len(set(map(PERIODS["month"], dates))) == 1 else "month"


def periods_of(days: Ints, period: str) -> tuple[list[str], Ints]:
    """The periods that have documents, in order, and each document's; -1 if it has no date."""
    distinct, of_document = np.unique(days, return_inverse=True)
    labels = [PERIODS[period](date.fromordinal(day)) if day else "" for day in distinct.tolist()]
    names = sorted(set(labels) - {""})
    numbers = {"": -1} | {name: number for number, name in enumerate(names)}
    return names, np.array([numbers[label] for label in labels], np.int64)[of_document]
