"""Telling prose from what only surrounds it: markup, code, addresses and speakers' labels.

Hidden stretches are overwritten with as many blanks, so that offsets still index the caller's
string. Every pattern takes linear time on any input.
"""

import re
from collections import Counter
from collections.abc import Iterator

from keystrata.text.tokens import DOMAIN_ENDING

BREAK = "\u2029"  # white space that ends a paragraph

_FENCED_CODE = re.compile(
    r"(?<!`)`{3,}+(?:(?!```).)*+`{3,}+"
    r"|^[ ]{0,3}```.*"  # an open fence runs to the end, as in CommonMark
    r"|^~~~\w*+\r?\n(?:(?!^~~~).)*+~~~\r?$",
    re.DOTALL | re.MULTILINE,
)
_ATTRIBUTE = r"""\s++[\w:@.-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?+"""
_MARKUP = re.compile(
    r"<(?:!--(?:(?!<!--|-->).)*+-->"
    r"|(script|style|pre)\b[^<>]*+>(?:(?!</?(?:script|style|pre)\b).)*+</\1>"
    r"|[!?](?:doctype|xml)[^<>]*+>"
    # With no "=" or "/", words after the name are likelier prose, as in "x<y and y>z".
    rf"|/?(?P<name>[a-z][\w:-]*+)(?:(?=[^<>=]*+=)(?:{_ATTRIBUTE})++)?\s*+/?>)",
    re.DOTALL | re.IGNORECASE,
)
_INLINE_TAGS = frozenset("a abbr b big code em font i mark s small span strong sub sup u".split())
_LINK_TARGET = re.compile(r"(?<=\])\((?=[^\s()]{0,200}[./#])[^\s()]{1,2000}+\)")
_IMAGE = re.compile(r"!\[[^\[\]\n]{0,200}+\](?=\()")
_TRANSCRIBERS_MARK = re.compile(r"\{[a-z]{3,20}\}")

_CLOCK = r"[\[(]?\d\d?:\d\d[\d:.]{0,7}+(?: ?[AaPp][Mm])?[\])]?"
_LABEL = re.compile(
    rf"(?:^[ >*-]{{0,4}}+|(?<=[.?!] ))(?:{_CLOCK}[ -]{{1,3}})?"
    rf"(?P<label>[^\W\d_][\w.'’-]{{0,24}}+(?: [\w.'’#-]{{1,24}}+){{0,3}}+)"
    rf"(?: \([^()\n]{{1,40}}\)| {_CLOCK})?\*{{0,2}} ?:\*{{0,2}}$",
    re.MULTILINE,
)
_LABELS_COLON = re.compile(r":\*{0,2}(?=\s)")
_LONGEST_LABEL, _LEAST_TURNS = 100, 3

_MACHINE_WORD = re.compile(
    r"@|://|^(?i:www\.)"
    rf"|\.{DOMAIN_ENDING}/|^[a-z\d.-]+\.(?:com|org|edu|gov|co\.uk)$"
    r"|\d:\d\d|^\d{4}-\d\d-\d\d|^\d\d?(?i:[ap]m)$"  # times and dates
    r"|^0x|^(?=.*\d.*\d)(?=.*[a-fA-F])[\da-fA-F-]{7,}$"  # hashes
    r"|^(?=(?:.*?[A-Za-z]\d){3})[A-Za-z\d]{12,}$"  # random identifiers
    r"|/.*/.*\.[a-z]"  # paths
)


def is_machine_word(word: str) -> bool:
    """A handle, an address, a timestamp, a hash or a path."""
    return _MACHINE_WORD.search(word) is not None


def _blank(match: re.Match[str]) -> str:
    return BREAK * len(match[0])


def _mark(match: re.Match[str]) -> str:
    """A quotation mark stops a phrase, but lets its sentence go on."""
    return '"'.ljust(len(match[0]))


def _hidden_markup(match: re.Match[str]) -> str:
    return _mark(match) if (match["name"] or "").lower() in _INLINE_TAGS else _blank(match)


def _labels(text: str) -> Iterator[re.Match[str]]:
    """Looked for only before a colon, which is many times quicker than from every line."""
    done = 0
    for colon in _LABELS_COLON.finditer(text):
        found = _LABEL.search(text, max(done, colon.start() - _LONGEST_LABEL), colon.end())
        if found and _may_speak(found["label"]):
            yield found
        done = colon.end()


def _without_speakers(text: str) -> str:
    """Speakers take turns, so most labels recur. Those of "Battery: good" and its like do not."""
    labels = list(_labels(text))
    counts = Counter(match["label"] for match in labels)
    recurring = sum(count for count in counts.values() if count > 1)
    if len(labels) < _LEAST_TURNS or len(counts) < 2 or 2 * recurring < len(labels):
        return text
    parts: list[str] = []
    done = 0
    for match in labels:
        parts += text[done : match.start()], _blank(match)
        done = match.end()
    return "".join(parts) + text[done:]


def _may_speak(label: str) -> bool:
    """A name or a role, or a user name in any case, rather than the opening of a sentence."""
    first, *others = label.split()
    return not others or (first[0].isupper() and not others[-1].islower())


def prose_only(text: str) -> str:
    """The text at the same length, with all that is not prose overwritten."""
    if "```" in text or "~~~" in text:
        text = _FENCED_CODE.sub(_blank, text)
    if "<" in text:
        text = _MARKUP.sub(_hidden_markup, text)
    if "](" in text:
        text = _LINK_TARGET.sub(_mark, _IMAGE.sub(lambda m: "]".rjust(len(m[0])), text))
    if "{" in text:
        text = _TRANSCRIBERS_MARK.sub(_mark, text)
    if text.count(":") >= _LEAST_TURNS:
        text = _without_speakers(text)
    return text
