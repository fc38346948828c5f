"""Values in a form that a format without their type can hold."""

import base64
import datetime
import json
import math
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from keystrata.io.columns import as_cell
from keystrata.types import is_missing

Row = Mapping[str, Any]


def each_leaf(change: Callable[[Any], Any], value: Any) -> Any:
    """The value with everything in its lists and mappings changed."""
    if isinstance(value, Mapping):
        return {change(key): each_leaf(change, item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [each_leaf(change, item) for item in value]
    return change(value)


def encodable(text: str) -> str:
    """JSON input can hold half of a surrogate pair, which UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def exact_float(number: int | Decimal) -> float | None:
    """None if a float would change its digits."""
    near = float(Decimal(number))
    return near if math.isfinite(near) and Decimal(repr(near)) == number else None


def json_leaf(value: Any) -> Any:
    if is_missing(value):
        return None
    if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, Decimal) and (number := exact_float(value)) is not None:
        return number
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Mapping | list | tuple):
        return json.dumps(each_leaf(json_leaf, value), ensure_ascii=False)
    return str(json_leaf(value)) if isinstance(value, bytes) else as_cell(value)
