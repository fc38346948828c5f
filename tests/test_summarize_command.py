import csv
import subprocess

import pytest
from conftest import COMMAND, ROOT, json_rows, write_jsonl
from test_cluster import cluster  # noqa: F401

REVIEWS = ROOT / "examples" / "reviews.csv"


@pytest.fixture
def terms(tmp_path):
    """Flags that make the results the same under any model."""
    path = tmp_path / "terms.txt"
    path.write_text("steam wand\nfirmware update\nWi-Fi\ngrind size\n")
    return "--candidates", path


def test_a_line_for_each_phrase(cli, terms):
    status, output, messages = cli("summarize", REVIEWS, *terms, "--format", "jsonl")
    assert (status, messages) == (0, "keystrata: 79 documents, 1 exact repeat left out\n")
    assert json_rows(output)[-1] == {
        "group": None,
        "phrase": "Wi-Fi",
        "score": 5,
        "documents": 5,
        "variants": ["Wi-Fi", "wifi", "WiFi"],
        "examples": [15, 24, 56],
    }


def test_groups_and_dates(cli, terms):
    flags = ["--group-by", "Product", "--date-column", "date", "--top-k", 1, "--format", "jsonl"]
    espresso, grinder = json_rows(cli("summarize", REVIEWS, *terms, *flags)[1])
    assert (espresso["group"], espresso["phrase"]) == ("Espresso", "firmware update")
    assert (espresso["share"], espresso["share_elsewhere"]) == (pytest.approx(10 / 29, 1e-4), 0)
    assert (espresso["periods"]["2025-04"], espresso["direction"]) == (0.8, "rising")
    assert (grinder["phrase"], grinder["direction"]) == ("grind size", None)


def test_the_table(cli, terms):
    flags = ["--group-by", "product", "--date-column", "date", "--period", "quarter", "--top-k", 1]
    assert cli("summarize", REVIEWS, *terms, *flags)[1].splitlines() == [
        "79 documents, 1 exact repeat left out",
        "",
        "product: Espresso (29 documents)",
        "  phrase           documents  share  elsewhere  2025-Q1  2025-Q2  trend",
        "  firmware update  10         34%    0%         11%      80%      rising",
        "",
        "product: Grinder (25 documents)",
        "  phrase      documents  share  elsewhere  2025-Q1  2025-Q2",
        "  grind size  7          28%    0%         30%      20%",
        "",
        "product: Kettle (25 documents)",
        "  (no phrase stands out beyond chance)",
        "",
        "rising",
        "  phrase           documents  share  2025-Q1  2025-Q2  trend",
        "  firmware update  10         13%    3.4%     40%      rising",
    ]


@pytest.mark.parametrize(
    ("conditions", "kept"),
    [
        (["stars=1,2"], 3),
        ([" Stars = 1, 2.0"], 3),
        (["stars!=1"], 3),
        (["stars=1", "shop=north, east"], 1),
        (["stars="], 1),
    ],
)
def test_where(cli, tmp_path, conditions, kept):
    cells = [(1, "North, East"), ("1.0", "South"), (" 2 ", "South"), (5, "South"), (None, "")]
    rows = [
        {"text": f"Tide {n}", "stars": stars, "shop": shop} for n, (stars, shop) in enumerate(cells)
    ]
    flags = [f"--where={condition}" for condition in conditions]
    output = cli("summarize", write_jsonl(tmp_path / "a.jsonl", rows), *flags)[1]
    assert output.startswith(f"{kept} document")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--where", "rating>=3"], "write it as rating=1,2"),
        (
            ["--where", "stars=1"],
            'no "stars" column for --where (found: date, product, rating, text)',
        ),
        (
            ["--where", "rating=one"],
            "no row has rating=one; rating has values such as 1, 2, 3, 4, 5",
        ),
        (["--group-by", "shop"], 'no "shop" column for --group-by'),
        (["--date-column", "when"], 'no "when" column for --date-column'),
        (["--where", "rating=1", "--group-by", "rating"], "nothing to compare"),
        (["--rising"], "--date-column"),
        (["--output", REVIEWS], "is also an input"),
    ],
)
def test_a_wrong_call_names_its_cause(cli, flags, message):
    status, output, messages = cli("summarize", REVIEWS, *flags)
    assert (status, output) == (2, "")
    assert message in messages


