"""The formats that need an extra, in files written by real libraries."""

import datetime
import zipfile

import pytest

from keystrata import KeystrataError
from keystrata.io.documents import sound_items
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
