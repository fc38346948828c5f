import csv

from conftest import write_jsonl

import keystrata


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
