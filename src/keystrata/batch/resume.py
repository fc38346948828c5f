"""The record of a run that lets `--resume` finish its JSONL output."""

import hashlib
import json
import warnings
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from keystrata.errors import KeystrataError, OptionError

FORMAT_VERSION = 2
# A record of version 1 names no network, and was made when strata-1 was the default.
_STRATA_1 = "6a739ad06b18ca57d3cdcb81b02536c94d5f09805862d01c56a31ba4e5023f72"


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
    # The checksum of strata's network: the default one, unless the options name a model.
    network: str | None
    # The same for each shipped folder that has one, as for other languages or for statements.
    shipped: Mapping[str, str]

    @property
    def is_of_first_release(self) -> bool:
        return not self.shipped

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
            if stored["format_version"] == 1:
                stored |= {"network": _STRATA_1, "shipped": {}}
            options, inputs = dict(stored["options"]), list(stored["inputs"])
            return cls(options, inputs, stored["network"], dict(stored["shipped"]))
        except (ValueError, KeyError, TypeError) as error:
            raise KeystrataError(f"{path} is damaged ({error!r}); start the run anew") from None

    def check_follows(self, earlier: "RunRecord", output: Path) -> None:
        """Refuses other options, and warns if the default model has changed between the runs."""
        ours = json.loads(json.dumps(self.options))
        begun_by_default = self.network is not None and "model" not in earlier.options
        if begun_by_default and self.network == earlier.network:
            ours.pop("model", None)  # which names what was the default then
        for name in sorted({*ours, *earlier.options}):
            if ours.get(name, ...) != earlier.options.get(name, ...):
                raise OptionError(
                    f"--{name.replace('_', '-')} has changed since {output} was begun; "
                    "give the same options, or another --output"
                )
        is_by_default = begun_by_default and "model" not in self.options
        is_same = (
            self.network == earlier.network and earlier.shipped.items() <= self.shipped.items()
        )
        if is_by_default and not is_same:
            was_first = earlier.network == _STRATA_1 and "language" not in earlier.options
            keep = ", or resume with --model strata-1" if was_first else ""
            warnings.warn(
                f"the default model has changed since {output} was begun, so the rest of it "
                f"comes from the new one; for one model throughout, start anew{keep}",
                stacklevel=1,
            )

    def check_inputs(self, earlier: "RunRecord", output: Path) -> None:
        for ours, theirs in zip_longest(self.inputs, earlier.inputs):
            if ours != theirs:
                raise changed_input((ours or theirs)[0], output)


def changed_input(path: str, output: Path) -> OptionError:
    return OptionError(
        f"the input {path} has changed since {output} was begun; restore it, or start anew"
    )
