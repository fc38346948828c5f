"""Progress on standard error, for work that turns out to be long."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

Item = TypeVar("Item")


def with_progress(
    items: Iterable[Item],
    label: str,
    shown: bool = True,
    unit: str = "documents",
    size: Callable[[Item], int] | None = None,
) -> Iterable[Item]:
    """``size`` gives the units in an item, where that is a group of them."""
    if not shown:
        return items
    from tqdm import tqdm

    # A log file keeps every update, so it gets few of them.
    live = sys.stderr.isatty()
    bar = tqdm(
        None if size else items,
        desc=label,
        unit=f" {unit}",
        delay=2 if live else 5,
        mininterval=0.2 if live else 10,
        leave=not live,
    )
    return _by_size(items, size, bar) if size else bar


def _by_size(items: Iterable[Item], size: Callable[[Item], int], bar: Any) -> Iterator[Item]:
    with bar:
        for item in items:
            yield item
            bar.update(size(item))
