"""Workers that are processes on this machine."""

import multiprocessing
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from keystrata.batch.workers import Chunk, Value, in_order, run_packed
from keystrata.errors import KeystrataError

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_workers(count: int) -> int:
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def threads_for_each(workers: int) -> int:
    return max(1, usable_cores() // usable_workers(workers))


def share_threads(workers: int) -> None:
    """Call it before the workers start, so that their libraries do not each take every core."""
    for name in _THREAD_VARIABLES:
        os.environ.setdefault(name, str(threads_for_each(workers)))


@contextmanager
def interrupt_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot break into its imports."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(tasks_folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=_follow_parent, args=[tasks_folder], daemon=True).start()


def _follow_parent(tasks_folder: Path) -> None:
    """A killed parent can neither tell its workers to stop, nor tidy up."""
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(tasks_folder, ignore_errors=True)
        os._exit(1)


_read_task = lru_cache(maxsize=1)(Path.read_bytes)


def _work(task_file: Path, chunk: object) -> tuple[Any, list[str]]:
    return run_packed(_read_task(task_file), chunk)


class Pool:
    """A task may be large, so it goes through a file, which each worker reads once."""

    def __init__(self, count: int) -> None:
        self._count = usable_workers(count)

    def __enter__(self) -> Self:
        share_threads(self._count)
        self._others = set(multiprocessing.active_children())
        self._tasks_folder = Path(tempfile.mkdtemp(prefix="keystrata-"))
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(self._count, context, _start_worker, (self._tasks_folder,))
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure:  # nobody wants what the workers are doing
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.kill()
        self._pool.shutdown(cancel_futures=True)
        shutil.rmtree(self._tasks_folder, ignore_errors=True)

    def map(
        self, task: Callable[[Chunk], Value], chunks: Iterable[Chunk | None]
    ) -> Iterator[Value]:
        task_file = self._tasks_folder / uuid.uuid4().hex
        task_file.write_bytes(pickle.dumps(task))

        def submit(chunk: Chunk) -> Future[Any]:
            with interrupt_held():
                return self._pool.submit(_work, task_file, chunk)

        try:
            yield from in_order(submit, chunks, self._count)
        except BrokenProcessPool:
            raise KeystrataError(
                "a worker process died, perhaps for want of memory; "
                "run again with fewer --workers, and --resume to keep a JSONL --output"
            ) from None
