"""The bodies of requests and answers."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

_Count = Annotated[int, Field(ge=1)]
_Phrase = Annotated[str, Field(max_length=200)]
_Phrases = Annotated[list[_Phrase], Field(max_length=10_000)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class DocumentIn(_Request):
    text: str
    title: str | None = None
    id: str | int | None = None
    language: str | None = Field(None, description='A code such as "fr".', examples=["en"])


class Options(_Request):
    method: str | None = Field(None, description="A name from /methods; the first if left out.")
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
    documents: list[str | DocumentIn]
    language: str | None = Field(None, description="Of documents that name none.")


class KeyphraseOut(BaseModel):
    text: str
    score: float
    spans: list[tuple[int, int]] = Field(description="Offsets into the text, in code points.")
    title_spans: list[tuple[int, int]]


class ResultOut(BaseModel):
    id: str | int | None
    keyphrases: list[KeyphraseOut]
    method: str | None = Field(None, description="Where it was chosen for the language.")
    error: str | None = Field(None, description="Why this document of a batch failed.")


class BatchOut(BaseModel):
    results: list[ResultOut]


class MethodOut(BaseModel):
    name: str
    summary: str


class HealthOut(BaseModel):
    status: str


class Refusal(BaseModel):
    detail: str
