"""A request cut into parts of a few milliseconds' work, and a worker's answer to one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from keystrata.engine import Extraction, groups
from keystrata.errors import KeystrataError, OptionError
from keystrata.output.jsonl import as_record
from keystrata.output.result import Result
from keystrata.selection import Selection
from keystrata.server.offer import Offer
from keystrata.text.languages import NAMES
from keystrata.types import Document

_SLOW_FACTOR = 100  # roughly how much longer a large network takes over a character
_DOCUMENT_COST = 50  # what even an empty one takes, in characters
# The engine's advice is worded for the command and the library.
_FOR_CLIENTS = {"--language, or language= in Python": 'the field "language"'}


@dataclass(frozen=True)
class Part:
    documents: Sequence[Document]
    first_number: int  # in its batch, from 1
    cost: int  # in characters for a quick method
    method: str | None
    style: str | None
    selection: Selection


class Answer(NamedTuple):
    json: bytes  # written by the worker, to keep the event loop free
    error: KeystrataError | None


def cut(
    documents: Sequence[Document],
    offer: Offer,
    method: str | None,
    style: str | None,
    selection: Selection,
) -> list[Part]:
    factor = _SLOW_FACTOR if offer.is_slow(method) else 1

    def cost(document: Document) -> int:
        return factor * (len(document.text) + len(document.title or "") + _DOCUMENT_COST)

    parts, number = [], 1
    for group in groups(documents, cost):
        parts.append(Part(group, number, sum(map(cost, group)), method, style, selection))
        number += len(group)
    return parts


def answer(offer: Offer, part: Part) -> list[Answer]:
    answers: dict[int, Answer] = {}
    by_method: dict[str | None, list[int]] = {}
    for index, document in enumerate(part.documents):
        try:
            name = offer.choose(part.method, part.style, document.language)
            by_method.setdefault(name, []).append(index)
        except KeystrataError as error:
            answers[index] = _written(part, index, Extraction(error=error), None)
    selection = part.selection
    if offer.vocabulary is not None:  # which the worker holds, since it is too large to send
        selection = Selection(
            selection.top_k, **selection.options | {"vocabulary": offer.vocabulary}
        )
    for name, indices in by_method.items():
        documents = [part.documents[index] for index in indices]
        extractions = offer.engine(name, part.style).run(documents, selection)
        for index, extraction in zip(indices, extractions, strict=True):
            used = name
            if extraction.language in NAMES and extraction.language != extraction.read_as.code:
                used, extraction = _read_again(offer, part, selection, index, name, extraction)
            answers[index] = _written(part, index, extraction, used)
    return [answers[index] for index in range(len(answers))]


def _read_again(
    offer: Offer, part: Part, selection: Selection, index: int, name: str | None, first: Extraction
) -> tuple[str | None, Extraction]:
    """For a text whose detected language the method could not read, though another may."""
    try:
        other = offer.choose(part.method, part.style, first.language)
    except OptionError as error:  # the engine's own advice does not know what is on offer
        return name, replace(first, warnings=(f"the text was read as English, since {error}",))
    if other == name:
        return name, first
    return other, offer.engine(other, part.style).run([part.documents[index]], selection)[0]


def _written(part: Part, index: int, extraction: Extraction, name: str | None) -> Answer:
    record = as_record(Result(part.documents[index], extraction.keyphrases))
    if extraction.error is None:
        record["method"], record["language"] = name or extraction.method, extraction.read_as.code
        record["warnings"] = list(map(_for_clients, extraction.warnings))
    else:
        record["error"] = f"document {part.first_number + index}: {extraction.error}"
    # In ASCII, which can carry the lone surrogates that a client may have sent.
    return Answer(json.dumps(record).encode(), extraction.error)


def _for_clients(advice: str) -> str:
    for theirs, ours in _FOR_CLIENTS.items():
        advice = advice.replace(theirs, ours)
    return advice
