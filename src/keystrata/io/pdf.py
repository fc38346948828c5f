"""The running text of a PDF."""

import re
import threading
import warnings
from collections import Counter

from keystrata.errors import KeystrataError, require_extra
from keystrata.io.hyphens import rejoined
from keystrata.io.options import ReadOptions
from keystrata.io.references import without_references
from keystrata.io.sources import read_bytes, too_long
from keystrata.types import Document

_MARGIN_LINES = 3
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
    pages: list[list[str]] = []
    pictured, length = [], 0
    with pdf:
        for page in pdf:
            # PDFium joins the lines at a hyphen, and leaves one of these in its place.
            text = re.sub("[\x02\ufffe]", "-\n", page.get_textpage().get_text_range())
            if not text.strip() and any(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
                pictured.append(len(pages) + 1)
            page.close()
            if (length := length + len(text)) > 2 * options.max_characters:
                raise too_long(path, options)
            pages.append([line.strip() for line in text.splitlines() if line.strip()])
    if pictured and any(pages):
        warnings.warn(
            f"{path} has {len(pictured)} pages with a picture and no text, such as page "
            f"{pictured[0]}; if they are scanned, run OCR on them",
            stacklevel=2,
        )
    return pages


def without_running_lines(pages: list[list[str]]) -> list[list[str]]:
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
        kept.append([line for place, line in enumerate(page) if place not in running])
    return kept


def read_pdf(path: str, options: ReadOptions) -> Document:
    with _pdfium_lock:
        pages = _pages(path, options)
    bodies = without_running_lines(pages)
    lines = without_references(bodies if any(bodies) else pages)  # pages may be all alike
    if not any(map(str.isalpha, "".join(lines))):
        raise KeystrataError(f"{path} holds no text, so it may be scanned; run OCR on it first")
    return Document(rejoined("\n".join(lines)))
