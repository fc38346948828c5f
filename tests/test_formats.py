"""The formats that need an extra, in files written by real libraries."""

import datetime
import re
import zipfile

import pytest

from keystrata import KeystrataError
from keystrata.io.documents import read_items, sound_items
from keystrata.io.labelled import read_labelled
from keystrata.io.options import ReadOptions

pytestmark = pytest.mark.heavy


def read(path, **options):
    return [item.document for item in sound_items([str(path)], ReadOptions(**options))]


def write_pdf(path, pages, password=None):
    from fpdf import FPDF

    pdf = FPDF()
    if password:
        pdf.set_encryption(owner_password=password, user_password=password)
    pdf.set_font("helvetica")
    for lines in pages:
        pdf.add_page()
        for number, line in enumerate(lines):
            pdf.text(20, 20 + 6 * number, line)
    pdf.output(path)
    return path


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_markdown(tmp_path, line_end):
    (tmp_path / "a.MD").write_text(
        "---\nlayout: post\n---\n# Solar *power*\n\n"
        "See [wind\nfarms](https://example.org) &amp; `pip`."
        "\n\n```\nimport tide\n```\n\n- one\n- **two**\n",
        newline=line_end,
    )
    (document,) = read(tmp_path / "a.MD")
    assert (document.title, document.text) == ("Solar power", "See wind farms & pip.\n\none\n\ntwo")


def test_html_gives_the_main_content(tmp_path):
    prose = "Heat pumps move warmth from the outdoor air into a café, and need little power. " * 4
    (tmp_path / "a.html").write_bytes(
        "<html><head><title>Site</title><script>var tracker</script></head><body>"
        "<nav><a href=/>Gift cards</a></nav><div class=menu><a href=/>Careers</a></div>"
        f"<main><h1>Heating</h1><p>{prose}</p><p>They are <b>quiet</b>.</p></main>"
        "<footer>Cookie policy</footer></body></html>".encode("cp1252")
    )
    (document,) = read(tmp_path / "a.html")
    assert (document.title, document.text) == ("Heating", f"{prose.strip()}\n\nThey are quiet.")


def test_a_very_short_page(tmp_path):
    (tmp_path / "a.htm").write_text("<nav>Gift cards</nav><p>Solar power</p><p>Wind farms</p>")
    assert read(tmp_path / "a.htm")[0].text == "Solar power\n\nWind farms"


def test_pdf_without_headers_references_or_broken_words(tmp_path):
    bodies = [
        ["Air-source pumps need less elec-", "tricity than an air-", "source heater with ther-"],
        ["mal storage.", "References", "[1] Icy Winters. Cold Press, 2019."],
        ["[2] Warm Homes. 2021.", "Appendix A", "Radiators were tested."],
    ]
    pages = [[f"Heating Letters {n}", *body, f"{n}"] for n, body in enumerate(bodies, 1)]
    (document,) = read(write_pdf(tmp_path / "a.pdf", pages))
    assert " ".join(document.text.split()) == (
        "Air-source pumps need less electricity than an air-source heater with thermal storage. "
        "Appendix A Radiators were tested."
    )


def test_a_scanned_or_locked_pdf_says_so(tmp_path):
    with pytest.raises(KeystrataError, match="may be scanned"):
        read(write_pdf(tmp_path / "a.pdf", [[]]))
    with pytest.raises(KeystrataError, match="locked with a password"):
        read(write_pdf(tmp_path / "b.pdf", [["Solar power"]], password="secret"))


def test_docx(tmp_path):
    import docx

    file = docx.Document()
    file.sections[0].header.paragraphs[0].text = "Confidential"
    file.add_heading("Heating", 0)
    file.add_paragraph("Heat ").add_run("pumps").bold = True
    file.add_table(1, 1).cell(0, 0).text = "Gas boilers"
    file.save(tmp_path / "a.docx")
    (document,) = read(tmp_path / "a.docx")
    assert (document.title, document.text) == ("Heating", "Heat pumps\n\nGas boilers")


