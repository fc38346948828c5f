"""What runs a task over chunks of work, wherever that is, and gives the results in order."""

import pickle
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import cache, lru_cache
from typing import Any, Protocol, TypeVar

Chunk = TypeVar("Chunk")
Value = TypeVar("Value")

_CHUNKS_AHEAD = 4  # for each worker
_loading = threading.Lock()  # or each thread of a worker would load the model
_this_thread = threading.local()


class Workers(Protocol):
    def map(
        self, task: Callable[[Chunk], Value], chunks: Iterable[Chunk | None]
    ) -> Iterator[Value]:
        """``task(chunk)`` for each chunk, lazily and in order. Both must be picklable.

        None in place of a chunk says that the next may be long in coming: the results so far are
        given before it is asked for.
        """


class ThisProcess:
    def map(
        self, task: Callable[[Chunk], Value], chunks: Iterable[Chunk | None]
    ) -> Iterator[Value]:
        return (task(chunk) for chunk in chunks if chunk is not None)


def local_workers(count: int) -> AbstractContextManager[Workers]:
    if count == 1:
        return nullcontext(ThisProcess())
    from keystrata.batch.pool import Pool

    return Pool(count)


def in_order(
    submit: Callable[[Chunk], Any], chunks: Iterable[Chunk | None], workers: int
) -> Iterator[Any]:
    """``submit`` gives a future of ``run_packed``. Reads little ahead, so memory stays flat."""
    waiting: deque[Any] = deque()
    for chunk in chunks:
        if chunk is not None:
            waiting.append(submit(chunk))
        most_waiting = 0 if chunk is None else _CHUNKS_AHEAD * workers
        while waiting and (len(waiting) > most_waiting or waiting[0].done()):
            yield result_of(waiting.popleft())
    while waiting:
        yield result_of(waiting.popleft())


def result_of(future: Any) -> Any:
    """Its warnings are given again here, in the process that owns the terminal."""
    value, cautions = future.result()
    for caution in cautions:
        warnings.warn(caution, stacklevel=1)
    return value


def run_packed(packed_task: bytes, chunk: object) -> tuple[Any, list[str]]:
    """In a worker: what a pickled task gives for a chunk, and its warnings."""
    _catch_warnings_by_thread()
    _this_thread.cautions = cautions = list[str]()
    try:
        with _loading:
            task = _unpack(packed_task)
        return task(chunk), list(dict.fromkeys(cautions))
    finally:
        del _this_thread.cautions


@lru_cache(maxsize=2)
def _unpack(packed_task: bytes) -> Callable[[Any], Any]:
    """Loads the task's models, once in each process."""
    task: Callable[[Any], Any] = pickle.loads(packed_task)
    return task


@cache
def _catch_warnings_by_thread() -> None:
    """A cluster's worker may run tasks in several threads, where ``catch_warnings`` is unsafe."""
    show = warnings.showwarning

    def catch(message: Warning | str, *place: Any, **more: Any) -> None:
        if hasattr(_this_thread, "cautions"):
            _this_thread.cautions.append(str(message))
        else:
            show(message, *place, **more)

    warnings.showwarning = catch
    # A worker outlives a run, and the next run needs the same warning.
    warnings.filterwarnings("always", category=UserWarning, module="keystrata", append=True)