def test_ambiguous_dates_name_the_option_that_settles_them(cli, tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("text,date\nTides,01/02/2024\n")
    status, _, messages = cli("summarize", path, "--date-column", "date")
    assert (status, "line 2" in messages, "--date-order dmy or mdy" in messages) == (2, True, True)
    assert "2024-02-01" in cli("summarize", path, "--date-column", "date", "--date-order", "dmy")[1]


def test_csv_has_a_column_for_each_period_and_starts_no_formula(cli, tmp_path):
    rows = [
        {"text": f"{thing} {n}", "shop": shop, "date": "2024-01-01"}
        for shop, thing in (("=1+1", "The tide of"), ("b", "The wind of"))
        for n in range(8)
    ]
    flags = ["--group-by", "shop", "--date-column", "date", "--output", tmp_path / "out.csv"]
    cli("summarize", write_jsonl(tmp_path / "a.jsonl", rows), *flags)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    expected = {"group": "'=1+1", "phrase": "tide", "examples": "1; 2; 3", "2024": "1"}
    assert {name: row[name] for name in expected} == expected


@pytest.mark.heavy
def test_from_a_workbook_to_a_workbook(cli, tmp_path):
    from datetime import datetime

    import openpyxl

    book = openpyxl.Workbook()
    for row in (["text", "day"], ["The tide", datetime(2024, 2, 1)], ["A tide", 45352]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    cli("summarize", tmp_path / "a.xlsx", "--date-column", "day", "--output", tmp_path / "b.xlsx")
    header, row = openpyxl.load_workbook(tmp_path / "b.xlsx").active.values
    found = dict(zip(header, row, strict=True))
    assert [found[name] for name in ("phrase", "documents", "2024-02", "2024-03")] == [
        "tide",
        2,
        1,
        1,
    ]


def test_a_failed_row_is_reported_and_the_rest_are_counted(cli, tmp_path):
    rows = [{"text": "Tides"}, {"text": ["no text"]}, {"text": "Tides", "title": "x" * 50}]
    path = write_jsonl(tmp_path / "a.jsonl", rows)
    status, output, messages = cli("summarize", path, "--max-characters", 20)
    assert (status, output.splitlines()[0]) == (1, "1 document, 2 failed")
    assert ("line 2" in messages, "line 3" in messages) == (True, True)


def test_a_run_with_no_document_spares_the_earlier_output(cli, tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("earlier")
    assert cli("summarize", REVIEWS, "--text-column", "txet", "--output", output)[0] == 1
    assert output.read_text() == "earlier"


def test_a_pipe_and_workers_give_the_same(cli):
    call = [*COMMAND, "summarize", "--input-format", "csv", "--workers", "2"]
    piped = subprocess.run(call, input=REVIEWS.read_bytes(), capture_output=True, check=True)
    assert piped.stdout.decode() == cli("summarize", REVIEWS)[1]


def test_a_folder_of_files(cli, tmp_path):
    for name, text in {"a.txt": "The tides", "b.txt": "A tide"}.items():
        (tmp_path / name).write_text(text)
    (row,) = json_rows(cli("summarize", tmp_path, "--format", "jsonl")[1])
    assert row["examples"] == [str(tmp_path / "a.txt"), str(tmp_path / "b.txt")]


@pytest.mark.heavy
def test_on_a_cluster(cli, cluster):  # noqa: F811
    call = "summarize", REVIEWS, "--group-by", "product", "--format", "jsonl"
    status, output, _ = cli(*call, "--scheduler", cluster.scheduler.address)
    assert (status, output) == (0, cli(*call)[1])
    assert output