def test_xlsx(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    rows = [["Tickets"], [], [None, "ID", "Text"], [None, 7.0, "Paper\njam"], []]
    for row in [*rows, [None, datetime.date(2024, 3, 1), 404]]:
        (book["Spring"] if "Spring" in book else book.create_sheet("Spring")).append(row)
    book.save(path := tmp_path / "a.XLSX")
    assert [(d.id, d.text) for d in read(path)] == [("7", "Paper\njam"), ("2024-03-01", "404")]

    book.copy_worksheet(book["Spring"]).title = "Autumn"
    book.save(path)
    with pytest.raises(KeystrataError, match=r"\(found: Spring, Autumn\); name one with --sheet"):
        read(path)
    assert len(read(path, sheet="autumn")) == 2


def test_parquet(tmp_path):
    import pandas

    table = {"id": [1, 2], "Body": ["Solar power", None], "keyphrases": [["solar power"], None]}
    pandas.DataFrame(table).to_parquet(tmp_path / "a.parquet")
    rows = [
        (r.document.id, r.document.text, r.keyphrases)
        for r in read_labelled(tmp_path / "a.parquet")
    ]
    assert rows == [(1, "Solar power", ("solar power",)), (2, "", ())]


@pytest.mark.parametrize("suffix", ["pdf", "docx", "xlsx", "parquet"])
def test_a_damaged_file_is_named(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    path.write_text("Solar power")
    with pytest.raises(KeystrataError, match=f"a.{suffix}"):
        read(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("other.txt", "Solar power")
    with pytest.raises(KeystrataError, match=f"a.{suffix}"):
        read(path)


@pytest.mark.parametrize("suffix", ["docx", "xlsx"])
def test_an_archive_that_unpacks_past_the_limit(tmp_path, suffix):
    with zipfile.ZipFile(tmp_path / f"a.{suffix}", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("large.xml", " " * 2_000_000)
    with pytest.raises(KeystrataError, match="limit of 1 MB"):
        read(tmp_path / f"a.{suffix}", max_unpacked_mb=1)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('+++\nlayout = "wide"\n+++\nTorn sail', "Torn sail"),
        ("---\ntags:\n  - boats\n# a comment\n---\nTorn sail", "Torn sail"),
        (
            "---\nNote: it tore.\n\nWe sewed it.\n\n---\nMast",
            "Note: it tore.\n\nWe sewed it.\n\nMast",
        ),
        ("<center>\nA **torn** sail<pre>x = 1</pre>\n</center>", "A torn sail"),
        ("<table><tr><td>Sail</td><td>Mast</td></table>\n\n<!-- to do -->", "Sail\n\nMast"),
        ("Sail<br/>mast, H<sub>2</sub>O", "Sail\nmast, H2O"),
        ("Ask<leo@example.org> at www.example.org/a_b, or https://example.org.", "Ask at, or."),
    ],
)
def test_html_addresses_and_front_matter_in_markdown(tmp_path, source, text):
    (tmp_path / "a.md").write_text(source)
    assert read(tmp_path / "a.md")[0].text == text


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("<meta charset=koi8-r>", "koi8-r", "Парус порвался"),
        (
            '<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">',
            "cp932",
            "帆が破れた",
        ),
        ("<meta charset=iso-8859-1>", "cp1252", "Zoë’s sail"),
        ("<meta charset=windows-1250>", "utf-8", "Żagiel pękł"),
        ("<meta charset=utf-8>", "utf-16", "Żagiel pękł"),
        ("<meta charset=utf-8>", "cp1252", "Zoë’s sail"),
        ("", "utf-8", "Żagiel pękł"),
    ],
)
def test_a_pages_own_charset(tmp_path, declared, saved, text):
    (tmp_path / "a.html").write_bytes(f"<html>\n{declared}\n<p>{text}</p>".encode(saved))
    assert read(tmp_path / "a.html")[0].text == text


@pytest.mark.parametrize(
    "page",
    [
        "<div aria-hidden=true><p>{}</p></div><div role=dialog><p>Accept our cookies</p></div>",
        "<dialog open>Join our newsletter</dialog><div hidden><main>{}</main></div>",
        "<nav><a href=/>Home</a></nav><header><p>{}</p>",
        "<body hidden><form><p>{}</p></form></body>",
        "<html><body></body></html><p>{}<o:p></o:p></p>",
    ],
)
def test_an_article_inside_what_looks_like_furniture(tmp_path, page):
    article = " ".join(f"Sail {number} tore in the gale, and we sewed it." for number in range(9))
    (tmp_path / "a.html").write_text(page.format(article))
    assert read(tmp_path / "a.html")[0].text == article


