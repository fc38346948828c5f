"""A job on a Dask cluster whose machines share a file system: one shard for each input file."""

import hashlib
import json
import os
import pickle
import threading
import uuid
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from keystrata.batch.job import Job
from keystrata.batch.pool import unpack
from keystrata.batch.resume import RunRecord, changed_input
from keystrata.errors import KeystrataError, OptionError, first_line, require_extra
from keystrata.io.documents import read_items

_RECORD = ".keystrata.json"
_PARTIAL = ".partial"
_CONNECT_SECONDS = 15
_loading = threading.Lock()  # or each thread of a worker would load the model


class Shard(NamedTuple):
    source: str
    failed: int  # documents
    skipped: bool  # finished by an earlier run


def shard_name(source: str) -> str:
    """Sorts as the inputs do, and differs for like names in different folders."""
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:8]
    return f"{Path(source).name.partition('.')[0]}-{digest}.jsonl"


def _write_shard(packed_job: bytes, source: str, shard: Path) -> Shard:
    if shard.exists():
        with shard.open("rb") as lines:
            failed = sum("error" in json.loads(line) for line in lines if b'"error"' in line)
        return Shard(source, failed, skipped=True)
    if not Path(source).is_file() or not shard.parent.is_dir():
        raise KeystrataError(
            f"a worker cannot see {source} or {shard.parent}; mount both at one path everywhere"
        )
    with _loading:
        job = unpack(packed_job)
    partial, failed = shard.with_name(f".{shard.name}.{uuid.uuid4().hex}{_PARTIAL}"), 0
    try:
        with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            for outcome in map(job, read_items(source, job.reading)):
                file.write(outcome.rendered)
                failed += outcome.error is not None
            file.flush()
            os.fsync(file.fileno())
        partial.replace(shard)
    finally:
        partial.unlink(missing_ok=True)
    return Shard(source, failed, skipped=False)


def _claim(folder: Path, sources: Sequence[str], options: Mapping[str, Any]) -> None:
    """Inputs are known by size and time: hashing them all would keep the cluster waiting."""
    known = {path: [(s := Path(path).stat()).st_size, s.st_mtime_ns] for path in sources}
    if (folder / _RECORD).exists():
        earlier = RunRecord.read(folder / _RECORD)
        RunRecord(options, []).check_options(earlier, folder)
        for path, signature in earlier.inputs:
            changed = known.setdefault(path, signature) != signature
            if changed and (folder / shard_name(path)).exists():
                raise changed_input(path, folder)
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise OptionError(f"{folder} holds something else; give --output a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    RunRecord(options, list(map(list, known.items()))).write(folder / _RECORD)


def run_on_cluster(
    job: Job, inputs: Sequence[str], folder: Path, scheduler: str, options: Mapping[str, Any]
) -> Iterator[Shard]:
    """Gives the shards as they finish."""
    require_extra("dask", "--scheduler", "distributed")
    from distributed import Client, KilledWorker, as_completed
    from distributed.client import FutureCancelledError

    folder, sources = folder.resolve(), list(dict.fromkeys(str(Path(p).resolve()) for p in inputs))
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise KeystrataError(
            f"cannot reach the scheduler at {scheduler} ({first_line(error)}); check the address"
        ) from None
    with client:
        _claim(folder, sources, options)
        if not client.nthreads():
            warnings.warn("the cluster has no workers yet; waiting for one", stacklevel=1)
        packed = pickle.dumps(job)
        futures = [
            client.submit(_write_shard, packed, source, folder / shard_name(source), pure=False)
            for source in sources
        ]
        try:
            for future in as_completed(futures, loop=client.loop):
                yield future.result()
        except (KilledWorker, FutureCancelledError) as error:
            raise KeystrataError(
                f"the cluster gave up ({first_line(error)}); run again to finish the other shards"
            ) from None
    for leftover in folder.glob(f".*{_PARTIAL}"):  # of workers that were killed
        leftover.unlink(missing_ok=True)
