"""Every place where a chosen phrase occurs, whether or not it was a candidate there."""

import numpy as np

from keystrata.arrays import Bools, Ints
from keystrata.rankers.base import Ranking
from keystrata.text.lexicon import HASH, STOP
from keystrata.text.normal_form import fold
from keystrata.text.words import Words

Mention = tuple[int, int]  # a range of words


def _among(values: Ints, ordered: Ints) -> Bools:
    """np.isin for a sorted set, without its set-up time."""
    found: Bools = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


def _same_word(words: Words, one: int, other: int) -> bool:
    """Equal stems are not enough: "computed" is no mention of "computer", nor "us" of "US"."""
    first, second = words.forms[one], words.forms[other]
    return first == second or (
        fold(first).removesuffix("s") == fold(second).removesuffix("s")
        and not (words.flags[one] ^ words.flags[other]) & STOP
    )


def find_mentions(ranking: Ranking, hashes: Ints, wanted: list[int]) -> dict[int, list[Mention]]:
    """The mentions of each wanted hash, in text order and without overlaps."""
    words = ranking.words
    ordered = np.array(sorted(wanted))
    own = _among(hashes, ordered)
    known = ranking.spans.where(own)
    last_words = dict(zip(hashes[own].tolist(), (known.stops - 1).tolist(), strict=True))
    known_spans = set(zip(known.starts.tolist(), known.stops.tolist(), strict=True))

    word_hashes = words.table[:, HASH]
    starts = _among(word_hashes, np.sort(word_hashes[known.starts])).nonzero()[0][:, None]
    stops = starts + np.arange(1, (known.stops - known.starts).max() + 1)
    sentence_ends = words.sentence_bounds[words.sentence_of[starts] + 1]
    found = words.hashes(starts, np.minimum(stops, sentence_ends))
    hits = _among(found, ordered) & (stops <= sentence_ends)

    mentions: dict[int, list[Mention]] = {phrase: [] for phrase in wanted}
    places = zip(starts[hits.nonzero()[0], 0].tolist(), stops[hits].tolist(), strict=True)
    for phrase, place in zip(found[hits].tolist(), places, strict=True):
        earlier = mentions[phrase]
        if earlier and place[0] < earlier[-1][1]:
            continue
        if place in known_spans or _same_word(words, place[1] - 1, last_words[phrase]):
            earlier.append(place)
    return mentions
