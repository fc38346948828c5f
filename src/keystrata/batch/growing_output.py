"""A JSONL output that is written as results come, so that a stopped run can be finished."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from keystrata.batch.resume import RunRecord, record_path
from keystrata.errors import KeystrataError, OptionError
from keystrata.output.jsonl import has_failed


class GrowingOutput:
    """What the file held stays until the first line is written."""

    def __init__(self, path: Path, file: BinaryIO, run: RunRecord | None) -> None:
        self._path, self._file, self._run = path, file, run
        self.done = self.failed = 0  # documents, in an earlier run
        self.begun_by_first_release = False
        self._kept_bytes = 0

    def resume(self) -> None:
        """Keep the whole lines of an earlier run with the same inputs and options."""
        assert self._run is not None
        if not self._path.stat().st_size:
            return
        record = record_path(self._path)
        if not record.exists():
            raise OptionError(
                f"cannot resume {self._path}: the record of its run, {record.name}, "
                "is not beside it; leave out --resume to start anew"
            )
        earlier = RunRecord.read(record)
        self._run.check_follows(earlier, self._path)
        self._run.check_inputs(earlier, self._path)
        self.begun_by_first_release = earlier.is_of_first_release
        self._file.seek(0)
        for line in self._file:
            try:
                result = json.loads(line)
            except ValueError:
                break
            if not line.endswith(b"\n") or not isinstance(result, dict):
                break
            self.done += 1
            self.failed += has_failed(result)
            self._kept_bytes += len(line)

    def write(self, groups: Iterable[Iterable[str]]) -> None:
        """Each group of lines is flushed as it comes."""
        remaining = iter(groups)
        lines = next(remaining, None)
        self._begin()
        while lines is not None:
            self._file.write("".join(lines).encode(errors="backslashreplace"))
            self._file.flush()
            lines = next(remaining, None)

    def _begin(self) -> None:
        # The file is cut first, so that no record ever vouches for another run's lines.
        if self._path.stat().st_size != self._kept_bytes:
            self._file.truncate(self._kept_bytes)
        if self.done:
            return
        with suppress(PermissionError, FileNotFoundError):  # a file may be writable, its folder not
            if self._run is None:
                record_path(self._path).unlink()
            else:
                self._run.write(record_path(self._path))


@contextmanager
def growing_output(path: Path, run: RunRecord | None) -> Iterator[GrowingOutput]:
    """``run`` is None if the input cannot be read again. The system frees the lock after a kill."""
    from filelock import lock_descriptor

    with path.open("a+b") as file:
        try:
            is_ours = lock_descriptor(file.fileno(), blocking=False)
        except OSError:  # some network file systems have no locks
            is_ours = True
        if not is_ours:
            raise KeystrataError(
                f"another run is writing {path}; wait for it to end, or give another --output"
            )
        yield GrowingOutput(path, file, run)
