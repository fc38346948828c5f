"""Documents with their gold keyphrases, for `evaluate` and `train`."""

from collections.abc import Iterable
from os import PathLike, fspath

from keystrata.errors import KeystrataError
from keystrata.io.records import numbered_lines, parse_record, record_document
from keystrata.io.sources import check_readable
from keystrata.types import Document, LabelledDocument

_Example = tuple[str | Document, Iterable[str]] | LabelledDocument
LabelledData = str | PathLike[str] | Iterable[_Example]


def read_labelled(data: LabelledData, encoding: str | None = None) -> list[LabelledDocument]:
    """A bad line is an error: scores on part of a set would mislead."""
    if not isinstance(data, str | PathLike):
        return [_from_pair(example) for example in data]
    path = fspath(data)
    check_readable(path)
    documents = []
    for number, line in numbered_lines(path, encoding):
        try:
            record = parse_record(line)
            phrases = record.get("keyphrases")
            if not isinstance(phrases, list) or not all(isinstance(p, str) for p in phrases):
                raise KeystrataError('no list of strings named "keyphrases"; add one')
            stemmed = record.get("gold_stemmed") is True
            documents.append(
                LabelledDocument(record_document(record, number), tuple(phrases), stemmed)
            )
        except KeystrataError as error:
            raise KeystrataError(f"{path}, line {number}: {error}") from None
    return documents


def _from_pair(example: _Example) -> LabelledDocument:
    if isinstance(example, LabelledDocument):
        return example
    if not isinstance(example, tuple | list) or len(example) != 2 or isinstance(example[1], str):
        raise TypeError("give each example as a pair: (text or Document, list of keyphrases)")
    document, phrases = example
    return LabelledDocument(
        document if isinstance(document, Document) else Document(document), tuple(phrases)
    )
