"""Tables and folders as people save them."""

import gzip
import json

import pytest
from conftest import json_rows

import keystrata
from keystrata.io.labelled import read_labelled

TEXTS = ['The café sells "naïve art", and\nsolar power.', "Wind turbines; tidal energy"]
QUOTED = [text.replace('"', '""') for text in TEXTS]
CSV = f'id,text\n7,"{QUOTED[0]}"\n8,"{QUOTED[1]}"\n'
RECORDS = [{"id": "7", "text": TEXTS[0]}, {"id": "8", "text": TEXTS[1]}]


@pytest.fixture
def read(cli, tmp_path):
    def run(name, content, *flags):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return json_rows(
            cli("extract", tmp_path / name, "--format", "jsonl", "--include-text", *flags)[1]
        )

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        ("A.CSV", CSV.encode("utf-16")),
        ("a.csv", CSV.encode("utf-8-sig")),
        ("a.csv", CSV.encode("cp1252")),
        ("a.csv.gz", gzip.compress(CSV.encode())),
        ("a.csv", f'sep=;\r\nID;Body\r\n7;"{QUOTED[0]}"\r\n;\r\n\r\n8;"{QUOTED[1]}"'),
        ("a.csv", "Tickets, spring\nContent\n\n" + CSV.replace("text", " Abstract ")),
        ("a.csv", CSV.replace("\n8", "\nid,text\n8").replace(',"', ', "')),
        ("a.tsv", f'id\ttext\t\n7\t"{QUOTED[0]}"\t\n8\t{TEXTS[1]}\t\n'),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"count": 2, "items": RECORDS})),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
    ],
    ids=range(12),
)
def test_each_form_gives_the_same_documents(read, name, content):
    assert [{"id": row["id"], "text": row["text"]} for row in read(name, content)] == RECORDS


@pytest.mark.parametrize("text", ["crème brûlée", "El niño", "São João", "Größe", "perché è così"])
def test_short_western_text_is_not_read_as_central_european(read, text):
    assert read("a.txt", text.encode("cp1252"))[0]["text"] == text


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [("Żółta łódź płynie", "cp1250", "pl"), ("Солнечная энергия растёт", "cp1251", "ru")],
)
def test_a_languages_own_code_page(read, text, encoding, language):
    assert read("a.txt", text.encode(encoding), "--language", language)[0]["text"] == text
    assert read("a.txt", text.encode(encoding), "--encoding", encoding)[0]["text"] == text


def test_empty_cells_and_a_lone_column(read):
    rows = read("a.tsv", "id\ttitle\ttext\n1\t\tSolar power\n")
    assert (rows[0]["title"], rows[0]["text"]) == (None, "Solar power")
    rows = read("a.csv", "text\nSun, wind; tide\n\nRain\n")
    assert [(row["id"], row["text"]) for row in rows] == [(1, "Sun, wind; tide"), (2, "Rain")]


def test_a_very_long_cell(read):
    assert len(read("a.csv", f"id,text\n1,{'sun ' * 50_000}\n")[0]["text"]) == 200_000


def test_columns_by_name_joined_and_with_a_language(read):
    table = (
        "Nr,Subject,Problem,Fix,Lang\n5,Printer,Paper jam,New roller,\n6,,Réseau de neurones,,fr\n"
    )
    flags = ["--id-column", "nr", "--title-column", "subject", "--language-column", "lang"]
    english, french = read(
        "a.csv", table, *flags, "--text-column", "problem", "--text-column", "fix"
    )
    assert (english["id"], english["title"], english["text"]) == (
        "5",
        "Printer",
        "Paper jam\n\nNew roller",
    )
    assert "method" not in english
    assert (french["language"], french["text"]) == ("fr", "Réseau de neurones")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("id;abstract;body\n1;a;b\n", "abstract and body could each be the text column"),
        (
            "Export\nnr;summary\n1;a\n",
            'no "text" column (found: nr, summary); name one with --text-column',
        ),
    ],
)
def test_an_unclear_table_lists_its_columns(read, table, cause):
    (row,) = read("a.csv", table)
    assert cause in row["error"]


def test_a_bad_row_costs_only_itself(read):
    rows = read("a.csv", 'id,text\n1,"Never closed\n2,Sun, wind\n3,Solar power\n')
    assert [row["id"] for row in rows] == ["1", "2", "3"]
    assert "line 2: not valid CSV" in rows[0]["error"]
    assert "line 3: more cells than the header's 2" in rows[1]["error"]
    assert rows[2]["text"] == "Solar power"


def test_a_folder(cli, tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("b.txt", "inner/A.TXT", ".hidden.txt", "~$lock.docx", "photo.png", "old.doc"):
        (tmp_path / name).write_text("Solar power")
    status, output, messages = cli("extract", tmp_path, "--format", "jsonl")
    rows = json_rows(output)
    assert [row["id"] for row in rows] == [
        str(tmp_path / n) for n in ("b.txt", "inner/A.TXT", "old.doc")
    ]
    assert status == 1
    assert "save it as DOCX" in rows[2]["error"]
    assert "skipped 1 files of unknown format" in messages


@pytest.mark.parametrize(
    "cell",
    [
        "sun; wind farm;",
        "sun|wind farm",
        "sun, wind farm",
        "['sun', 'wind farm']",
        "sun\nwind farm",
    ],
)
def test_keyphrases_in_a_cell(tmp_path, cell):
    (tmp_path / "a.csv").write_text(f'Text,Keywords\nSun,"{cell}"\nRain,\n')
    assert [row.keyphrases for row in read_labelled(tmp_path / "a.csv")] == [
        ("sun", "wind farm"),
        (),
    ]
    assert keystrata.evaluate(tmp_path / "a.csv").scores["R@5"].value == 50


@pytest.mark.parametrize(
    ("name", "content", "flags", "limit"),
    [
        ("a.txt", b"sun " * 30, ["--max-characters", 100], "limit of 100 characters"),
        ("a.txt.gz", gzip.compress(b"a" * 6_000_000), [], "limit of 5,000,000 characters"),
        ("a.csv", b"text\n" + b"sun " * 30, ["--max-characters", 100], "strata's limit of 100"),
        ("a.jsonl.gz", gzip.compress(b" " * 2_000_000), ["--max-unpacked-mb", 1], "limit of 1 MB"),
        ("a.json", b" " * 2_000_000, ["--max-unpacked-mb", 1], "limit of 1 MB"),
    ],
    ids=range(5),
)
def test_input_past_a_limit_is_refused_by_name(read, name, content, flags, limit):
    assert limit in read(name, content, *flags)[0]["error"]
