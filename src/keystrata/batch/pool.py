"""A job on several processes, with results in input order."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import lru_cache

from keystrata.batch.job import Job, Outcome
from keystrata.errors import KeystrataError
from keystrata.io.documents import Item, Unopened

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_CHUNK_SECONDS = 0.1  # long enough to hide the cost of sending, short enough to lose little
_CHUNK_CHARACTERS = 500_000
_MOST_IN_CHUNK = 256
_CHUNKS_AHEAD = 4  # for each worker

_Done = tuple[list[Outcome], list[str], float]
_packed_job = b""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@lru_cache(maxsize=2)
def unpack(packed_job: bytes) -> Job:
    """Loads the job's models, once in each process."""
    job: Job = pickle.loads(packed_job)
    return job


@contextmanager
def _interrupt_held() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot break into its imports."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(packed_job: bytes) -> None:
    global _packed_job
    _packed_job = packed_job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent deals with Ctrl-C
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A killed parent cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(chunk: list[Item | Unopened]) -> _Done:
    job = unpack(_packed_job)
    start = time.perf_counter()
    return *job.run_all(chunk), time.perf_counter() - start


def _take(entries: Iterator[Item | Unopened], count: int) -> list[Item | Unopened]:
    chunk, characters = [], 0
    for entry in entries:
        chunk.append(entry)
        characters += len(entry.document.text) if isinstance(entry, Item) else 0
        if len(chunk) >= count or characters >= _CHUNK_CHARACTERS:
            break
    return chunk


def run_in_pool(
    job: Job, entries: Iterable[Item | Unopened], workers: int
) -> Generator[Outcome, None, None]:
    """Reads only a little ahead, so that memory stays flat."""
    for name in _THREAD_VARIABLES:
        os.environ.setdefault(name, str(max(1, usable_cores() // workers)))
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (pickle.dumps(job),))
    waiting: deque[Future[_Done]] = deque()
    remaining, size = iter(entries), 1
    try:
        while True:
            while len(waiting) < _CHUNKS_AHEAD * workers and (chunk := _take(remaining, size)):
                with _interrupt_held():
                    waiting.append(pool.submit(_work, chunk))
            if not waiting:
                return
            outcomes, cautions, seconds = waiting.popleft().result()
            fitting = int(len(outcomes) * _CHUNK_SECONDS / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MOST_IN_CHUNK))
            for caution in cautions:
                warnings.warn(caution, stacklevel=1)
            yield from outcomes
    except BrokenProcessPool:
        raise KeystrataError(
            "a worker process died, perhaps for want of memory; "
            "run again with fewer --workers, and --resume to keep a JSONL --output"
        ) from None
    finally:
        if waiting:  # stopped early: nobody wants what the workers are doing
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
        pool.shutdown(cancel_futures=True)
