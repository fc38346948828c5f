"""Workers on a Dask cluster."""

import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from keystrata.batch.workers import Chunk, Value, in_order, result_of, run_packed
from keystrata.errors import KeystrataError, first_line, require_extra

_CONNECT_SECONDS = 15
_LEAST_WORKERS = 4  # to read ahead for, since a cluster may grow


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def _submitter(self, task: Callable[[Chunk], Any]) -> Callable[[Chunk], Any]:
        # The result of a task of its own, which Dask sends once to each worker, and can make again.
        packed = self._client.submit(bytes, pickle.dumps(task), pure=False)
        # Dask would look into a chunk's lists and tuples for tasks, so chunks go pickled too.
        return lambda chunk: self._client.submit(_work, packed, pickle.dumps(chunk), pure=False)

    def map(
        self, task: Callable[[Chunk], Value], chunks: Iterable[Chunk | None]
    ) -> Iterator[Value]:
        workers = max(_LEAST_WORKERS, sum(self._client.nthreads().values()))
        return in_order(self._submitter(task), chunks, workers)

    def as_finished(
        self, task: Callable[[Chunk], Value], chunks: Iterable[Chunk]
    ) -> Iterator[Value]:
        """For small chunks of long work: all are sent at once, and results come in any order."""
        from distributed import as_completed

        futures = list(map(self._submitter(task), chunks))
        return map(result_of, as_completed(futures, loop=self._client.loop))


def _work(packed_task: bytes, packed_chunk: bytes) -> tuple[Any, list[str]]:
    return run_packed(packed_task, pickle.loads(packed_chunk))


@contextmanager
def cluster_workers(scheduler: str) -> Iterator[Cluster]:
    require_extra("dask", "--scheduler", "distributed")
    from distributed import Client, KilledWorker
    from distributed.client import FutureCancelledError

    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KeystrataError(
            f"cannot reach the scheduler at {scheduler} ({first_line(error)}); check the address"
        ) from None
    with client:
        if not client.nthreads():
            warnings.warn("the cluster has no workers yet; waiting for one", stacklevel=1)
        try:
            yield Cluster(client)
        except (KilledWorker, FutureCancelledError) as error:
            raise KeystrataError(
                f"the cluster gave up ({first_line(error)}); run again to finish"
            ) from None
