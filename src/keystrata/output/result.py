"""What is known of one document once it has been through the extractor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from keystrata.types import Document, Keyphrase, Sentence

if TYPE_CHECKING:
    from keystrata.engine import Extraction


@dataclass(frozen=True, slots=True)
class Result:
    document: Document
    keyphrases: Sequence[Keyphrase] = ()
    error: str | None = None
    method: str | None = None  # where it was chosen for the document's language
    record: Mapping[str, Any] | None = None  # its row, in a table
    sentences: Sequence[Sentence] = ()  # scored from 0 to 1, where they are to be shaded
    language: str | None = None  # where it was detected, or is not English
    warnings: Sequence[str] = ()

    @classmethod
    def of(
        cls, document: Document, found: "Extraction", record: Mapping[str, Any] | None = None
    ) -> "Result":
        """Of an extraction that did not fail."""
        return cls(
            document,
            found.keyphrases,
            method=found.method if found.method_by_language else None,
            record=record,
            language=found.language if found.detected or found.language != "en" else None,
            warnings=found.warnings,
        )
