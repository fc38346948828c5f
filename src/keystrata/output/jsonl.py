"""Results as JSON objects."""

from collections.abc import Mapping
from typing import Any

from keystrata.output.own_columns import PREFIX, free_names, own_columns
from keystrata.output.result import Result
from keystrata.output.tables.json_files import as_line
from keystrata.types import Keyphrase


def _as_object(phrase: Keyphrase) -> dict[str, Any]:
    return {
        "text": phrase.text,
        "score": phrase.score,
        "spans": phrase.spans,
        "title_spans": phrase.title_spans,
        "key": phrase.key,
        **({} if phrase.label is None else {"label": phrase.label, "id": phrase.id}),
    }


def result_fields(result: Result, with_text: bool = False) -> dict[str, Any]:
    """All but the identifier. A field that has nothing to say is left out."""
    fields: dict[str, Any] = {"keyphrases": list(map(_as_object, result.keyphrases))}
    for name in ("method", "language", "warnings", "error"):
        if value := getattr(result, name):
            fields[name] = value
    if with_text and not result.error:
        fields |= {"title": result.document.title, "text": result.document.text}
    return fields


def as_record(
    result: Result, with_text: bool = False, keep_columns: bool = False
) -> dict[str, Any]:
    own, fields = own_columns(result, keep_columns), result_fields(result, with_text)
    if not keep_columns:
        return {**own, **fields}
    names = free_names([*fields, "error"], own)
    if names["error"] != "error":  # or the user's own would be taken for ours
        fields.setdefault("error", None)
    return {**own, **{names[name]: value for name, value in fields.items()}}


def as_jsonl(result: Result, with_text: bool = False, keep_columns: bool = False) -> str:
    return as_line(as_record(result, with_text, keep_columns))


def has_failed(record: Mapping[str, Any]) -> bool:
    """Whether a line that was written earlier is of a document that failed."""
    name = "error"
    while PREFIX + name in record:
        name = PREFIX + name
    return bool(record.get(name))
