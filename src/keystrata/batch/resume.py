"""The record of a run that lets `--resume` finish its JSONL output."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from keystrata.errors import KeystrataError, OptionError

FORMAT_VERSION = 1


def file_digest(path: str | Path) -> str | None:
    """None for a file that cannot be read, which the run reports in its place."""
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def record_path(output: Path) -> Path:
    return output.with_name(f".{output.name}.keystrata.json")


@dataclass(frozen=True)
class RunRecord:
    """Only options that were given are kept, so options of later releases change nothing."""

    options: Mapping[str, Any]
    inputs: list[list[Any]]  # each path in order, with what identifies its content

    def write(self, path: Path) -> None:
        partial = path.with_name(f"{path.name}.partial")
        partial.write_text(json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}))
        partial.replace(path)

    @classmethod
    def read(cls, path: Path) -> "RunRecord":
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise KeystrataError(f"{path} is from a newer release; upgrade keystrata")
            return cls(dict(stored["options"]), list(stored["inputs"]))
        except (ValueError, KeyError, TypeError) as error:
            raise KeystrataError(f"{path} is damaged ({error!r}); start the run anew") from None

    def check_options(self, earlier: "RunRecord", output: Path) -> None:
        ours = json.loads(json.dumps(self.options))
        for name in sorted({*ours, *earlier.options}):
            if ours.get(name, ...) != earlier.options.get(name, ...):
                raise OptionError(
                    f"--{name.replace('_', '-')} has changed since {output} was begun; "
                    "give the same options, or another --output"
                )


def changed_input(path: str, output: Path) -> OptionError:
    return OptionError(
        f"the input {path} has changed since {output} was begun; restore it, or start anew"
    )


def finished_work(output: Path, run: RunRecord) -> tuple[int, int]:
    """How many documents the output holds, and how many of them failed. Cuts off a broken end."""
    if not output.exists() or not output.stat().st_size:
        return 0, 0
    if not record_path(output).exists():
        raise OptionError(
            f"cannot resume {output}: the record of its run, {record_path(output).name}, "
            "is not beside it; leave out --resume to start anew"
        )
    earlier = RunRecord.read(record_path(output))
    run.check_options(earlier, output)
    for ours, theirs in zip([*run.inputs, None], [*earlier.inputs, None], strict=False):
        if ours != theirs:
            raise changed_input((ours or theirs or [""])[0], output)

    done = failed = whole = 0
    with output.open("r+b") as file:
        for line in file:
            try:
                record = json.loads(line)
            except ValueError:
                break
            if not line.endswith(b"\n") or not isinstance(record, dict):
                break
            done, failed, whole = done + 1, failed + ("error" in record), whole + len(line)
        file.truncate(whole)
    return done, failed
