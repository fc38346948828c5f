"""The documents that `evaluate` and `train` take, with their gold keyphrases."""

import ast
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from os import PathLike, fspath

from keystrata.errors import KeystrataError
from keystrata.io.columns import as_cell, keyphrases_column
from keystrata.io.documents import TABLES, Item, input_format, sound_items
from keystrata.io.options import ReadOptions
from keystrata.io.sources import STANDARD_INPUT
from keystrata.types import Document, LabelledDocument, as_document, is_missing

_Example = tuple[str | Document, Iterable[str]] | LabelledDocument
LabelledData = str | PathLike[str] | Iterable[_Example]
UnlabelledData = Iterable[str | Document]

_DEFAULTS = ReadOptions()
_SEPARATORS = ";|\n；,"  # the surest first: a phrase may hold a comma of its own
_STRAY = _SEPARATORS + " \t\r"  # at a cell's edge, these separate nothing


def read_labelled(
    data: LabelledData | UnlabelledData, options: ReadOptions = _DEFAULTS
) -> list[LabelledDocument]:
    """A bad row is an error: scores on part of a set would mislead."""
    if not isinstance(data, str | PathLike):
        return [_from_pair(example) for example in data]
    path = fspath(data)
    if path == STANDARD_INPUT and options.input_format is None:
        options = replace(options, input_format="jsonl")
    items = list(sound_items([path], options))
    cells = [_gold(item, options) for item in items]
    separator = options.separator or _separator([c for c in cells if isinstance(c, str)], path)
    documents = []
    for item, cell in zip(items, cells, strict=True):
        phrases = cell.strip(_STRAY).split(separator) if isinstance(cell, str) else cell
        stemmed = as_cell((item.record or {}).get("gold_stemmed")).lower() == "true"
        kept = tuple(phrase.strip() for phrase in phrases if phrase.strip())
        documents.append(LabelledDocument(item.document, kept, stemmed))
    return documents


def _separator(cells: list[str], path: str) -> str:
    """Each cell votes for the surest separator in it."""
    inner = (cell.strip(_STRAY) for cell in cells)
    votes = Counter(next((s for s in _SEPARATORS if s in cell), None) for cell in inner)
    chosen = max(_SEPARATORS, key=votes.__getitem__)
    for other in _SEPARATORS.replace(chosen, ""):
        surer = _SEPARATORS.index(other) < _SEPARATORS.index(chosen)
        if votes[other] and (surer or 10 * votes[other] >= votes[chosen]):
            warnings.warn(
                f"{path}: keyphrases are split at {chosen!r}, though {votes[other]} cells hold "
                f"{other!r}; mend those cells, or give the --separator",
                stacklevel=2,
            )
    return chosen


def _gold(item: Item, options: ReadOptions) -> str | list[str]:
    """A list of phrases, or a cell that is still to be split."""
    try:
        if item.record is None:
            kinds = ", ".join(TABLES)
            raise KeystrataError(
                f"{input_format(item.place, options)} has no keyphrases; give {kinds}"
            )
        value = item.record[keyphrases_column(tuple(item.record), options)]
        if isinstance(value, str) and value.lstrip().startswith("["):  # a list, as pandas saves it
            with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
                value = ast.literal_eval(value.strip().replace("' '", "', '"))
        if isinstance(value, str) or is_missing(value):
            return as_cell(value)
        if not isinstance(value, list) or not all(isinstance(phrase, str) for phrase in value):
            raise KeystrataError("the keyphrases are neither text nor a list of it; make them so")
        return value
    except KeystrataError as error:
        raise KeystrataError(f"{item.place}: {error}") from None


def read_unlabelled(
    data: LabelledData | UnlabelledData, options: ReadOptions = _DEFAULTS
) -> Iterator[Document]:
    if isinstance(data, str | PathLike):
        return (item.document for item in sound_items([fspath(data)], options))
    return (
        _from_pair(item).document
        if isinstance(item, tuple | list | LabelledDocument)
        else as_document(item)
        for item in data
    )


def _from_pair(example: object) -> LabelledDocument:
    if isinstance(example, LabelledDocument):
        return example
    if not isinstance(example, tuple | list) or len(example) != 2 or isinstance(example[1], str):
        raise TypeError("give each example as a pair: (text or Document, list of keyphrases)")
    document, phrases = example
    return LabelledDocument(as_document(document), () if is_missing(phrases) else tuple(phrases))
