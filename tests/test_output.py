import csv
import gzip
import json
import subprocess
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from conftest import COMMAND, json_rows, write_jsonl

import keystrata
from keystrata.engine import Engine

FOREIGN = (
    "Les pompes à chaleur chauffent les maisons en hiver, et elles sont de plus en plus "
    "nombreuses dans les villes qui ont des réseaux électriques pour les alimenter."
)
ENGLISH_ONLY = ["--model", "strata-1"]
HEAVY = [pytest.param(name, marks=pytest.mark.heavy) for name in ("a.xlsx", "a.parquet")]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_highlight(cli, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"title": "Tides", "text": "We like\r\ntides.\x1b"}])
    assert cli("extract", path, "--highlight")[1].endswith("[Tides]\n\nWe like\n[tides].\\x1b\n\n")


def test_csv_keeps_the_users_columns_and_starts_no_formula(cli, tmp_path):
    rows = [
        {"id": "=1+1", "text": "Solar power", "@note": " +SUM(A1)", "error": -5},
        {"id": 2, "text": ["no text"], "late": "\t-2+3"},
    ]
    path, output = write_jsonl(tmp_path / "a.jsonl", rows), tmp_path / "out.csv"
    assert cli("extract", path, "--output", output, "--keep-columns")[0] == 1
    header, good, bad = read_csv(output)
    assert header[:6] == ["id", "text", "'@note", "error", "late", "keyphrases"]
    assert header[-1] == "keystrata_error"
    assert good[:6] == ["'=1+1", "Solar power", "' +SUM(A1)", "-5", "", "Solar power"]
    assert (bad[4], "make it a string" in bad[-1]) == ("'\t-2+3", True)

    cli("extract", path, "--output", output)
    assert [row[:2] for row in read_csv(output)] == [
        ["id", "keyphrases"],
        ["'=1+1", "Solar power"],
        ["2", ""],
    ]


def test_the_leading_phrases_of_a_collection(cli, tmp_path):
    texts = ["The tide", "Wind farms", "We saw a wind farm, and then another wind farm."]
    leading = keystrata.leading_phrases(keystrata.Extractor().extract_many(texts))
    assert [(p.text, p.documents) for p in leading] == [("Wind farms", (1, 2)), ("tide", (0,))]

    path = write_jsonl(tmp_path / "a.jsonl", [{"text": text} for text in texts])
    cli("extract", path, "--summary", tmp_path / "summary.csv")
    assert read_csv(tmp_path / "summary.csv")[1:] == [
        ["Wind farms", "wind farm", "2"],
        ["tide", "tide", "1"],
    ]


def test_in_a_notebook():
    text = "The R&D, <1"
    phrases = keystrata.extract(text)
    assert "<td>R&amp;D</td>" in phrases._repr_html_()
    assert ">The <mark>R&amp;D</mark>, &lt;1<" in keystrata.highlight(text, phrases)._repr_html_()


def read_back(path):
    """The rows of any data format, by that format's own library."""
    if path.suffix == ".xlsx":
        import openpyxl

        header, *rows = openpyxl.load_workbook(path).active.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    if path.suffix == ".parquet":
        from pyarrow.parquet import read_table

        return read_table(path).to_pylist()
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    text = data.decode("utf-8-sig")
    if "json" in path.name:
        return json_rows(text) if "jsonl" in path.name else json.loads(text)
    return list(csv.DictReader(text.splitlines(), delimiter="\t" if "tsv" in path.name else ","))


@pytest.mark.parametrize("name", ["a.tsv", "a.csv.gz", "a.json", "a.jsonl", "a.jsonl.gz", *HEAVY])
def test_each_data_format_with_the_users_columns(cli, tmp_path, name):
    rows = [{"text": "Solar power", "stars": 5, "zip": "007"}, {"text": [], "stars": 1, "zip": "8"}]
    output, summary = tmp_path / name, tmp_path / f"summary-{name}"
    path = write_jsonl(tmp_path / "in.jsonl", rows)
    assert cli("extract", path, "--output", output, "--summary", summary, "--keep-columns")[0] == 1
    typed = str if "sv" in name else int
    good, bad = read_back(output)
    assert (list(good)[:4], good["stars"], good["zip"]) == (
        [*rows[0], "keyphrases"],
        typed(5),
        "007",
    )
    if "sv" in name or "xlsx" in name:
        assert good["keyphrases"] == "Solar power"
    else:
        (phrase,) = good["keyphrases"]
        assert (phrase["key"], phrase["spans"]) == ("solar power", [[0, 11]])
    assert "make it a string" in bad["error"]
    leading = {"keyphrase": "Solar power", "key": "solar power", "documents": typed(1)}
    assert read_back(summary) == [leading]


