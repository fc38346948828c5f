"""Which stretches of a text to mark."""

from collections.abc import Iterable, Iterator

from keystrata.types import Keyphrase, Span


def marked_spans(phrases: Iterable[Keyphrase], in_title: bool) -> list[Span]:
    """In text order, with overlapping occurrences joined."""
    joined: list[Span] = []
    for start, end in sorted(s for p in phrases for s in (p.title_spans if in_title else p.spans)):
        if joined and start < joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def stretches(text: str, spans: Iterable[Span]) -> Iterator[tuple[str, bool]]:
    """The text in parts, and whether each is one of the spans."""
    done = 0
    for start, end in spans:
        yield text[done:start], False
        yield text[start:end], True
        done = end
    yield text[done:], False
