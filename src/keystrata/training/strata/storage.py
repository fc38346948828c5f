"""Saving a `strata` network as a model folder, and getting it back to train further."""

import dataclasses
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
import torch

from keystrata.arrays import Floats
from keystrata.model_folder import writing_folder
from keystrata.onnx_export import export_onnx
from keystrata.rankers.strata.inputs import Reader
from keystrata.rankers.strata.model import NETWORK, WEIGHTS, StrataModel
from keystrata.rankers.strata.styles import Outputs
from keystrata.training.strata.network import Architecture, StrataNetwork
from keystrata.version1.network import FirstNetwork

AnyNetwork = StrataNetwork | FirstNetwork


def model_settings(
    reads: Mapping[str, Any],
    network: StrataNetwork,
    reader: Reader,
    outputs: Outputs,
    styles: Mapping[str, Floats],
) -> dict[str, Any]:
    return {
        "reads": reads,
        "architecture": dataclasses.asdict(network.architecture),
        "outputs": dataclasses.asdict(outputs),
        "styles": {name: outputs.written_style(s, reader.traits) for name, s in styles.items()},
    }


def save_model(
    path: Path,
    network: AnyNetwork,
    reader: Reader,
    settings: Mapping[str, Any],
    reader_files: Mapping[str, Path],
    card: str,
) -> None:
    """The folder gets its own copy of each file that the reader needs, under the given name."""
    words, spans, documents = 9, 7, 2
    examples = {
        "context": (torch.zeros(words, reader.context_width), 0),
        "meanings": (torch.zeros(words, reader.meaning_width, dtype=torch.int16), 0),
        "words": (torch.zeros(len(reader.word_features), words), 1),
        "span_words": (torch.zeros(3, spans, dtype=torch.int64), 1),
        "spans": (torch.zeros(len(reader.span_features), spans), 1),
    }
    outputs = ["logits"]
    if isinstance(network, StrataNetwork):
        examples["document_of"] = (torch.zeros(words, dtype=torch.int64), 0)
        examples["documents"] = (torch.zeros(documents, 1), 0)
        outputs.append("kinds")
    with writing_folder(path, "strata", settings, card) as folder:
        export_onnx(network, examples, outputs, folder / NETWORK)
        (folder / WEIGHTS).write_bytes(safetensors.torch.save(network.state_dict()))
        for name, source in reader_files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)


def restore_network(model: StrataModel) -> AnyNetwork:
    architecture = Architecture(**model.folder.settings["architecture"])
    network: AnyNetwork
    if model.is_first_version:
        network = FirstNetwork(architecture)
    else:
        network = StrataNetwork(architecture, model.reader, model.outputs)
    network.load_state_dict(safetensors.torch.load_file(model.folder.file(WEIGHTS)))
    return network
