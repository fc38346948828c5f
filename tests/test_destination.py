"""Rows in each data format, read back by the format's own library."""

import csv
import gzip
import io
import json
import os
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from keystrata import KeystrataError
from keystrata.output.destination import Destination

ROWS = [{"name": "café, “new”", "count": 2}, {"name": "two\nlines\tand a tab"}]


def written(path, rows=ROWS, **options):
    columns = list(dict.fromkeys(name for row in rows for name in row))
    Destination.choose(path).write_rows(iter(rows), columns, **options)
    return path


def sheet_rows(path):
    import openpyxl

    return [list(sheet.values) for sheet in openpyxl.load_workbook(path)]


def parquet_table(path):
    from pyarrow.parquet import read_table

    return read_table(path)


@pytest.mark.parametrize("packed", ["", ".GZ"])
@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.json", "a.jsonl", "a.ndjson"])
def test_the_text_formats(tmp_path, name, packed):
    data = written(tmp_path / (name + packed)).read_bytes()
    text = (gzip.decompress(data) if packed else data).decode("utf-8-sig")
    assert data.startswith(b"\xef\xbb\xbf") == (name + packed == "a.csv")
    if name == "a.json":
        assert json.loads(text) == ROWS
    elif "json" in name:
        assert [json.loads(line) for line in text.splitlines()] == ROWS
    else:
        rows = csv.reader(io.StringIO(text), delimiter="," if name == "a.csv" else "\t")
        assert list(rows) == [["name", "count"], [ROWS[0]["name"], "2"], [ROWS[1]["name"], ""]]


def test_json_stays_valid_whatever_the_values(tmp_path):
    row = {"a": [float("nan"), date(2024, 2, 1)], "b": Decimal("1.10"), "c": b"hi", "d": "\u2028"}
    assert written(tmp_path / "a.jsonl", [row]).read_text() == (
        '{"a": [null, "2024-02-01"], "b": 1.1, "c": "aGk=", "d": "\\u2028"}\n'
    )
    assert json.loads(written(tmp_path / "a.json", []).read_text()) == []


@pytest.mark.parametrize("name", ["a.xls", "a.PDF", "a.csv.zip", "a.xml.gz", "a.html", "a.xlsx.gz"])
def test_a_format_that_is_not_written_is_refused(tmp_path, name):
    with pytest.raises(KeystrataError, match=r"end its name in \.jsonl|compressed already"):
        Destination.choose(tmp_path / name)


@pytest.mark.parametrize(
    "name",
    [
        "a.csv",
        "a.jsonl.gz",
        *(pytest.param(name, marks=pytest.mark.heavy) for name in ("a.xlsx", "a.parquet")),
    ],
)
def test_a_write_that_fails_leaves_the_earlier_file(tmp_path, name):
    def rows():
        yield from ROWS * 200
        raise KeyboardInterrupt

    (path := tmp_path / name).write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        Destination.choose(path).write_rows(rows(), ["name"])
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


def test_a_replaced_file_keeps_its_mode_and_the_link_to_it(tmp_path):
    (path := tmp_path / "real.json").touch(mode=0o600)
    (link := tmp_path / "link.json").symlink_to(path)
    written(link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
    assert json.loads(path.read_text()) == ROWS


def test_a_named_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.json")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert written(path).is_fifo()
        assert json.load(reader) == ROWS


@pytest.mark.heavy
def test_a_workbook_keeps_types_and_starts_no_formula(tmp_path):
    import openpyxl

    typed = [3, 2.5, True, datetime(2024, 2, 1, 9, 30)]
    texts = ["=1+1", "#N/A", "007", "+SUM(A1)"]
    changed = {
        12345678901234567: "12345678901234567",
        datetime(2024, 2, 1, tzinfo=UTC): "2024-02-01 00:00:00+00:00",
        date(1850, 1, 2): "1850-01-02",
        "bell\x07 _x0041_ \ud800": "bell_x0007_ _x005F_x0041_ \\ud800",
        ("a", 1): '["a", 1]',
    }
    path = written(tmp_path / "a.xlsx", [{"=name": v} for v in (*typed, *texts, *changed)])
    header, *cells = openpyxl.load_workbook(path).active["A"]
    assert [cell.value for cell in cells] == [*typed, *texts, *changed.values()]
    assert {cell.data_type for cell in (header, *cells[len(typed) :])} == {"s"}


@pytest.mark.heavy
def test_a_workbook_says_where_it_meets_a_limit(tmp_path, monkeypatch):
    with pytest.warns(UserWarning, match="1 cells were cut"):
        path = written(tmp_path / "a.xlsx", [{"text": "🙂" * 20_000}])
    assert sheet_rows(path) == [[("text",), ("🙂" * 16_383,)]]

    monkeypatch.setattr("keystrata.output.tables.xlsx._SHEET_ROWS", 3)
    with pytest.warns(UserWarning, match="has 2 sheets"):
        written(path, [{"n": n} for n in range(3)])
    assert sheet_rows(path) == [[("n",), (0,), (1,)], [("n",), (2,)]]


@pytest.mark.heavy
@pytest.mark.parametrize("apart", [0, 300], ids=["in one batch", "in two"])
@pytest.mark.parametrize(
    ("values", "kind", "read"),
    [
        ([1, ""], "int64", [1, None]),
        ([1, 2.5], "double", [1.0, 2.5]),
        ([1, "a"], "string", ["1", "a"]),
        ([2.5, True], "string", ["2.5", "True"]),
        ([2**60 + 1, 0.5], "string", [str(2**60 + 1), "0.5"]),
        ([2**70, 1], "string", [str(2**70), "1"]),
        (["\ud800", ""], "string", ["\\ud800", ""]),
        ([[], ["\ud800"]], "list<element: string>", [[], ["\\ud800"]]),
        ([{}, None], "string", ["{}", None]),
        ([None, None], "string", [None, None]),
        (
            [date(2024, 2, 1), datetime(2024, 2, 1, 9)],
            "timestamp[us]",
            [datetime(2024, 2, 1), datetime(2024, 2, 1, 9)],
        ),
    ],
)
def test_a_parquet_column_has_the_type_that_holds_all_of_it(tmp_path, values, kind, read, apart):
    rows = [{"a": value} for value in (values[0], *[None] * apart, values[1])]
    column = parquet_table(written(tmp_path / "a.parquet", rows))["a"]
    assert (str(column.type), [column[0].as_py(), column[-1].as_py()]) == (kind, read)
