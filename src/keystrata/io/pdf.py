"""The running text of a PDF."""

import re
import threading
from collections import Counter

from keystrata.errors import KeystrataError, require_extra
from keystrata.io.options import ReadOptions
from keystrata.io.sources import read_bytes, too_long
from keystrata.types import Document

_MARGIN_LINES = 3
_REFERENCES = re.compile(
    r"(?i)[\dIVX. ]{0,8}(references?( list| cited)?|bibliography|(works|literature) cited"
    r"|références( bibliographiques)?|bibliogra(phie|fía|fia|fie)|refer[eê]ncias|referenties"
    r"|literatur(a|verzeichnis)?|литература|список литературы|参考文献) ?:?"
)
_AFTER_REFERENCES = re.compile(
    r"(?i)(?:[A-Z\d.]{1,4} )?(appendix|appendices|annex|chapter)\b.{0,60}"
)
_BROKEN_WORD = re.compile(r"(?<!\w)(\w+)[-\u2010\u00ad]\n(\w+)")
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe


def _pages(path: str, options: ReadOptions) -> list[list[str]]:
    require_extra("formats", "reading PDF", "pypdfium2")
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(read_bytes(path, options))
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise KeystrataError(f"{path} is locked with a password; save a copy without") from None
        raise KeystrataError(f"{path} is not a whole PDF file; copy it anew") from None
    pages, length = [], 0
    with pdf:
        for page in pdf:
            # PDFium joins the lines at a hyphen, and leaves one of these in its place.
            text = re.sub("[\x02\ufffe]", "-\n", page.get_textpage().get_text_range())
            page.close()
            if (length := length + len(text)) > 2 * options.max_characters:
                raise too_long(path, options)
            pages.append([line.strip() for line in text.splitlines() if line.strip()])
    return pages


def without_running_lines(pages: list[list[str]]) -> list[str]:
    """Drops page numbers, and lines that come back at the top or foot of many pages."""

    def margin(page: list[str]) -> dict[int, str]:
        places = [*range(len(page))]
        edges = places[:_MARGIN_LINES] + places[-_MARGIN_LINES:]
        return {place: re.sub(r"[\W\d]+", "", page[place].casefold()) for place in edges}

    counts = Counter(line for page in pages for line in set(margin(page).values()))
    least = max(2, min(4, 0.4 * len(pages)))  # left and right pages, or chapters, may differ
    kept = []
    for page in pages:
        running = {at for at, line in margin(page).items() if not line or counts[line] >= least}
        kept += [line for place, line in enumerate(page) if place not in running]
    return kept


def without_references(lines: list[str]) -> list[str]:
    """A heading counts if dates follow it closely, which sets it apart from a contents entry."""
    kept: list[str] = []
    listing = False
    for place, line in enumerate(lines):
        if _REFERENCES.fullmatch(line) and not line.islower():
            following = " ".join(lines[place + 1 : place + 7])
            listing = listing or (bool(kept) and bool(re.search(r"\b(19|20)\d\d|\[1\]", following)))
        elif _AFTER_REFERENCES.fullmatch(line) and line[0].isupper():
            listing = False
        if not listing:
            kept.append(line)
    return kept


def rejoined(text: str) -> str:
    """A hyphen at a line's end stays if the document writes the word so elsewhere."""
    written = Counter(re.findall(r"\w+(?:-\w+)*", text.lower()))

    def join(match: re.Match[str]) -> str:
        head, tail = match.groups()
        hyphenated = written[f"{head}-{tail}".lower()] > written[(head + tail).lower()]
        plain = head[-1].isalpha() and (
            tail[0].islower() or ((head + tail).isupper() and tail.isalpha())
        )
        return f"{head}{'' if plain and not hyphenated else '-'}{tail}"

    return _BROKEN_WORD.sub(join, text)


def read_pdf(path: str, options: ReadOptions) -> Document:
    with _pdfium_lock:
        pages = _pages(path, options)
    # Pages that are all alike would leave nothing.
    lines = without_running_lines(pages) or [line for page in pages for line in page]
    if not any(map(str.isalpha, "".join(lines))):
        raise KeystrataError(f"{path} holds no text, so it may be scanned; run OCR on it first")
    return Document(rejoined("\n".join(without_references(lines))))
