"""Progress on standard error, for work that turns out to be long."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(
    items: Iterable[Item], label: str, shown: bool = True, unit: str = "documents"
) -> Iterable[Item]:
    if not shown:
        return items
    from tqdm import tqdm

    # A log file keeps every update, so it gets few of them.
    live = sys.stderr.isatty()
    return tqdm(
        items,
        desc=label,
        unit=f" {unit}",
        delay=2 if live else 5,
        mininterval=0.2 if live else 10,
        leave=not live,
    )
