"""`extract` on a cluster whose machines share a file system: a JSONL shard for each input file."""

import hashlib
import json
import os
import uuid
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from keystrata.batch.cluster import cluster_workers
from keystrata.batch.job import Job
from keystrata.batch.resume import RunRecord, changed_input
from keystrata.batch.workers import ThisProcess
from keystrata.errors import KeystrataError, OptionError
from keystrata.output.jsonl import has_failed

_RECORD = ".keystrata.json"
_PARTIAL = ".partial"


class Shard(NamedTuple):
    source: str
    failed: int  # documents
    skipped: bool  # finished by an earlier run


def shard_name(source: str) -> str:
    """Sorts as the inputs do, and differs for like names in different folders."""
    digest = hashlib.sha256(os.fsencode(source)).hexdigest()[:8]
    return f"{Path(source).name.partition('.')[0]}-{digest}.jsonl"


def _write_shard(job: Job, folder: Path, source: str) -> Shard:
    shard = folder / shard_name(source)
    if shard.exists():
        with shard.open("rb") as lines:
            failed = sum(has_failed(json.loads(line)) for line in lines if b'error"' in line)
        return Shard(source, failed, skipped=True)
    if not Path(source).is_file() or not folder.is_dir():
        raise KeystrataError(
            f"a worker cannot see {source} or {folder}; mount both at one path everywhere"
        )
    growing, failed = folder / f".{shard.name}.{uuid.uuid4().hex}{_PARTIAL}", 0
    cautions: dict[str, None] = {}
    try:
        with growing.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            for outcome in chain.from_iterable(job.run([source], ThisProcess())):
                file.write(outcome.rendered)
                failed += outcome.error is not None
                cautions.update(dict.fromkeys(outcome.warnings))
            file.flush()
            os.fsync(file.fileno())
        growing.replace(shard)
    finally:
        growing.unlink(missing_ok=True)
    for caution in cautions:
        warnings.warn(caution, stacklevel=1)
    return Shard(source, failed, skipped=False)


def _earlier_inputs(
    folder: Path, earlier: RunRecord, signatures: Mapping[str, Any]
) -> dict[str, Any]:
    """Those whose shards stay. A renamed input loses its old one, or it would have two."""
    finished = {p: sign for p, sign in earlier.inputs if (folder / shard_name(p)).exists()}
    for path, signature in finished.items():
        if signatures.get(path, signature) != signature:
            raise changed_input(path, folder)
    newcomers = [signature for path, signature in signatures.items() if path not in finished]
    orphans = []
    for path in [path for path in finished if not Path(path).exists()]:
        if finished[path] in newcomers:
            newcomers.remove(finished.pop(path))
            (folder / shard_name(path)).unlink()
        else:
            orphans.append(path)
    if orphans:
        warnings.warn(
            f"{len(orphans)} shards in {folder} are of inputs that are gone, such as "
            f"{shard_name(orphans[0])} of {orphans[0]}; they are kept, so delete any whose "
            "documents are now in another input",
            stacklevel=1,
        )
    return finished


def _claim(folder: Path, sources: Sequence[str], run: RunRecord) -> None:
    """Inputs are known by size and time: hashing them all would keep the cluster waiting."""
    signatures = {path: [(s := Path(path).stat()).st_size, s.st_mtime_ns] for path in sources}
    if (folder / _RECORD).exists():
        earlier = RunRecord.read(folder / _RECORD)
        run.check_follows(earlier, folder)
        run, signatures = earlier, _earlier_inputs(folder, earlier, signatures) | signatures
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise OptionError(f"{folder} holds something else; give --output a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    replace(run, inputs=list(map(list, signatures.items()))).write(folder / _RECORD)


def write_shards(
    job: Job, inputs: Sequence[str], folder: Path, scheduler: str, run: RunRecord
) -> Iterator[Shard]:
    """Gives the shards as they finish."""
    folder, sources = folder.resolve(), list(dict.fromkeys(str(Path(p).resolve()) for p in inputs))
    with cluster_workers(scheduler) as cluster:
        _claim(folder, sources, run)
        yield from cluster.as_finished(partial(_write_shard, job, folder), sources)
    for leftover in folder.glob(f".*{_PARTIAL}"):  # of workers that were killed
        leftover.unlink(missing_ok=True)
