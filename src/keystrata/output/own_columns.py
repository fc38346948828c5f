"""The user's own columns, which `--keep-columns` puts before ours."""

from collections.abc import Iterable, Mapping
from typing import Any

from keystrata.output.result import Result

PREFIX = "keystrata_"


def own_columns(result: Result, keep_columns: bool) -> Mapping[str, Any]:
    return result.record if keep_columns and result.record else {"id": result.document.id}


def free_names(ours: Iterable[str], theirs: Iterable[str]) -> dict[str, str]:
    """What each of our columns is called: its name, with a prefix if the user's table has that."""
    taken = {name.casefold() for name in theirs}
    free = {}
    for name in ours:
        free[name] = name
        while free[name] in taken:
            free[name] = PREFIX + free[name]
    return free