@pytest.mark.heavy
def test_parquet_columns_keep_their_exact_types(cli, tmp_path):
    import pyarrow as pa
    from pyarrow.parquet import read_table, write_table

    columns = {
        "text": pa.array(["Solar power", ""], pa.large_string()),
        "stars": pa.array([5, None], pa.int8()),
        "weight": pa.array([0.1, 2], pa.float32()),
        "price": pa.array([Decimal("1.10"), None], pa.decimal128(9, 2)),
        "day": [date(2024, 2, 1), None],
        "moment": pa.array([datetime(2024, 2, 1, tzinfo=UTC), None], pa.timestamp("ms", "UTC")),
        "shop": pa.array(["north", ""]).dictionary_encode(),
        "tags": [["a"], []],
        "nothing": pa.array([None, None], pa.int32()),
    }
    write_table(pa.table(columns), path := tmp_path / "in.parquet")
    assert cli("extract", path, "--output", tmp_path / "out.parquet", "--keep-columns")[0] == 0
    assert read_table(tmp_path / "out.parquet", columns=list(columns)).equals(read_table(path))


def test_a_page_is_written_under_either_extension(cli, tmp_path):
    cli(
        "extract",
        write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}]),
        "--output",
        tmp_path / "a.HTM",
    )
    assert (tmp_path / "a.HTM").read_text(encoding="utf-8").startswith("<!doctype html>")


@pytest.mark.filterwarnings("always")
def test_a_rows_warning_and_language_are_shown(cli, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": "Solar power"}, {"text": FOREIGN}])
    _, lines, messages = cli("extract", path, *ENGLISH_ONLY, "--format", "jsonl")
    english, foreign = json_rows(lines)
    (warning,) = foreign["warnings"]
    assert ("warnings" not in english, messages) == (True, f"keystrata: warning: {warning}\n")
    assert f"  warning: {warning}\n" in cli("extract", path, *ENGLISH_ONLY)[1]
    cli("extract", path, *ENGLISH_ONLY, "--output", tmp_path / "a.csv")
    assert [row["warnings"] for row in read_back(tmp_path / "a.csv")] == ["", warning]

    french = ["extract", path, "--language", "fr", "--format"]
    assert json_rows(cli(*french, "jsonl")[1])[1]["language"] == "fr"
    assert "  language: fr\n" in cli(*french, "table")[1]
    assert cli(*french, "csv")[1].splitlines()[2].endswith(",fr")


def test_english_csv_has_only_the_first_releases_columns(cli, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": "Solar power"}])
    header = cli("extract", path, "--format", "csv")[1].splitlines()[0]
    assert header == "id,keyphrases,scores,method,error"


@pytest.mark.parametrize("name", ["a.csv", "a.html", "a.txt", "a.jsonl", "a.jsonl.gz", *HEAVY])
def test_an_earlier_output_outlives_a_run_without_results(cli, tmp_path, name, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    path = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}] * 5)
    call = ["extract", path, "--output", tmp_path / name, "--summary", tmp_path / "summary.csv"]
    assert cli(*call)[0] == 0
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, _, messages = cli(*call, "--text-column", "txet")
    assert (status, 'no "txet" column' in messages, "left as it was" in messages) == (1, True, True)
    monkeypatch.setattr(Engine, "run", interrupt)
    assert cli(*call, "--top-k", 3)[0] == 130
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_failures_before_the_first_result_keep_their_places(cli, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", [{}] * 9 + [{"text": "sun"}])
    (output := tmp_path / "out.jsonl").write_text("earlier")
    assert cli("extract", path, "--output", output)[0] == 1
    assert [row["id"] for row in read_back(output)] == list(range(1, 11))


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (">&-", 1, b"keystrata: standard output is closed; leave it open, or give --output\n"),
        ("--output a.csv >&- 2>&- <&-", 0, b""),
    ],
)
def test_closed_streams_give_no_traceback(tmp_path, flags, status, message):
    (tmp_path / "a.txt").write_text("Solar power")
    shell = ["sh", "-c", f'"$@" extract a.txt {flags}', "sh", *COMMAND]
    result = subprocess.run(shell, cwd=tmp_path, capture_output=True)
    assert (result.returncode, result.stderr) == (status, message)
    assert (tmp_path / "a.csv").exists() == (status == 0)


@pytest.mark.parametrize("name", ["a.csv", "a.txt", *HEAVY])
def test_a_vocabularys_labels_and_ids(cli, tmp_path, name):
    (terms := tmp_path / "terms.csv").write_text("label,id,aliases\nKubernetes,T7,k8s\n")
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": "We run k8s."}, {"text": "Kubernetes"}])
    output, summary = tmp_path / name, tmp_path / "summary.json"
    assert (
        cli("extract", path, "--vocabulary", terms, "--output", output, "--summary", summary)[0]
        == 0
    )
    assert read_back(summary) == [{"keyphrase": "Kubernetes", "key": "T7", "documents": 2}]
    if name == "a.txt":
        assert output.read_text().splitlines()[2].split()[::3] == ["Kubernetes", "T7"]
    elif name == "a.parquet":
        (phrase,) = read_back(output)[0]["keyphrases"]
        assert (phrase["text"], phrase["label"], phrase["id"]) == ("k8s", "Kubernetes", "T7")
    else:
        row = read_back(output)[0]
        assert (row["keyphrases"], row["term_ids"]) == ("Kubernetes", "T7")
