"""What is known of one document once it has been through the extractor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from keystrata.types import Document, Keyphrase, Sentence


@dataclass(frozen=True, slots=True)
class Result:
    document: Document
    keyphrases: Sequence[Keyphrase] = ()
    error: str | None = None
    method: str | None = None  # where it was chosen for the document's language
    record: Mapping[str, Any] | None = None  # its row, in a table
    sentences: Sequence[Sentence] = ()  # scored from 0 to 1, where they are to be shaded
