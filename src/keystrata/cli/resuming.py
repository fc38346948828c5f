"""What the command records of a run, so that another can finish it."""

import argparse

from keystrata.batch.feed import can_be_read_again
from keystrata.batch.resume import RunRecord, file_digest
from keystrata.errors import OptionError
from keystrata.model_folder import MANIFEST, model_path, open_folder
from keystrata.rankers.strata import Strata
from keystrata.runtime import ENGLISH_FOLDER, MODELS_FOLDER

_NETWORK = "network.onnx"
_FILE_OPTIONS = ("dictionary", "candidates", "stop_phrases_file", "vocabulary")
_NO_EFFECT_ON_RESULTS = (
    *("inputs", "output", "format", "summary", "resume", "workers", "threads", "scheduler"),
    *("run", "default_of"),
)


def option_files(arguments: argparse.Namespace) -> dict[str, str]:
    files = {name: path for name in _FILE_OPTIONS if (path := getattr(arguments, name))}
    if arguments.model:
        files["model"] = str(model_path(arguments.model) / MANIFEST)
    return files


def _network(arguments: argparse.Namespace) -> str | None:
    """The checksum of strata's network; None for another method."""
    folder = open_folder(model_path(arguments.model or ENGLISH_FOLDER))
    is_strata = (arguments.method or folder.method) == Strata.name
    return folder.checksums.get(_NETWORK) if is_strata else None


def _shipped_networks() -> dict[str, str]:
    folders = (open_folder(manifest.parent) for manifest in MODELS_FOLDER.glob(f"*/{MANIFEST}"))
    return {f.path.name: f.checksums[_NETWORK] for f in folders if _NETWORK in f.checksums}


def run_record(arguments: argparse.Namespace, files: list[str]) -> RunRecord:
    """With the options that are not at their defaults; a file counts by its content."""
    options = {
        name: value
        for name, value in vars(arguments).items()
        if name not in _NO_EFFECT_ON_RESULTS and value != arguments.default_of(name)
    }
    options |= {name: file_digest(path) for name, path in option_files(arguments).items()}
    inputs = [[file, file_digest(file)] for file in files]
    return RunRecord(options, inputs, _network(arguments), _shipped_networks())


def check_call(arguments: argparse.Namespace, files: list[str]) -> None:
    if not (arguments.resume or arguments.scheduler):
        return
    flag = "--scheduler" if arguments.scheduler else "--resume"
    if arguments.output is None or not can_be_read_again(files):
        raise OptionError(f"{flag} needs files as input and an --output; give both")
    if arguments.summary:
        raise OptionError(f"--summary needs one unbroken run on one machine; leave out {flag}")
    if arguments.scheduler and arguments.workers > 1:
        raise OptionError("a cluster has its own workers; leave out --workers")
