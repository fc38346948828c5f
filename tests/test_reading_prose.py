"""Email, plain text, Word files and the lines of a PDF: what needs no extra."""

import gzip
import warnings
import zipfile
from email.message import EmailMessage

import pytest

from keystrata import KeystrataError
from keystrata.io.documents import sound_items
from keystrata.io.hyphens import rejoined
from keystrata.io.options import ReadOptions
from keystrata.io.references import without_references


def read(path, **options):
    return [item.document for item in sound_items([str(path)], ReadOptions(**options))]


def mail(subject, text, **content):
    message = EmailMessage()
    message["From"], message["Subject"] = "leo@example.org", subject
    message["Date"] = "Tue, 04 Mar 2031 09:30:00 +0100"
    message.set_content(text, **content)
    return message


@pytest.mark.parametrize("transfer", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2"])
def test_an_email(tmp_path, transfer, charset):
    message = mail("Żagle", "The sail from Świnoujście tore.", cte=transfer, charset=charset)
    message.add_alternative("<p>The same in HTML</p>", subtype="html")
    message.add_attachment("An attached log", filename="log.txt")
    (tmp_path / "a.eml").write_bytes(bytes(message))
    (document,) = read(tmp_path / "a.eml")
    assert (document.title, document.text) == ("Żagle", "The sail from Świnoujście tore.")


def test_an_email_in_html_with_a_forwarded_one(tmp_path):
    message = mail("Fwd", "<style>p {}</style><p>Torn <b>sail</b><br>Bent mast", subtype="html")
    message.add_attachment(mail("First", "Loose keel"))
    (tmp_path / "a.eml").write_bytes(bytes(message))
    assert read(tmp_path / "a.eml")[0].text == "Torn sail\n\nBent mast\n\nLoose keel"


@pytest.mark.parametrize(("name", "pack"), [("a.mbox", bytes), ("a.mbox.gz", gzip.compress)])
def test_a_mailbox(tmp_path, name, pack):
    messages = [mail("Sail", "It tore.\n>From the top."), mail("Mast", "It bent.")]
    (tmp_path / name).write_bytes(pack(b"".join(b"From leo\n%s\n" % bytes(m) for m in messages)))
    items = list(sound_items([str(tmp_path / name)], ReadOptions()))
    assert [(i.document.id, i.document.title, i.document.text) for i in items] == [
        (1, "Sail", "It tore.\nFrom the top."),
        (2, "Mast", "It bent."),
    ]
    assert (items[0].record["from"], items[0].record["date"].year) == ("leo@example.org", 2031)


@pytest.mark.parametrize("name", ["a.eml", "a.mbox"])
def test_prose_is_not_taken_for_mail(tmp_path, name):
    (tmp_path / name).write_text("The sail tore.\nFrom the top.\n")
    with pytest.raises(KeystrataError, match="--input-format"):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('<?xml version="1.0"?><boat/>', "XML"),
        ("<boat>\n<part>Sail</part></boat>", "XML"),
        ("<!DOCTYPE html><p>Sail", "HTML"),
        ('{\n "cells": []}', "JSON"),
        ("id,text\n1,Torn sail\n", "a table"),
        ('id, text\n1, "Torn, old sail"\n2, Mast\n', "a table"),
        ("nr\tnote\n1\tTorn sail, again\n", "a table"),
        ("From: leo@example.org\nMIME-Version: 1.0\n\nSail", "email"),
        ("Well, it tore\nSadly, it sank\n", None),
        ("Dear Leo,\nit tore, I fear.\n", None),
        ("[1] <3 my boat {a lot}", None),
        ("Subject: sails\n\nIt tore.", None),
    ],
)
def test_markup_or_a_table_read_as_prose(tmp_path, text, kind):
    (path := tmp_path / "a.dat").write_text(text)
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert read(path)[0].text == read(path, input_format="text")[0].text == text
    expected = f"{path} looks like {kind}, but was read as prose; give its --input-format"
    assert [str(warning.message)[: len(expected)] for warning in caught] == [expected] * bool(kind)


ORDINARY = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


