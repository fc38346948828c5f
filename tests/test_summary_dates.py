from datetime import date, datetime

import numpy as np
import pytest

from keystrata import KeystrataError
from keystrata.summary.dates import DateColumn, fitting_period, periods_of


def read(*values, order=None):
    column = DateColumn(order)
    for number, value in enumerate(values, 1):
        column.add(value, f"row {number}")
    return [date.fromordinal(day).isoformat() if day else None for day in column.days().tolist()]


def days(*dates):
    return np.array([date.fromisoformat(day).toordinal() if day else 0 for day in dates])


@pytest.mark.parametrize(
    "value",
    [
        *("2018-07-31", " 2018/7/31 ", "2018-07-31T23:59:01.5-07:00", "2018-07-31 08:00:00 UTC"),
        *("31-Jul-18", "31 July 2018", "July 31, 2018", "Jul 31st, 2018 at 3:05 PM", "31JUL2018"),
        *("Tue, 31 Jul 2018 10:00:00 +0200", "Tue Jul 31 10:00:00 +0000 2018"),
        *("31/07/2018", "7/31/18 3:05 PM", "31.07.2018", "31. 7. 2018", "31-07-18", "Tue 7/31/18"),
        *("2018年7月31日", "2018년 7월 31일", "20180731", "2018.07.31.", "20180731T101500Z"),
        *(43312, 43312.75, "43312", "43312,5", 1533038400, 1533038400000),
        *(date(2018, 7, 31), datetime(2018, 7, 31, 12), np.datetime64("2018-07-31T12:00", "ns")),
    ],
    ids=repr,
)
def test_dates_as_people_save_them(value):
    assert read(value) == ["2018-07-31"]


@pytest.mark.parametrize("value", ["2018-07", "7/2018", "July 2018", "2018-Q3", 201807])
def test_a_longer_period_is_its_first_day(value):
    assert read(value) == ["2018-07-01"]


def test_the_column_settles_the_order_of_day_and_month():
    assert read("01/02/2024", "13/02/2024") == ["2024-02-01", "2024-02-13"]
    assert read("01/02/2024", "02/13/2024") == ["2024-01-02", "2024-02-13"]
    assert read("03/03/2024", "2024-01-02") == ["2024-03-03", "2024-01-02"]
    assert read("01/02/03", order="ymd") == ["2001-02-03"]


def test_an_ambiguous_column_names_the_value_and_the_option():
    expected = r'"01/02/2024" \(row 2\).*01 February 2024 or 02 January 2024.*--date-order dmy'
    with pytest.raises(KeystrataError, match=expected):
        read("2024-05-20", "01/02/2024")
    assert read("01/02/2024", order="mdy") == ["2024-01-02"]
    with pytest.raises(KeystrataError, match="more than one order"):
        read("13/02/2024", "02/13/2024")


@pytest.mark.parametrize("value", ["soon", "31 July", "2018-02-30", "7", "12:30", "9" * 500])
def test_what_is_no_date_is_reported(value):
    with pytest.warns(UserWarning, match=r"1 of the dates cannot be read.*row 3"):
        assert read("2018-07-31", None, value, " ") == ["2018-07-31", None, None, None]
    with pytest.raises(KeystrataError, match="is no date"):
        read(value)


@pytest.mark.parametrize(
    ("period", "names"),
    [
        ("day", ["2019-12-30", "2020-04-01"]),
        ("week", ["2020-W01", "2020-W14"]),
        ("month", ["2019-12", "2020-04"]),
        ("quarter", ["2019-Q4", "2020-Q2"]),
        ("year", ["2019", "2020"]),
    ],
)
def test_periods(period, names):
    found, of_document = periods_of(days("2020-04-01", None, "2019-12-30"), period)
    assert (found, of_document.tolist()) == (names, [1, -1, 0])


def test_the_period_fits_the_span():
    ends = ["2020-01-20", "2020-03-01", "2029-03-01"]
    assert [fitting_period(days("2020-01-05", end)) for end in ends] == ["day", "month", "year"]
