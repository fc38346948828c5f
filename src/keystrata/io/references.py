"""Reference lists in a PDF's lines. Only lines that read as citations are dropped."""

import re
from collections.abc import Sequence
from itertools import accumulate

_HEADING = re.compile(
    r"(?i)[\dIVX. ]{0,8}(references?( list| cited| and notes)?|bibliography"
    r"|(works|literature) cited|références( bibliographiques)?|bibliogra(phie|fía|fia|fie)"
    r"|refer[eê]ncias|referenties|literatur(a|verzeichnis)?"
    r"|литература|список литературы|参考文献) ?:?"
)
_NEXT_PART = re.compile(
    r"(?:[A-Z\d.]{1,5} )?(?=[A-Z])(?i:(appendix|appendices|annex|chapter)\b.{0,60}"
    r"|(abstract|summary|introduction|affiliations?|acknowledge?ments?)([.:—].*)?)"
)
_LETTERED_HEADING = re.compile(r"[A-H]\.? [A-Z][a-z]*(?! and )( [\w-]+){0,9}")
_UPPER, _LOWER = "[A-ZÀ-ÞĀ-ŽА-Я]", "[a-zß-ÿā-žа-я]"
_LABEL = re.compile(rf"\[[^\]]{{1,20}}\] ?\S|\d{{1,3}}[.)] (?=.*(,|{_UPPER}\.|\d{{4}}))")
_AUTHOR = re.compile(
    rf"{_LOWER},? {_UPPER}(\.|{_UPPER}{{0,2}}(,| \(\d))|\b{_UPPER}\. ?{_UPPER}|\bet al\b"
    rf"|^{_UPPER}\w+,? {_UPPER}\w+( \w+)?(, |\. | and )"
)
_SOURCE = re.compile(
    r"[(.,;] ?(1[89]|20)\d\d[a-z]?([).,;:]|$)|[,:] ?\d+ ?[–-] ?\d+[.,]|\d\(\d+\)"
    r"|\b(pp\.|pages|[Vv]ol\.|[Nn]o\.) ?\d|(?i:\bdoi\b|arxiv|isbn|https?:)"
)
_DATE_OR_PAGES = re.compile(r"\b(1[89]|20)\d\d|\d ?[–-] ?\d")
_LONGEST_GAP = 3  # lines of a citation with no sign of one, such as those of a long title
_OPENING_LINES = 4


def _cites(line: str) -> bool:
    return bool(_LABEL.match(line) or _SOURCE.search(line))


def _opens_a_list(heading: str, lines: Sequence[str]) -> bool:
    """Tells a list from a contents entry, or from the reference number of a letter."""
    if not lines:
        return False
    if heading.lower().rstrip(" :").endswith("reference") or not _DATE_OR_PAGES.search(
        " ".join(lines)
    ):
        return lines[0].startswith("[1]")
    named = _LABEL.match(lines[0]) or any(map(_AUTHOR.search, lines[:2]))
    return bool(named) and any(map(_cites, lines))


def _list_end(lines: Sequence[str], start: int, page_starts: set[int]) -> int:
    """The line after the last citation."""
    end, gap = start, 0.0
    for at in range(start, len(lines)):
        line = lines[at]
        is_closed = at == end and (at in page_starts or lines[at - 1].endswith("."))
        if _NEXT_PART.fullmatch(line) or (is_closed and _LETTERED_HEADING.fullmatch(line)):
            break
        if is_closed and not (_cites(line) or _AUTHOR.search(line)):
            ahead = lines[at : at + 2 * _OPENING_LINES]
            if 2 * sum(map(_cites, ahead)) < len(ahead):
                break  # a new part, though its authors and date may look cited
        if _cites(line):
            end, gap = at + 1, 0
        elif (gap := gap + (0.5 if _AUTHOR.search(line) else 1)) > _LONGEST_GAP:
            break
    # The last citation may run on for a short line, to its full stop.
    if start < end < len(lines) and end not in page_starts and not lines[end - 1].endswith("."):
        end += lines[end].endswith(".") and 2 * len(lines[end]) < len(lines[end - 1])
    return end


def without_references(pages: Sequence[Sequence[str]]) -> list[str]:
    lines = [line for page in pages for line in page]
    page_starts = set(accumulate(map(len, pages)))
    kept: list[str] = []
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        is_heading = kept and _HEADING.fullmatch(line) and not line.islower()
        if is_heading and _opens_a_list(line, lines[at : at + _OPENING_LINES + 2]):
            at = _list_end(lines, at, page_starts)
        else:
            kept.append(line)
    return kept
