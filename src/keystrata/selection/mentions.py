"""Every place where a chosen phrase occurs, whether or not it was a candidate there."""

from bisect import bisect_left, bisect_right
from functools import cached_property

from keystrata.text.candidates import Spans
from keystrata.text.lexicon import CONTENT, HASH, NUMBER
from keystrata.text.phrase_list import last_form
from keystrata.text.words import Words

Mention = tuple[int, int]  # a range of words


class Mentions:
    """A sorted table of the text's n-grams. Memory views keep each look-up out of NumPy."""

    def __init__(self, words: Words, candidates: Spans) -> None:
        self._words, self._candidates = words, candidates
        self._longest = int((candidates.stops - candidates.starts).max())
        may_start = words.flags & (CONTENT | NUMBER)
        may_start[candidates.starts] = 1
        starts = may_start.nonzero()[0]
        hashes = words.ngram_hashes(starts, self._longest).ravel()
        order = hashes.argsort()
        self._hashes, self._order = hashes[order].data, order.data
        self._starts, self._sentence_of = starts.data, words.sentence_of.data
        self._stems = words.table[:, HASH].data

    @cached_property
    def _candidate_cells(self) -> memoryview:
        starts, stops = self._candidates
        return (starts * (len(self._words) + 2) + stops).data

    def _is_candidate(self, start: int, stop: int) -> bool:
        cells, cell = self._candidate_cells, start * (len(self._words) + 2) + stop
        index = bisect_left(cells, cell)
        return index < len(cells) and cells[index] == cell

    def is_fragment(self, mentions: list[Mention]) -> bool:
        """Whether a repeated phrase is, every time, part of one and the same longer candidate."""
        stems, (start, stop) = self._stems, mentions[0]
        following = {stems[b] if b < len(stems) else None for _, b in mentions}
        if len(following) == 1 and self._is_candidate(start, stop + 1):
            return True
        same_before = all(stems[a - 1] == stems[start - 1] for a, _ in mentions)
        return same_before and self._is_candidate(start - 1, stop)

    def find(self, phrase: int, known_stop: int) -> list[Mention]:
        """In text order and without overlaps. One of them ends at ``known_stop``."""
        words, sentence_of = self._words, self._sentence_of
        forms, form = words.forms, words.forms[known_stop - 1]
        first = bisect_left(self._hashes, phrase)
        found, covered = [], 0
        cells = self._order[first : bisect_right(self._hashes, phrase, first)]
        if len(cells) == 1:  # most phrases of a short text
            return [(self._starts[cells[0] // self._longest], known_stop)]
        for cell in sorted(cells):
            row, extra_words = divmod(cell, self._longest)
            start = self._starts[row]
            last = start + extra_words
            if start < covered or last >= len(forms) or sentence_of[start] != sentence_of[last]:
                continue
            if (
                forms[last] == form
                or last_form(words, last + 1) == last_form(words, known_stop)
                or self._is_candidate(start, last + 1)
            ):
                covered = last + 1
                found.append((start, covered))
        return found
