"""Where sentences begin. A heading, a cell and an item of a list are sentences too."""

from functools import lru_cache

import numpy as np

from keystrata.arrays import Bools, Ints, running_total, span_sums
from keystrata.text.lexicon import BULLET, CAPITAL, CLOSER, COMMA, DOTTED, NUMBER, STOP, TERMINAL
from keystrata.text.prose import BREAK
from keystrata.text.spans import Spans

# What the white space before a word can be. A tab parts cells as a blank line parts paragraphs.
SPACE, NEW_LINE, NEW_CELL, NEW_PARAGRAPH = range(4)

_NARROWEST_WRAP, _WIDEST_WRAP = 25, 200
_FULL_LINE = 0.75
_WIDEST_ITEM = 60


@lru_cache(maxsize=256)
def gap_kind(gap: str) -> int:
    line_breaks = len(f"{gap}.".splitlines()) - 1
    if line_breaks > 1 or BREAK in gap:
        return NEW_PARAGRAPH
    return NEW_LINE if line_breaks else NEW_CELL if "\t" in gap else SPACE


def sentence_openers(flags: Ints, starts: Ints, ends: Ints, gaps: Ints, document_of: Ints) -> Bools:
    """Whether each word begins a sentence. A document's first gap must be a NEW_PARAGRAPH."""
    opens: Bools = gaps >= NEW_CELL
    before, word = flags[:-1], flags[1:]

    ended = (flags & TERMINAL) > 0
    closes = (starts[1:] == ends[:-1]) & ((word & CLOSER) > 0)
    for _ in range(2):  # as in: ("It rained.") The
        ended[1:] |= ended[:-1] & closes
    opens[1:] |= ended[:-1] & ~ended[1:] & ((word & COMMA) == 0)
    # After "U.S." or "etc." only a capitalised function word is a sure sign.
    opens[1:] |= ((before & DOTTED) > 0) & ((word & (CAPITAL | STOP)) == CAPITAL | STOP)

    if ((gaps == NEW_LINE) & ~opens).any():
        firsts = ((gaps == NEW_LINE) | (gaps == NEW_PARAGRAPH)).nonzero()[0]
        lines = Spans(firsts, np.append(firsts[1:], len(flags)))
        opens[firsts[1:]] |= _deliberate_breaks(lines, flags, starts, ends, gaps, document_of)
    return opens


def _deliberate_breaks(
    lines: Spans, flags: Ints, starts: Ints, ends: Ints, gaps: Ints, document_of: Ints
) -> Bools:
    """Between each two lines: the end of a heading or an item, rather than a line that wrapped."""
    firsts, lasts = lines.starts, lines.stops - 1
    lengths, opening = ends[lasts] - starts[firsts], flags[firsts[1:]]
    goes_on = gaps[firsts[1:]] == NEW_LINE  # in the same paragraph
    has_full_stop = span_sums((flags & TERMINAL) > 0, *lines) > 0
    may_end = (flags[lasts] & (STOP | COMMA)) == 0

    # A line that was wrapped is full: the next word would not have fitted on it.
    next_word = np.append((ends[firsts[1:]] - starts[firsts[1:]] + 1) * goes_on, 0)
    room_left = lengths + next_word < _FULL_LINE * _wrap_widths(lengths, document_of[firsts])
    like_an_item = room_left & ~has_full_stop
    between_items = like_an_item[:-1] & like_an_item[1:] & goes_on
    among_items = between_items.copy()
    among_items[1:] |= between_items[:-1]

    opens_run = np.append(True, ~goes_on | has_full_stop[:-1])
    deliberate = (
        (room_left[:-1] & ((opening & (CAPITAL | NUMBER)) > 0))
        | among_items
        | _in_a_list(opens_run, has_full_stop, (lengths > _WIDEST_ITEM) | ~may_end)[:-1]
        | (lengths[:-1] > _WIDEST_WRAP)
    )
    breaks: Bools = (deliberate & may_end[:-1]) | ((opening & BULLET) > 0)
    return breaks


def _wrap_widths(lengths: Ints, documents: Ints) -> Ints:
    """For each line, the length of the line that holds its document's median character."""
    ordered = lengths[np.lexsort((lengths, documents))]
    covered = running_total(ordered)
    first, end = (covered[documents.searchsorted(documents, side)] for side in ("left", "right"))
    widths: Ints = np.maximum(ordered[covered.searchsorted((first + end) / 2) - 1], _NARROWEST_WRAP)
    return widths


def _in_a_list(opens_run: Bools, has_full_stop: Bools, like_prose: Bools) -> Bools:
    """For each line: its paragraph ends on lines with no full stop, few of them like prose."""
    firsts = opens_run.nonzero()[0]
    stops = np.append(firsts[1:], len(opens_run))
    mostly_items = 3 * span_sums(like_prose, firsts, stops) < stops - firsts
    listed: Bools = (mostly_items & ~has_full_stop[stops - 1]).repeat(stops - firsts)
    return listed
