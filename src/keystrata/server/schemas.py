"""The bodies of requests and answers."""

from math import isfinite
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from keystrata.rankers.strata import STYLES
from keystrata.selection.options import OPTIONS, Option

_Count = Annotated[int, Field(ge=1)]
_Phrase = Annotated[str, Field(max_length=200)]
_MOST_PHRASES = 10_000
_MOST_SEEDS = 100  # each is compared with every candidate


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class DocumentIn(_Request):
    text: str | None = Field(description="null is an empty text.")
    title: str | None = None
    id: str | int | None = None
    language: str | None = Field(None, description="A code from /languages.", examples=["en"])


class _Choices(_Request):
    method: str | None = Field(None, description="From /methods; by default the first that fits.")
    style: str | None = Field(None, description=f"One of {', '.join(STYLES)}; see /methods.")
    top_k: _Count | None = Field(10, description="null gives every phrase.")


def _field(name: str, option: Option) -> tuple[Any, Any]:
    bounds: dict[str, Any] = {
        key: x for key, x in (("ge", option.low), ("le", option.high)) if isfinite(x)
    }
    most = _MOST_SEEDS if name == "seeds" else _MOST_PHRASES
    kinds: dict[str, Any] = {
        "number": Annotated[float, Field(**bounds)],
        "count": _Count,
        "switch": bool,
        "phrases": Annotated[list[_Phrase], Field(max_length=most)],
    }
    kind = kinds[option.kind] | None if option.default is None else kinds[option.kind]
    return kind, Field(option.default, description=option.help)


# A file is the operator's to name, so an option of any other kind is no field.
STEERING = {
    name: _field(name, option)
    for name, option in OPTIONS.items()
    if option.kind in ("number", "count", "switch", "phrases")
}
if TYPE_CHECKING:
    Options = _Choices
else:
    Options = create_model("Options", __base__=_Choices, **STEERING)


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
    key: str = Field(description="Its stems, for grouping across documents.")
    label: str | None = Field(None, description="Its term's, if the service has a vocabulary.")
    id: str | None = Field(None, description="Its term's, if the vocabulary gives one.")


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
