"""The visible text of a Word file, in the ordinary or the strict form of DOCX."""

import posixpath
import warnings
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from keystrata.errors import KeystrataError
from keystrata.io.options import ReadOptions
from keystrata.io.paragraphs import as_prose
from keystrata.io.sources import read_zip
from keystrata.types import Document

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted or moved text, settings, the second copy of a text box, and phonetic guides.
_PASSED_OVER = {"del", "moveFrom", "pPr", "rPr", "Fallback", "rt"}
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}


class _Paragraph(NamedTuple):
    pieces: list[str]
    style: str | None


def _local(name: str) -> str:
    """The two forms differ only in their namespaces."""
    return name.rpartition("}")[2]


def _attribute(element: Element | None, name: str = "val") -> str | None:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if _local(key) == name), None)


def _related(archive: ZipFile, part: str) -> dict[str, str]:
    """The paths of the parts that this one refers to, by their kind."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = fromstring(archive.read(listing)) if listing in archive.namelist() else Element("none")
    return {
        link.attrib["Type"].rpartition("/")[2]: posixpath.normpath(
            posixpath.join(folder, link.attrib["Target"])
        ).lstrip("/")
        for link in links
    }


class _Reader:
    def __init__(self, archive: ZipFile, main: str) -> None:
        parts = {
            kind: fromstring(archive.read(path))
            for kind, path in _related(archive, main).items()
            if kind in ("styles", *_NOTES.values()) and path in archive.namelist()
        }
        self._styles = {_attribute(style, "styleId"): style for style in parts.pop("styles", ())}
        self._notes = {(kind, _attribute(n, "id")): n for kind in parts for n in parts[kind]}
        self.cited: list[Element] = []
        self.paragraphs: list[_Paragraph] = []

    def _lineage(self, style: str | None) -> Iterator[Element]:
        """A style and those that it is based on."""
        seen = set()
        while style is not None and style in self._styles and style not in seen:
            seen.add(style)
            yield self._styles[style]
            style = _attribute(self._styles[style].find("{*}basedOn"))

    def is_title(self, style: str | None) -> bool:
        """Word translates a style's id, and keeps the name of a built-in one in English."""
        own = next(self._lineage(style), None)
        name = style if own is None else _attribute(own.find("{*}name"))
        return (name or "").lower() == "title"

    def _is_hidden(self, run: Element, paragraph_style: str | None) -> bool:
        run_style = _attribute(run.find("{*}rPr/{*}rStyle"))
        for holder in (run, *self._lineage(run_style), *self._lineage(paragraph_style)):
            if (setting := holder.find("{*}rPr/{*}vanish")) is not None:
                return _attribute(setting) not in ("0", "false", "off")
        return False

    def read(self, element: Element, paragraph: _Paragraph) -> None:
        """A text box's paragraphs come after the one that holds the box."""
        for child in element:
            tag = _local(child.tag)
            if tag in _PASSED_OVER or (tag == "r" and self._is_hidden(child, paragraph.style)):
                continue
            if tag == "p":
                self.paragraphs.append(_Paragraph([], _attribute(child.find("{*}pPr/{*}pStyle"))))
                self.read(child, self.paragraphs[-1])
            elif tag in _NOTES:
                note = self._notes.pop((_NOTES[tag], _attribute(child, "id")), None)
                self.cited += [] if note is None else [note]
            elif tag == "t" or tag in _CHARACTERS:
                paragraph.pieces.append(_CHARACTERS.get(tag) or child.text or "")
            else:
                self.read(child, paragraph)


def read_docx(path: str, options: ReadOptions) -> Document:
    """The body with its tables, text boxes and tracked insertions, and then its notes."""
    with ZipFile(read_zip(path, options, "DOCX")) as archive:
        main = _related(archive, "").get("officeDocument")
        body = fromstring(archive.read(main)).find("{*}body") if main else None
        if main is None or body is None:
            raise KeystrataError(f"{path} holds no Word document; save it again as DOCX")
        reader = _Reader(archive, main)
    if body.find(".//{*}altChunk") is not None:
        warnings.warn(
            f"{path} embeds text in another format, which was not read; "
            "open it in Word and save it again",
            stacklevel=2,
        )
    reader.read(body, _Paragraph([], None))
    for note in reader.cited:
        reader.read(note, _Paragraph([], None))
    texts = [("".join(pieces).strip(), style) for pieces, style in reader.paragraphs]
    title = next((text for text, style in texts if text and reader.is_title(style)), None)
    return as_prose(title, (text for text, _ in texts))
