"""Email: one message, or a mailbox with a row for each."""

import codecs
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keystrata.errors import KeystrataError, first_line
from keystrata.io.decoding import decode
from keystrata.io.options import ReadOptions
from keystrata.io.paragraphs import html_paragraphs
from keystrata.io.rows import Row
from keystrata.io.sources import as_plain_file, read_bytes
from keystrata.types import Document

if TYPE_CHECKING:
    from email.message import Message

_ESCAPED_FROM = re.compile(rb"(?m)^>(>*From )")


def _parse(data: bytes) -> "Message":
    from email import message_from_bytes, policy

    return message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)


def _charset(part: "Message") -> str | None:
    """Mail that says Latin-1 is in Windows' superset of it, and some names no real charset."""
    try:
        name = codecs.lookup(part.get_content_charset() or "").name
    except LookupError:
        return None
    return None if name == "ascii" else "cp1252" if name == "iso8859-1" else name


def _texts(part: Any, options: ReadOptions) -> Iterator[str]:
    """Each text that a mail program shows, and forwarded messages; no other attachments."""
    kind = part.get_content_type()
    if kind == "multipart/alternative" and part.is_multipart():
        forms = sorted(part.get_payload(), key=lambda p: p.get_content_type() != "text/plain")
        found = ([text for text in _texts(form, options) if text.strip()] for form in forms)
        yield from next(filter(None, found), [])
    elif part.is_multipart():
        if kind not in ("message/delivery-status", "message/disposition-notification"):
            for inner in part.get_payload():
                yield from _texts(inner, options)
    elif kind == "application/pgp-encrypted" or kind.endswith("pkcs7-mime"):
        raise KeystrataError("the message is encrypted; save it decrypted")
    elif kind.startswith(("text/plain", "text/html", "multipart/")) and not part.is_attachment():
        data = part.get_payload(decode=True) or b""
        text = decode(data, "the message", options, _charset(part))
        yield "\n\n".join(html_paragraphs(text)) if kind == "text/html" else text


def _body(message: "Message", options: ReadOptions) -> str:
    texts = (text.replace("\r\n", "\n").strip() for text in _texts(message, options))
    return "\n\n".join(filter(None, texts))


def _header(message: "Message", name: str) -> str:
    try:
        return " ".join(str(message.get(name, "")).split())
    except (ValueError, IndexError, AttributeError):  # the parser's faults on a malformed address
        return ""


def read_eml(path: str, options: ReadOptions) -> Document:
    message = _parse(read_bytes(path, options))
    if not message.keys():
        raise KeystrataError(
            f"{path} does not open with an email's headers; give its --input-format"
        )
    try:
        return Document(_body(message, options), _header(message, "subject") or None)
    except KeystrataError as error:
        raise KeystrataError(f"{path}: {error}") from None


def _row(place: str, data: bytes, options: ReadOptions) -> Row:
    message = _parse(_ESCAPED_FROM.sub(rb"\1", data))
    record: dict[str, Any] = {name: _header(message, name) for name in ("message-id", "from", "to")}
    record["date"] = getattr(message["date"], "datetime", None)
    record["title"] = _header(message, "subject")
    try:
        return Row(place, {**record, "text": _body(message, options)})
    except (KeystrataError, RecursionError) as error:
        return Row(place, record, first_line(error))


def read_mbox(path: str, options: ReadOptions) -> Iterator[Row]:
    import mailbox

    with as_plain_file(path, options) as file:
        with Path(file).open("rb") as stream:
            opening = stream.read(1000).lstrip()
        if opening and not re.match(rb"From [^\r\n]*\r?\n", opening):  # mailbox would skip text
            raise KeystrataError(
                f'{path} does not open with a line "From ..."; give its --input-format'
            )
        with closing(mailbox.mbox(file, create=False)) as box:
            for number, key in enumerate(box.iterkeys(), 1):
                yield _row(f"message {number}", box.get_bytes(key), options)
