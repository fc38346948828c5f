"""Bytes as text. chardet names the encoding, and its answer stands."""

import re
import warnings

from keystrata.errors import KeystrataError
from keystrata.io.options import ReadOptions

SAMPLE_BYTES = 200_000
BAD_BYTES = "not in the encoding of the other rows; save the file as UTF-8, or give its --encoding"

# Left to choose among every code page, chardet reads short Western text as Central European.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["cs", "hr", "hu", "pl", "ro", "sk", "sl"], ("cp1250", "iso8859-2")),
    **dict.fromkeys(["ar", "fa"], ("cp1256",)),
    **dict.fromkeys(["bg", "uk"], ("cp1251",)),
    **dict.fromkeys(["et", "lt", "lv"], ("cp1257",)),
    "el": ("cp1253",),
    "he": ("cp1255",),
    "ja": ("cp932", "euc-jp"),
    "ko": ("cp949",),
    "ru": ("cp1251", "koi8-r"),
    "tr": ("cp1254",),
    "zh": ("gb18030", "big5"),
}
_ASCII = bytes(range(128))
_ESCAPED = re.compile("[\udc80-\udcff]")


def _sample(head: bytes) -> bytes:
    """The first line and the most accented: shown all, chardet lets one stray row decide."""
    lines = head.splitlines(keepends=True) or [b""]
    richest = max(lines, key=lambda line: len(line.translate(None, _ASCII)))
    return head if head.isascii() or richest is lines[0] else lines[0] + richest


def encoding_of(head: bytes, path: str, options: ReadOptions, declared: str | None = None) -> str:
    """For a file that opens with ``head``, and may have ``declared`` its own code page."""
    if options.encoding:
        return "utf-8-sig" if options.encoding.lower() in ("utf-8", "utf8") else options.encoding
    import chardet

    code_pages = _CODE_PAGES.get(options.language or "", ("cp1252",))
    if declared and not declared.startswith("utf"):
        code_pages = (declared,)
    found = chardet.detect(
        _sample(head),
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding="utf-8",
        compat_names=False,
    )
    kind, encoding = found["mime_type"] or "text/plain", found["encoding"] or "utf-8"
    if not kind.startswith(("text/", "application/octet-stream")):
        raise KeystrataError(f"{path} is not text but {kind}; give its --input-format")
    if encoding not in _UNICODE and code_pages != (declared,):
        warnings.warn(
            f"a file that is not in UTF-8 was read as {encoding}; "
            "if its letters come out wrong, give its --encoding",
            stacklevel=2,
        )
    return "utf-8-sig" if encoding in ("ascii", "utf-8") else encoding


def decode(data: bytes, path: str, options: ReadOptions, declared: str | None = None) -> str:
    try:
        return data.decode(encoding_of(data[:SAMPLE_BYTES], path, options, declared))
    except UnicodeError as error:
        raise undecodable(path, error) from error


def undecodable(path: str, error: UnicodeError) -> KeystrataError:
    return KeystrataError(
        f"{path} is not text in {getattr(error, 'encoding', 'this encoding')}; "
        "save it as UTF-8, or give its --encoding or --input-format"
    )


def has_bad_bytes(text: str) -> bool:
    return not text.isascii() and _ESCAPED.search(text) is not None


def without_bad_bytes(text: str) -> str:
    return _ESCAPED.sub("\ufffd", text)
