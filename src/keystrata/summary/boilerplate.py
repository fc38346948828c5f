"""Lines that recur across documents: templates, signatures and footers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keystrata.summary.tallies import RunningSums, Sums, digest
from keystrata.types import Span

# A line is boilerplate in this share of the documents, and a passage in just a few: many people
# may write the same sentence, but hardly a long one, or the same two in a row.
_LEAST_SHARE, _LEAST_DOCUMENTS, _LEAST_FOR_PASSAGE = 0.01, 3, 4
_PASSAGE_WORDS = 15
_MOST_TALLIED = 2_000_000

# From its first letter: past a bullet, a number, a time stamp or a ticked box.
_LINE = re.compile(r"(?:[^\w\r\n]*\[ ?[xX] ?\]|[^\w\r\n]|[\d_])*+([^\r\n]*)[\r\n]*")
_LABEL = re.compile(r"[^:：|]{2,80}(?::(?=[\s*_]|$)|：|(?P<cell>\|))")  # as in "OS version: 13"
_WORD = re.compile(r"[^\W_]+")


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _key(words: list[str], is_passage: bool = False) -> int:
    """Its last bit tells a passage."""
    return digest(" ".join(words)) & ~1 | is_passage


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, Span]]:
    """Each line, pair of lines, and label of a field. A text of one line is its writer's own."""
    lines = [line for line in _LINE.finditer(text, start, end) if line[1]]
    previous: tuple[list[str], int] | None = None
    for line in lines if len(lines) > 1 else ():
        words, (first, last) = _words(line[1]), line.span(1)
        yield _key(words, len(words) >= _PASSAGE_WORDS), (line.start(), last)
        label = _LABEL.match(text, first, last)
        if label and (name := _words(label[0])) != words:
            # A table's row is filled in by a program, and a form's field by the writer.
            yield _key(name), (line.start(), last if label["cell"] else label.end())
        if previous:
            yield _key(previous[0] + words, is_passage=True), (previous[1], last)
        previous = words, line.start()


def count_lines(texts: Sequence[str]) -> Sums:
    """How many of the texts have each piece."""
    keys = [key for text in texts for key in {key for key, _ in _pieces(text, 0, len(text))}]
    return Sums.counting(np.array(keys, np.int64))


@dataclass(frozen=True)
class Boilerplate:
    keys: frozenset[int] = frozenset()

    @classmethod
    def among(cls, counts: Iterable[Sums], documents: int) -> "Boilerplate":
        running = RunningSums(_MOST_TALLIED)
        for part in counts:
            running.add(part)
        keys, found = running.total()
        least = max(_LEAST_DOCUMENTS, _LEAST_SHARE * documents)
        needed = np.where(keys & 1, min(least, _LEAST_FOR_PASSAGE), least)
        return cls(frozenset(keys[found >= needed].tolist()))

    def spans(self, source: str, start: int, end: int) -> list[Span]:
        """Where the text between two offsets has boilerplate; these may overlap."""
        pieces = _pieces(source, start, end) if self.keys else ()
        return [span for key, span in pieces if key in self.keys]
