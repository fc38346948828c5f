"""No row of a table is lost, merged or garbled without a word."""

import json
import os
import threading

import pytest

from keystrata import KeystrataError
from keystrata.io.documents import read_items, sound_items
from keystrata.io.labelled import read_labelled
from keystrata.io.options import ReadOptions

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def items(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_items(str(tmp_path / name), ReadOptions(**options)))

    return read


def texts(items):
    return [item.error or item.document.text for item in items]


@pytest.mark.parametrize(
    "table",
    [
        "user,kind,note\nmia,image,See photo\nleo,text,Door sticks\n",
        "user,kind,note\n\nleo,text,The door still sticks\nmia,image,See photo\n",
        ",kind,note\n0,Body,Dent\n1,Engine,Knocks\n",
        "Claims\n\nuser;kind;note\nleo;Abstract;Too vague\n",
        "note\nDent\ncontent\nScratch\n",
        "kind,note\nleo,text,Door sticks\nmia,fine\nkim,fine\n",
    ],
)
def test_a_cell_that_says_text_does_not_make_a_header(items, table):
    (item,) = items("a.csv", table)
    assert 'no "text" column' in item.error
    assert "note); name one with --text-column" in item.error


@pytest.mark.parametrize(
    "above",
    [
        "Claims\n",
        "Claims,,\n,,\n",
        "Exported,2031-05-04\n",
        "Owner,Mia\nTeam,Doors\n\n",
        "A, b, c\n\n",
    ],
)
def test_notes_above_the_header(items, above):
    assert texts(items("a.csv", above + "nr,text,user\n1,Dent,leo\n")) == ["Dent"]


@pytest.mark.parametrize(
    "table",
    [
        "sep=,\ntext\nDent\n",
        "# From: the desk\n# Rows: 1\ntext\nDent\n",
        "```csv\ntext\nDent\n```\n",
        "Claim,,Outcome\ntext,user,cost\nDent,leo,5\n",
    ],
)
def test_remarks_fences_and_a_row_of_groups(items, table):
    assert texts(items("a.csv", table)) == ["Dent"]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('text\nDent\n""\nScratch\n""\n""\n', [(1, "Dent"), (2, ""), (3, "Scratch")]),
        ("user,text\n,\nleo,Dent\n,\n", [(1, ""), (2, "Dent")]),
        ("id,text\na,Dent\n,\nb,Scratch\n", [("a", "Dent"), ("b", "Scratch")]),
        ("text\r\r\nDent\r\r\ntext\r\r\n", [(1, "Dent"), (2, "text")]),
    ],
)
def test_an_empty_row_keeps_its_number(items, table, expected):
    assert [(i.document.id, i.document.text) for i in items("a.csv", table)] == expected


def test_stray_quotation_marks_join_no_rows_of_tsv(items):
    with pytest.warns(UserWarning, match="lines 2 to 4"):
        found = items("a.tsv", 'user\ttext\nleo\t"Dent\nmia\tRust\nkim\tGap of 2"\nann\tFine\n')
    assert texts(found) == ['"Dent', "Rust", 'Gap of 2"', "Fine"]
    assert found[-1].place.endswith("line 5")


def test_stray_quotation_marks_in_csv_are_reported(items):
    with pytest.warns(UserWarning, match="lines 2 to 3"):
        items("a.csv", 'id,text\nC-1,"Dent\nC-2,Gap of 2"\n')


@pytest.mark.parametrize(("delimiter", "cell"), [("\t", "Run:\n\tmake"), (",", "Hi,\nthanks, Leo")])
def test_a_cell_of_several_lines_stays_whole(items, delimiter, cell):
    assert texts(items("a.csv", f'id{delimiter}text\n1{delimiter}"{cell}"\n')) == [cell]


@pytest.mark.parametrize("place", range(3))
def test_one_row_in_another_encoding_fails_alone(items, place):
    rows = [text.encode() for text in ("Crêpes à gogo", "Jürgen’s van")]
    rows.insert(place, "Piñata".encode("cp1252"))
    found = texts(items("a.csv", b"text\n" + b"\n".join(rows)))
    assert f"line {place + 2}: not in the encoding" in found[place]
    assert "--encoding" in found.pop(place)
    assert found == ["Crêpes à gogo", "Jürgen’s van"]


def test_a_guessed_code_page_is_named(items):
    with pytest.warns(UserWarning, match="read as cp1252.*--encoding"):
        assert texts(items("a.csv", "text\nPiñata\n".encode("cp1252"))) == ["Piñata"]


@pytest.mark.parametrize("padding", [0, 300_000])
def test_an_undecodable_line_of_jsonl_fails_alone(items, padding):
    first = json.dumps({"text": "Dent", "notes": "a" * padding}).encode()
    bad, last = b'{"id": "b", "text": "\x81"}', '{"text": "Café"}'.encode()
    found = items("a.jsonl", b"\n".join([first, bad, b"\x81", last]))
    assert [item.document.id for item in found] == [1, "b", 3, 4]
    assert ["--encoding" in (item.error or "") for item in found] == [False, True, True, False]
    assert found[-1].document.text == "Café"


