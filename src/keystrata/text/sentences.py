"""Where sentences begin."""

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.text.lexicon import BULLET, CAPITAL, CLOSER, COMMA, DOTTED, NUMBER, STOP, TERMINAL

_NARROWEST_WRAP = 25
_WIDEST_WRAP = 200
_FULL_LINE = 0.75


def sentence_openers(flags: Ints, starts: Ints, ends: Ints, line_breaks: Ints) -> Bools:
    """Whether each word begins a sentence."""
    opens: Bools = line_breaks > 1
    opens[:1] = True
    before, word = flags[:-1], flags[1:]
    attached = starts[1:] == ends[:-1]

    ended = (flags & TERMINAL) > 0
    closes = attached & ((word & CLOSER) > 0)
    for _ in range(2):  # as in: ("It rained.") The
        ended[1:] |= ended[:-1] & closes
    opens[1:] |= ended[:-1] & ~ended[1:] & ((word & COMMA) == 0)
    # After "U.S." or "etc." only a capitalised function word is a sure sign.
    opens[1:] |= ((before & DOTTED) > 0) & ((word & (CAPITAL | STOP)) == CAPITAL | STOP)

    line_firsts = line_breaks[1:].nonzero()[0] + 1
    if not opens[line_firsts].all():
        opens[line_firsts] |= _deliberate_breaks(line_firsts, flags, starts, ends)
    return opens


def _deliberate_breaks(firsts: Ints, flags: Ints, starts: Ints, ends: Ints) -> Bools:
    """Tell the end of a heading or list item from a line that was wrapped because it was full."""
    bounds = np.concatenate(([0], firsts, [len(flags)]))
    lengths = ends[bounds[1:] - 1] - starts[bounds[:-1]]
    ordered = np.sort(lengths)
    covered = ordered.cumsum()
    width = max(ordered[covered.searchsorted(covered[-1] / 2)], _NARROWEST_WRAP)

    with_next_word = lengths[:-1] + 1 + ends[firsts] - starts[firsts]
    unwrapped = (with_next_word < _FULL_LINE * width) | (lengths[:-1] > _WIDEST_WRAP)
    may_end = (flags[firsts - 1] & (STOP | COMMA)) == 0
    may_begin = (flags[firsts] & (CAPITAL | NUMBER)) > 0
    breaks: Bools = (unwrapped & may_end & may_begin) | ((flags[firsts] & BULLET) > 0)
    return breaks
