"""How inputs are to be read."""

from dataclasses import dataclass

from keystrata.errors import check_whole
from keystrata.types import MAX_CHARACTERS


@dataclass(frozen=True, slots=True)
class ReadOptions:
    input_format: str | None = None
    encoding: str | None = None
    language: str | None = None  # says which old code pages are likely
    sheet: str | None = None
    json_list: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    text_columns: tuple[str, ...] = ()
    language_column: str | None = None
    keyphrases_column: str | None = None
    separator: str | None = None
    max_characters: int = MAX_CHARACTERS
    max_unpacked_mb: int = 256
    numbers_empty_rows: bool = True  # as the first release did not, whose runs can be resumed

    def __post_init__(self) -> None:
        check_whole("max_characters", self.max_characters)
        check_whole("max_unpacked_mb", self.max_unpacked_mb)

    @property
    def longest_record(self) -> int:
        """Room for a document in which every character is a JSON escape, and for other fields."""
        return 12 * max(self.max_characters, MAX_CHARACTERS)