@pytest.mark.parametrize("tags", ["<br><b>", "<div>", "<p><span>"])
def test_tags_that_are_never_closed(tmp_path, tags):
    lines = [f"Sail {number} tore in the gale." for number in range(2500)]
    (tmp_path / "a.html").write_text("".join(tags + line for line in lines))
    assert read(tmp_path / "a.html")[0].text.split("\n\n") == lines


def test_a_workbooks_types_formulas_and_errors(tmp_path):
    import openpyxl

    book, day = openpyxl.Workbook(), datetime.date(2031, 5, 4)
    rows = [
        ["text", "day", "stars"],
        ["Torn sail", day, 4.5],
        [],
        ["#DIV/0!"],
        ["Mast", None, "=1"],
    ]
    for row in [*rows, ["=A2"], ["=A3"]]:
        book.active.append(row)
    book.save(tmp_path / "plain.xlsx")
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w") as calculated,
    ):
        for name in plain.namelist():  # a result for one formula, as a spreadsheet stores it
            stored = b' t="str"><f>A2</f><v>Keel</v>'
            calculated.writestr(name, re.sub(rb"><f>A2</f><v ?(/|></v)>", stored, plain.read(name)))
    *items, last = read_items(str(tmp_path / "a.xlsx"), ReadOptions())
    assert [item.document.text for item in items] == ["Torn sail", "", "", "Mast", "Keel"]
    assert [item.error for item in items] == [None] * 5
    assert items[0].record == {"text": "Torn sail", "day": day, "stars": 4.5}
    assert 'row 7: "text" is a formula with no stored value' in last.error


def test_times_that_python_cannot_hold_do_not_fail_a_parquet_file(tmp_path):
    import pyarrow as arrow
    from pyarrow.parquet import write_table

    moment = arrow.timestamp("ns")
    columns = {
        "text": ["Torn sail"],
        "at": arrow.array([1_000_000_001], moment),
        "log": arrow.array([[{"at": 1}]], arrow.list_(arrow.struct([("at", moment)]))),
        "never": arrow.array([2**31 - 1], arrow.date32()),
    }
    write_table(arrow.table(columns), tmp_path / "a.parquet")
    (item,) = sound_items([str(tmp_path / "a.parquet")], ReadOptions())
    assert item.document.text == "Torn sail"
    # Not pandas' own type, which pyarrow needs for nanoseconds.
    assert type(item.record["at"]) is type(item.record["log"][0]["at"]) is datetime.datetime
    assert item.record["at"] == datetime.datetime(1970, 1, 1, 0, 0, 1)


def test_a_pages_source_lines_are_not_its_paragraphs(tmp_path):
    prose = "Call <code>hoist</code> to raise the main\nsail before you leave the harbour. " * 9
    page = f"<h1>Docs</h1><main><h1>Sails<a href=#s>¶</a></h1><p>{prose}</p></main>"
    (tmp_path / "a.html").write_text(page, encoding="utf-8")
    (document,) = read(tmp_path / "a.html")
    assert (document.title, document.text) == (
        "Sails",
        " ".join(re.sub("<.*?>", "", prose).split()),
    )


def test_parts_that_cannot_be_read_are_reported(tmp_path):
    import docx
    from fpdf import FPDF
    from PIL import Image

    pdf = FPDF()
    pdf.set_font("helvetica")
    pdf.add_page()
    pdf.text(20, 20, "Torn sail")
    pdf.add_page()
    pdf.image(Image.new("L", (8, 8)))
    pdf.output(tmp_path / "a.pdf")
    with pytest.warns(UserWarning, match="no text, such as page 2"):
        assert read(tmp_path / "a.pdf")[0].text == "Torn sail"

    file = docx.Document()
    file.add_paragraph("Torn sail")
    file.element.body.append(docx.oxml.OxmlElement("w:altChunk"))
    file.save(tmp_path / "a.docx")
    with pytest.warns(UserWarning, match="embeds text in another format"):
        assert read(tmp_path / "a.docx")[0].text == "Torn sail"
