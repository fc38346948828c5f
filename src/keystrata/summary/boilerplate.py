"""Lines that recur across documents: templates, signatures and footers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from keystrata.summary.tallies import RunningSums, Sums, digest
from keystrata.types import Span

# A line is boilerplate in this share of the documents, and a block of lines in just a few: many
# people may write the same sentence, but hardly the same two in a row.
_LEAST_SHARE, _LEAST_DOCUMENTS, _LEAST_FOR_BLOCK = 0.01, 3, 5
_MOST_TALLIED = 2_000_000

_LINE = re.compile(r"\S[^\r\n]*")
_LABEL = re.compile(r"[^:：.!?]{2,60}(?::(?=[\s*_])|：)")  # of a form's field: "OS version: 13"
_LINE_KEY, _LABEL_KEY, _BLOCK_KEY = range(3)  # a key's last two bits say what it stands for


def _key(text: str, kind: int) -> int:
    return digest(text) & ~3 | kind


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, Span]]:
    """Each line, field label and pair of lines. A text of one line is all its writer's own."""
    lines = list(_LINE.finditer(text, start, end))
    previous: tuple[str, int] | None = None
    for line in lines if len(lines) > 1 else ():
        plain = " ".join(line[0].casefold().split())
        if not any(map(str.isalpha, plain)):
            continue
        yield _key(plain, _LINE_KEY), line.span()
        if label := _LABEL.match(text, *line.span()):
            yield _key(label[0].casefold(), _LABEL_KEY), label.span()
        if previous:
            yield _key(f"{previous[0]}\n{plain}", _BLOCK_KEY), (previous[1], line.end())
        previous = plain, line.start()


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
        needed = np.where(keys & 3 == _BLOCK_KEY, min(least, _LEAST_FOR_BLOCK), least)
        return cls(frozenset(keys[found >= needed].tolist()))

    def spans(self, source: str, start: int, end: int) -> list[Span]:
        """Where the text between two offsets has boilerplate; these may overlap."""
        pieces = _pieces(source, start, end) if self.keys else ()
        return [span for key, span in pieces if key in self.keys]
