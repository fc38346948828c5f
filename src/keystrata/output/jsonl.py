"""Results as JSON."""

import json
from typing import Any

from keystrata.output.result import Result


def as_record(result: Result, with_text: bool = False) -> dict[str, Any]:
    phrases = [
        {"text": p.text, "score": p.score, "spans": p.spans, "title_spans": p.title_spans}
        for p in result.keyphrases
    ]
    record: dict[str, Any] = {"id": result.document.id, "keyphrases": phrases}
    if result.method:
        record["method"] = result.method
    if result.error:
        record["error"] = result.error
    elif with_text:
        record |= {"title": result.document.title, "text": result.document.text}
    return record


def as_jsonl(result: Result, with_text: bool = False) -> str:
    line = json.dumps(as_record(result, with_text), ensure_ascii=False)
    # Legal in JSON, but many readers would take them for the end of the line.
    for separator in () if line.isascii() else "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"