@pytest.mark.parametrize(("depth", "cause"), [(99, None), (100, "100 levels"), (9000, "not valid")])
def test_a_row_that_is_nested_too_deep_fails_alone(items, depth, cause):
    deep = '{"text": "Dent", "notes": ' + "[" * depth + "]" * depth + "}"
    first, second = items("a.jsonl", deep + '\n{"text": "Scratch"}')
    assert cause in first.error if cause else first.document.text == "Dent"
    assert second.document.text == "Scratch"


def test_control_codes_are_text(items):
    cell = "\x1b[1;33mlow\x1b[0m \x07toner"
    assert texts(items("a.csv", f"id,text\n1,{cell}\n")) == [cell]


def test_a_spreadsheets_error_value_is_no_text(items):
    assert texts(items("a.csv", "id,text\n1,#REF!\n2,#1 fault\n")) == ["", "#1 fault"]


NOTES = ["The rear door sticks in frost.", "A wiper blade came loose."]


@pytest.mark.parametrize(
    "value",
    [
        {"notes": NOTES},
        {"name": "Claims", "tags": ["van"], "notes": NOTES},
        {"data": {"rows": [{"body": note} for note in NOTES]}, "links": [{"rel": "next"}]},
        {"user": ["leo", "mia"], "text": NOTES},
        {"user": {"0": "leo", "1": "mia"}, "text": dict(zip("01", NOTES, strict=True))},
    ],
)
def test_the_documents_in_a_json_object(items, value):
    assert texts(items("a.json", json.dumps(value))) == NOTES


def test_a_json_object_with_a_choice(items):
    content = json.dumps({"body": "Claims", "rows": [{"text": note} for note in NOTES]})
    assert "rows and . (the object itself) could each" in texts(items("a.json", content))[0]
    assert texts(items("a.json", content, json_list="rows")) == NOTES
    assert texts(items("a.json", content, json_list=".")) == ["Claims"]
    assert "no list row (found: rows)" in texts(items("a.json", content, json_list="row"))[0]


def test_tags_are_not_documents(items):
    assert texts(items("a.json", '{"text": "Dent", "tags": ["body work", "van"]}')) == ["Dent"]
    (item,) = items("a.json", json.dumps({"note": NOTES[0], "tags": ["van"]}))
    assert 'no "text" column (found: note, tags)' in item.error


def test_a_stray_separator_does_not_decide(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text('text,keywords\na,"door, frost;"\nb,"wiper, blade"\n')
    assert [row.keyphrases for row in read_labelled(path)] == [
        ("door", "frost"),
        ("wiper", "blade"),
    ]
    path.write_text('text,keywords\na,"door; frost"\nb,"wiper, blade"\nc,"van, rust"\n')
    with pytest.warns(UserWarning, match="--separator"):
        assert read_labelled(path)[2].keyphrases == ("van", "rust")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize(
    ("name", "start"), [("a.jsonl", '{"text": "Dent"}'), ("a.csv", "id,text\n1,Dent")]
)
def test_a_slow_pipe_gives_each_row_as_it_comes(tmp_path, name, start):
    os.mkfifo(path := tmp_path / name)
    answered, in_time = threading.Event(), []

    def write():
        with path.open("w") as pipe:
            print(start, file=pipe, flush=True)
            in_time.append(answered.wait(20))

    (writer := threading.Thread(target=write)).start()
    assert next(sound_items([str(path)], ReadOptions())).document.text == "Dent"
    answered.set()
    writer.join()
    assert in_time == [True]


def test_a_pattern_and_linked_folders(tmp_path):
    for name in ("in/a.txt", "in/b [1].txt", "in/deep/c.txt", "far/d.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "in/link").symlink_to(tmp_path / "far")
    (tmp_path / "in/again").symlink_to(tmp_path / "in/deep")
    (tmp_path / "far/loop").symlink_to(tmp_path / "in")

    def read(name):
        return texts(sound_items([str(tmp_path / name)], ReadOptions()))

    assert read("in") == ["in/a.txt", "in/b [1].txt", "in/deep/c.txt", "far/d.txt"]
    assert read("in/*.txt") == ["in/a.txt", "in/b [1].txt"]
    assert read("in/b [1].txt") == ["in/b [1].txt"]
    with pytest.raises(KeystrataError, match="nor one that matches"):
        read("in/*.csv")


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("Příliš těsné dveře", "cp1250", "cs"),
        ("Drzwi są zbyt ciasne, a śruba się łamie", "iso8859-2", "pl"),
        ("Двері не зачиняються", "cp1251", "uk"),
        ("Дверь не закрывается", "koi8-r", "ru"),
        ("Η πόρτα κολλάει", "cp1253", "el"),
        ("الباب لا يغلق", "cp1256", "ar"),
        ("車の後ろのドアが冬になると閉まりません。修理をお願いします。", "cp932", "ja"),
        ("문이 닫히지 않습니다", "cp949", "ko"),
        ("车门关不上", "gb18030", "zh"),
    ],
)
def test_the_code_pages_of_a_named_language(items, text, encoding, language):
    with pytest.warns(UserWarning, match="--encoding"):
        assert texts(items("a.csv", f"text\n{text}\n".encode(encoding), language=language)) == [
            text
        ]
