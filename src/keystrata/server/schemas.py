"""The bodies of requests and answers."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from keystrata.rankers.strata import STYLES

_Count = Annotated[int, Field(ge=1)]
_Phrase = Annotated[str, Field(max_length=200)]
_Phrases = Annotated[list[_Phrase], Field(max_length=10_000)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class DocumentIn(_Request):
    text: str | None = Field(description="null is an empty text.")
    title: str | None = None
    id: str | int | None = None
    language: str | None = Field(None, description="A code from /languages.", examples=["en"])


class Options(_Request):
    method: str | None = Field(None, description="From /methods; by default the first that fits.")
    style: str | None = Field(None, description=f"One of {', '.join(STYLES)}; see /methods.")
    top_k: _Count | None = Field(10, description="null gives every phrase.")
    min_score: float | None = None
    min_words: _Count | None = None
    max_words: _Count | None = None
    diversity: float = Field(0, ge=0, le=1)
    merge_acronyms: bool = False
    seeds: Annotated[list[_Phrase], Field(max_length=100)] | None = None
    candidates: _Phrases | None = None
    stop_phrases: _Phrases | None = None
    stop_alone: _Phrases | None = None


class OneRequest(DocumentIn, Options):
    pass


class BatchRequest(Options):
    documents: list[str | DocumentIn | None]
    language: str | None = Field(None, description="Of documents that name none.")


class KeyphraseOut(BaseModel):
    text: str
    score: float
    spans: list[tuple[int, int]] = Field(description="Offsets into the text, in code points.")
    title_spans: list[tuple[int, int]]


class ResultOut(BaseModel):
    id: str | int | None
    keyphrases: list[KeyphraseOut]
    method: str | None = Field(None, description="The one that was used.")
    language: str | None = Field(None, description="The one that the text was read in.")
    warnings: list[str] = []
    error: str | None = Field(None, description="Why this document of a batch failed.")


class BatchOut(BaseModel):
    results: list[ResultOut]


class MethodOut(BaseModel):
    name: str
    summary: str
    styles: list[str]
    languages: list[str]


class LanguagesOut(BaseModel):
    default: str | None = Field(description="Of documents that name none; null to detect it.")
    names: dict[str, str] = Field(description="By their codes.")


class HealthOut(BaseModel):
    status: str


class Refusal(BaseModel):
    detail: str
