"""The errors that users can act on."""

from collections.abc import Collection
from importlib.util import find_spec
from math import inf
from numbers import Integral, Real


class KeystrataError(Exception):
    """A failure whose message gives the cause and the fix."""


class OptionError(KeystrataError, ValueError):
    """A wrong call: an unknown name, or a value out of range."""


class LimitError(KeystrataError):
    """Input past a stated limit."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise KeystrataError(
                f"{purpose} needs {module}, which is not installed; run "
                f"pip install 'keystrata[{extra}]' (in a clone: pip install '.[{extra}]')"
            )


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"unknown {name} {value!r}; choose from {', '.join(choices)}")


def check_range(name: str, value: object, low: float, high: float = inf) -> None:
    if not isinstance(value, Real) or not low <= float(value) <= high or value == inf:
        bounds = f"of at least {low:g}" if high == inf else f"from {low:g} to {high:g}"
        raise OptionError(f"{name} must be a number {bounds}, not {value!r}")


def check_whole(name: str, value: object, low: int = 1, high: float = inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        bounds = f"of at least {low}" if high == inf else f"from {low} to {high}"
        raise OptionError(f"{name} must be a whole number {bounds}, not {value!r}")


def check_count(name: str, value: object) -> None:
    """Accept a positive whole number, or None for no limit."""
    if value is not None:
        check_whole(name, value)


def first_line(error: BaseException) -> str:
    """Another library's message, short enough to quote in ours."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