@pytest.mark.parametrize("namespace", [ORDINARY, STRICT])
def test_all_that_word_shows_and_no_more(tmp_path, namespace):
    box = f"<w:txbxContent><w:p>{run('Boxed tip')}</w:p></w:txbxContent>"
    secret, shown = '<w:rStyle w:val="Secret"/>', '<w:vanish w:val="0"/>'
    parts = {
        "document": f"""<w:body>
            <w:p>{run("Draft")}</w:p>
            <w:p><w:pPr><w:pStyle w:val="Otsikko"/></w:pPr>{run("Rigging")}</w:p>
            <w:p>{run("Check ")}{run("never ", "<w:vanish/>")}{run("not ", secret)}
              <w:del>{run("no ")}</w:del><w:ins>{run("the ", shown)}</w:ins>{run("stays.")}
              <w:r><w:footnoteReference w:id="2"/><w:endnoteReference w:id="2"/></w:r>
              <w:r><c:AlternateContent><c:Choice>{box}</c:Choice><c:Fallback>{box}</c:Fallback>
              </c:AlternateContent></w:r></w:p></w:body>""",
        "styles": """<w:style w:styleId="Otsikko"><w:name w:val="Title"/></w:style>
            <w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>""",
        "footnotes": f"""<w:footnote w:id="1"><w:p>{run("Never cited")}</w:p></w:footnote>
            <w:footnote w:id="2"><w:p>{run("Each spring.")}</w:p></w:footnote>""",
        "endnotes": f"""<w:endnote w:id="2"><w:p>{run("Or autumn.")}</w:p></w:endnote>""",
    }

    def links(targets):
        rows = (f'<Relationship Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(rows)}</Relationships>"

    with zipfile.ZipFile(tmp_path / "a.docx", "w") as archive:
        archive.writestr("_rels/.rels", links({"officeDocument": "/word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", links({n: f"{n}.xml" for n in parts}))
        for name, inner in parts.items():
            root = f'<w:{name} xmlns:w="{namespace}" xmlns:c="compatibility">{inner}</w:{name}>'
            archive.writestr(f"word/{name}.xml", root)
    (document,) = read(tmp_path / "a.docx")
    assert document.title == "Rigging"
    assert document.text == "Draft\n\nCheck the stays.\n\nBoxed tip\n\nEach spring.\n\nOr autumn."


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        (
            "a well-\nknown, low-\ncost, end-to-\nend test",
            "a well-known, low-cost, end-to-end test",
        ),
        ("hydro-\ndynamic pro-\npel-\nlers", "hydrodynamic propellers"),
        ("a work-\nshop on rig-\nging", "a workshop on rigging"),
        ("Sail-\nMate beats SailMate", "SailMate beats SailMate"),
        ("Sail-Mate, SailMate or SailMate", "SailMate, SailMate or SailMate"),
        ("navig-ation is navigation", "navigation is navigation"),
        ("re-cover or recover, co-op or coop", "re-cover or recover, co-op or coop"),
        ("pre-\nrace or pre-races", "pre-race or pre-races"),
        ("GPS-\nbased, Franco-\nBritish, ISO-\n9001", "GPS-based, Franco-British, ISO-9001"),
        ("Segel-\nboote und Schiff\u00ad\nfahrt", "Segelboote und Schifffahrt"),
    ],
)
def test_hyphens(broken, mended):
    assert rejoined(broken) == mended


PROSE = ["Keels", "A deep keel resists leeway.", "Since 1990, most are of lead.", "Few are iron."]


@pytest.mark.parametrize(
    "citations",
    [
        ["[1] A. Holm. Sails. 2001.", "[2] B. Roux. A very long title that runs", "on. 1999."],
        ["Holm, A. (2001). Sails of the north. Oslo:", "Fjord Press.", "Roux, B. (1999). Masts."],
        ["1. Holm A, Roux B. Sails. J Naut. 2001;4:1-9.", "2. Roux B. Masts. 1999."],
    ],
)
def test_only_the_citations_are_dropped(citations):
    first = ["Sails wear out.", "References", *citations]
    assert without_references([first, PROSE]) == ["Sails wear out.", *PROSE]
    assert without_references([first + PROSE]) == ["Sails wear out.", *PROSE]
    opening = ["On Keels", "C. Dahl and E. Fox", "Naval Letters, 2003.", *PROSE]
    assert without_references([first, opening]) == ["Sails wear out.", *opening]
    first[-1] = "[3] Roux, B. Masts, 1999"
    assert without_references([first, opening]) == ["Sails wear out.", *opening]


@pytest.mark.parametrize(
    "lines",
    [
        ["Reference:", "BY/2031/44", "May 3, 2031", "Dear Mr Holm,"],
        ["Reference", "Ms J. Holm, invoice of May 3, 2031.", "Dear Ms Holm,"],
        ["References", "Available on request.", "Skipper, 2019 to 2024"],
        ["Bibliography", "Index", "1 Sails", "In 1990 we began."],
    ],
)
def test_a_heading_alone_drops_nothing(lines):
    page = ["Boat Yard", *lines, *PROSE]
    assert without_references([page]) == page
