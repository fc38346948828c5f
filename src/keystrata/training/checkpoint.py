"""An unfinished training run, in one safetensors file."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from keystrata.errors import KeystrataError, OptionError

FORMAT_VERSION = 1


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


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    fingerprint: str  # of the data and the options

    def write(self, progress: Progress, parts: nn.Module, optimiser: torch.optim.Optimizer) -> None:
        tensors = {f"weights/{name}": weight for name, weight in trained_weights(parts).items()}
        tensors |= {f"best/{name}": weight for name, weight in progress.best_weights.items()}
        for index, moments in optimiser.state_dict()["state"].items():
            tensors |= {
                f"{index}/{name}": value.cpu().contiguous() for name, value in moments.items()
            }
        run = {
            "format_version": FORMAT_VERSION,
            "fingerprint": self.fingerprint,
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
        try:
            with safe_open(self.path, "pt") as file:
                run = json.loads(file.metadata()["keystrata"])
            if run["format_version"] > FORMAT_VERSION:
                raise KeystrataError(f"{self.path} is from a newer release; upgrade keystrata")
            if run["fingerprint"] != self.fingerprint:
                raise OptionError(
                    f"{self.path} is from a run with other data or options; "
                    "repeat that run to finish it, or delete the file to start anew"
                )
            return Progress(run["scores"], run["step"])
        except (SafetensorError, json.JSONDecodeError, KeyError, TypeError) as error:
            raise KeystrataError(f"{self.path} is damaged ({error}); delete it") from error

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
        moments = {int(index): values for index, values in sections.items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        return progress
