"""An unfinished training run, in one safetensors file.

From version 2 it carries the defaults that its run began with and the model that it goes on from,
so that a later release can finish it whatever that release ships. It also has the results of the
folds that are done.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from keystrata.errors import KeystrataError, OptionError
from keystrata.model_folder import MANIFEST, ModelFolder
from keystrata.rankers.strata import Strata
from keystrata.version1.tagger import FIRST_FOLDER

FORMAT_VERSION = 2
_BASE = "base"  # the section that holds the files of the starting model


@dataclass
class Progress:
    scores: list[float] = field(default_factory=list)  # before training, and after each epoch
    step: int = 0  # within the next epoch
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    @property
    def best_epoch(self) -> int:
        return max(range(len(self.scores)), key=lambda epoch: (self.scores[epoch], epoch))


def trained_weights(parts: nn.Module) -> dict[str, Tensor]:
    return {
        name: weight.detach().to("cpu", copy=True).contiguous()
        for name, weight in parts.named_parameters()
        if weight.requires_grad
    }


def training_state(parts: nn.Module, optimiser: torch.optim.Optimizer) -> dict[str, Tensor]:
    tensors = {f"weights/{name}": weight for name, weight in trained_weights(parts).items()}
    for index, moments in optimiser.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value.cpu().contiguous() for name, value in moments.items()}
    return tensors


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Any, dict[str, Any]]]:
    """The file, and the record of its run."""
    try:
        with safe_open(path, "pt") as file:
            run = json.loads(file.metadata()["keystrata"])
            if run["format_version"] > FORMAT_VERSION:
                raise KeystrataError(f"{path} is from a newer release; upgrade keystrata")
            yield file, run
    except (SafetensorError, json.JSONDecodeError, KeyError, TypeError) as error:
        raise KeystrataError(f"{path} is damaged ({error}); delete it") from error


def starting_model(path: Path, ranker: Strata, scratch: Path) -> Strata:
    """What an adaptation goes on from: the model in its checkpoint, unpacked into ``scratch``.

    A checkpoint of version 1 carries none: unless its user named a model, that was `strata-1`.
    """
    if not path.exists():
        return ranker
    with _opened(path) as (file, run):
        if run["format_version"] == 1:
            return replace(ranker, model=ranker.model or FIRST_FOLDER)
        names = [key.partition("/")[2] for key in list(file.keys()) if key.startswith(f"{_BASE}/")]
        for name in names:
            if not (target := scratch / name).resolve().is_relative_to(scratch.resolve()):
                raise KeyError(name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(file.get_tensor(f"{_BASE}/{name}").numpy().tobytes())
        return replace(ranker, model=scratch) if names else ranker


def packed(folder: ModelFolder) -> dict[str, Tensor]:
    files = {MANIFEST: folder.path / MANIFEST} | {n: folder.file(n) for n in folder.checksums}
    return {
        name: torch.frombuffer(bytearray(path.read_bytes()), dtype=torch.uint8)
        for name, path in files.items()
    }


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    fingerprint: str  # of the data and the options
    defaults: Mapping[str, Any] = field(default_factory=dict)  # version 1 has none
    folds: Sequence[Any] = ()
    base: Mapping[str, Tensor] = field(default_factory=dict)  # see `packed`

    @classmethod
    def left_at(cls, path: Path) -> "Checkpoint | None":
        if not path.exists():
            return None
        with _opened(path) as (_, run):
            return cls(path, run["fingerprint"], run.get("defaults", {}), run.get("folds", ()))

    def write(self, progress: Progress, state: Mapping[str, Tensor] | None = None) -> None:
        tensors = dict(state or {})
        tensors |= {f"best/{name}": weight for name, weight in progress.best_weights.items()}
        tensors |= {f"{_BASE}/{name}": content for name, content in self.base.items()}
        run = {
            "format_version": FORMAT_VERSION,
            "fingerprint": self.fingerprint,
            "defaults": self.defaults,
            "folds": self.folds,
            "scores": progress.scores,
            "step": progress.step,
        }
        partial = self.path.with_name(f"{self.path.name}.partial")
        try:
            save_file(tensors, partial, {"keystrata": json.dumps(run)})
            partial.replace(self.path)
        except SafetensorError as error:
            raise KeystrataError(f"cannot write {self.path} ({error}); free some space") from error
        finally:
            partial.unlink(missing_ok=True)

    def progress(self) -> Progress:
        """How far the run had come. Refuses the checkpoint of any other run."""
        if not self.path.exists():
            return Progress()
        with _opened(self.path) as (_, run):
            if run["fingerprint"] != self.fingerprint:
                raise OptionError(
                    f"{self.path} is from a run with other data or options; "
                    "repeat that run to finish it, or delete the file to start anew"
                )
            return Progress(run["scores"], run["step"])

    def restore(self, parts: nn.Module, optimiser: torch.optim.Optimizer) -> Progress:
        progress = self.progress()
        if not progress.scores:
            return progress
        sections: dict[str, dict[str, Tensor]] = defaultdict(dict)
        with safe_open(self.path, "pt") as file:
            for key in file.keys():  # noqa: SIM118 - it is no mapping
                section, _, name = key.partition("/")
                sections[section][name] = file.get_tensor(key).clone()
        parts.load_state_dict(sections.pop("weights"), strict=False)
        progress.best_weights = sections.pop("best", {})
        sections.pop(_BASE, None)
        moments = {int(index): values for index, values in sections.items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        return progress
