"""The phrases that lead a whole collection."""

from collections.abc import Iterable
from dataclasses import dataclass

from keystrata.errors import check_count
from keystrata.types import Keyphrase, key_and_name


@dataclass(frozen=True, slots=True)
class LeadingPhrase:
    """A keyphrase of a collection, as first written, and the documents that have it.

    ``documents`` are places in the collection, from 0; its length is the document count.
    """

    text: str
    key: str
    documents: tuple[int, ...]


class Tally:
    def __init__(self) -> None:
        self.count = 0
        self._phrases: dict[str, tuple[str, list[int]]] = {}

    def add(self, phrases: Iterable[tuple[str, str]]) -> None:
        """One document's keys and texts."""
        for key, text in phrases:
            self._phrases.setdefault(key, (text, []))[1].append(self.count)
        self.count += 1

    def leading(self, top_k: int | None) -> list[LeadingPhrase]:
        ranked = sorted(self._phrases.items(), key=lambda item: -len(item[1][1]))[:top_k]
        return [LeadingPhrase(text, key, tuple(documents)) for key, (text, documents) in ranked]


def leading_phrases(
    results: Iterable[Iterable[Keyphrase]], top_k: int | None = 20
) -> list[LeadingPhrase]:
    """The phrases in most documents' lists, as ``extract_many`` gives them."""
    check_count("top_k", top_k)
    tally = Tally()
    for phrases in results:
        tally.add(map(key_and_name, phrases))
    return tally.leading(top_k)
