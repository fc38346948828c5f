"""Saying in a sentence why a request is refused."""

import json
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from starlette.responses import Response

from keystrata.server import schemas

_MOST_FAULTS = 3
_LONGEST_QUOTE = 40
_UNION_BRANCHES = ("str", "int", "DocumentIn")  # steps of pydantic's paths that are not fields
_FIELDS = sorted({*schemas.OneRequest.model_fields, *schemas.BatchRequest.model_fields})
# By the type of pydantic's error.
_KINDS = {
    "string_type": "a string",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "true or false",
    "list_type": "a list",
    "model_type": "an object",
    "model_attributes_type": "an object",
}
_BOUNDS = {
    "greater_than_equal": "must be at least {ge:g}",
    "less_than_equal": "must be at most {le:g}",
    "string_too_long": "must have at most {max_length:,} characters",
    "too_long": "must have at most {max_length:,} items",
    "string_unicode": "must not hold half of a surrogate pair",
}
_SEND_JSON = 'send one such as {"text": "..."}, with Content-Type: application/json'

_Fault = Mapping[str, Any]


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    """In ASCII, which can carry the lone surrogates that a client may have sent."""
    return Response(json.dumps({"detail": detail}), status, headers, "application/json")


def explain(faults: Sequence[_Fault]) -> str:
    """Pydantic's findings about a body, as a clause for each of the first few places."""
    by_place: dict[str, list[_Fault]] = {}
    for fault in faults[: 10 * _MOST_FAULTS]:
        by_place.setdefault(_place(fault), []).append(fault)
    # An object with a wrong field is also reported for not being a string.
    places = [p for p in by_place if not any(other.startswith(f"{p}.") for other in by_place)]
    return "; ".join(_clause(place, by_place[place]) for place in places[:_MOST_FAULTS])


def _place(fault: _Fault) -> str:
    """As in "documents[2].title"; empty for the body as a whole."""
    *path, last = fault["loc"]
    steps = [step for step in path if step not in _UNION_BRANCHES]
    if fault["type"] == "extra_forbidden" or last not in _UNION_BRANCHES:
        steps.append(last)
    written = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps[1:])
    return written.removeprefix(".")


def _clause(place: str, faults: list[_Fault]) -> str:
    """There are several faults at a place that takes several kinds of value."""
    fault, kind = faults[0], faults[0]["type"]
    if kind == "json_invalid":
        cause = f"{fault['ctx']['error'].removesuffix(' at')} at character {fault['loc'][-1]}"
        return f"the body is not a JSON object ({cause}); {_SEND_JSON}"
    if not place:
        return f"the body is not a JSON object; {_SEND_JSON}"
    if kind == "missing":
        return f"the field {place} is missing"
    if kind == "extra_forbidden":
        return _unknown_field(place)
    if kind in _BOUNDS:
        return f"{place} {_BOUNDS[kind].format(**fault.get('ctx', {}))}"
    if kind in _KINDS:
        wanted = " or ".join(_KINDS[each["type"]] for each in faults if each["type"] in _KINDS)
        return f"{place} must be {wanted}, not {_quoted(fault['input'])}"
    return f"{place} is not valid ({fault['msg']})"


def _unknown_field(place: str) -> str:
    holder, _, name = place.rpartition("].")
    if name in _FIELDS:
        where = "beside documents" if holder else "in a batch's documents, or on /extract"
        where = "on /extract/batch" if name == "documents" else where
        return f"the field {place} belongs {where}"
    hints = [f" (did you mean {close}?)" for close in get_close_matches(name[:99], _FIELDS, 1)]
    return f"there is no field {_shortened(place)}{''.join(hints)}"


def _quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return _shortened(json.dumps(value, ensure_ascii=False))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
