"""Scored occurrences as a list of phrases, best first."""

from collections.abc import Iterable, Iterator

from keystrata.rankers.base import Ranking
from keystrata.selection.mentions import Mention, Mentions
from keystrata.text.words import Words
from keystrata.types import Keyphrase

Listed = tuple[float, list[Mention], list[Mention]]  # a score, mentions, and those of acronyms


def best_first(ranking: Ranking, long_forms: dict[int, int]) -> Iterator[Listed]:
    """Each phrase once, with its best score. A tie goes to the earlier."""
    if not len(ranking.scores):
        return
    spans, mentions = ranking.spans, Mentions(ranking.words, ranking.spans)
    hashes = ranking.words.hashes(*spans)
    aliases: dict[int, list[Mention]] = {}
    for short, long in long_forms.items():
        stop = spans.stops.item((hashes == short).argmax())
        aliases.setdefault(long, []).extend(mentions.find(short, stop))

    seen, phrases = set(long_forms), hashes.data
    for index in (-ranking.scores).argsort(kind="stable").data:
        if (phrase := phrases[index]) not in seen:
            seen.add(phrase)
            found = mentions.find(phrase, spans.stops.item(index))
            if found and not (ranking.nested and len(found) > 1 and mentions.is_fragment(found)):
                yield ranking.scores.item(index), found, aliases.get(phrase, [])


def as_keyphrases(words: Words, chosen: Iterable[Listed]) -> list[Keyphrase]:
    starts, ends = words.starts.data, words.ends.data
    body, shift = words.title_length, words.body_offset
    phrases = []
    for score, mentions, aliases in chosen:
        shown = None
        spans, title_spans = [], []
        for place in sorted(mentions + aliases) if aliases else mentions:
            start, stop = place
            if start < body:
                title_spans.append((starts[start], ends[stop - 1]))
                continue
            spans.append((starts[start] - shift, ends[stop - 1] - shift))
            if shown is None and place not in aliases:
                shown = place
        start, stop = shown or mentions[0]
        text, key = words.written(start, stop), words.key(start, stop)
        phrases.append(Keyphrase(text, key, score, tuple(spans), tuple(title_spans)))
    return phrases
