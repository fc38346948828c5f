"""Texts whose opinions are marked, and how well a list of statements finds them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from keystrata.types import Span
from recipes.corpus import read_rows

_TICKETS = Path(__file__).with_name("statement_tickets.txt")
_HELD_OUT = 5  # every so many tickets are for validation
_COUNTED = 5
_NEGATION = re.compile(r"\b(no|not|never|cannot|\w*n't)\b", re.IGNORECASE)


class Marked(NamedTuple):
    text: str
    opinions: list[Span]


def read_reviews(data: Path, split: str) -> list[Marked]:
    return [
        Marked(row["text"], sorted({tuple(opinion["span"]) for opinion in row["opinions"]}))
        for row in read_rows(data, "opinions", split)
    ]


def read_tickets(split: str) -> list[Marked]:
    """Model-written and model-labelled: one on each line, with its statements in brackets."""
    tickets = []
    for number, line in enumerate(_TICKETS.read_text(encoding="utf-8").splitlines()):
        if (number % _HELD_OUT == 0) == (split == "validation"):
            parts = re.split(r"[][]", line)
            ends = np.cumsum([len(part) for part in parts]).tolist()
            tickets.append(Marked("".join(parts), list(zip(ends[::2], ends[1::2], strict=False))))
    return tickets


def matches(statements: Sequence[Span], opinions: Sequence[Span]) -> np.ndarray:
    """For each statement and each opinion: whether it holds half of the opinion's characters."""
    starts, ends = np.reshape(statements, (-1, 2)).T[:, :, None]
    firsts, lasts = np.reshape(opinions, (-1, 2)).T
    return np.minimum(ends, lasts) - np.maximum(starts, firsts) >= (lasts - firsts) / 2


def measure(texts: Sequence[Marked], lists: Sequence[Sequence[Span]]) -> dict[str, float]:
    """Of each text's first five statements, with counts summed over all the texts."""
    right, found, lengths, negations_kept = [], [], [], []
    for (text, opinions), listed in zip(texts, lists, strict=True):
        table = matches(listed[:_COUNTED], opinions)
        written = [text[start:end] for start, end in listed[:_COUNTED]]
        right += table.any(axis=1).tolist()
        found += table.any(axis=0).tolist()
        lengths += [len(statement.split()) for statement in written]
        negations_kept += [
            _NEGATION.search(written[statement]) is not None
            for statement, opinion in np.argwhere(table)
            if _NEGATION.search(text[slice(*opinions[opinion])])
        ]
    precision, recall = 100 * np.mean(right), 100 * np.mean(found)
    return {
        "precision": float(precision),
        "recall": float(recall),
        "F1": float(2 * precision * recall / (precision + recall)),
        "words": float(np.mean(lengths)),
        "negation kept": float(100 * np.mean(negations_kept)),
    }
