"""Saving a `strata` network as a model folder, and getting it back to train further."""

import dataclasses
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import safetensors.numpy
import safetensors.torch
import torch

from keystrata.model_folder import writing_folder
from keystrata.onnx_export import export_onnx
from keystrata.rankers.strata import model as stored
from keystrata.rankers.strata.features import SPAN_FEATURES, WORD_FEATURES
from keystrata.rankers.strata.tables import MEANING_WIDTH, Tables
from keystrata.text.tagger import CONTEXT_WIDTH
from keystrata.training.strata.network import Architecture, StrataNetwork


def save_model(
    path: Path,
    network: StrataNetwork,
    tables: Tables,
    styles: Mapping[str, Sequence[float]],
    card: str,
    tagger_file: Path | None = None,
) -> None:
    settings = {
        "architecture": dataclasses.asdict(network.architecture),
        "styles": {
            name: dict(zip(stored.STYLE_TERMS, weights, strict=True))
            for name, weights in styles.items()
        },
    }
    words, spans = 9, 7
    examples = {
        "context": (torch.zeros(words, CONTEXT_WIDTH), 0),
        "meanings": (torch.zeros(words, MEANING_WIDTH, dtype=torch.int16), 0),
        "words": (torch.zeros(WORD_FEATURES, words), 1),
        "span_words": (torch.zeros(3, spans, dtype=torch.int64), 1),
        "spans": (torch.zeros(SPAN_FEATURES, spans), 1),
    }
    with writing_folder(path, "strata", settings, card) as folder:
        export_onnx(network, examples, ["logits"], folder / stored.NETWORK)
        (folder / stored.WEIGHTS).write_bytes(safetensors.torch.save(network.state_dict()))
        (folder / stored.TABLES).write_bytes(safetensors.numpy.save(dataclasses.asdict(tables)))
        if tagger_file is not None:
            shutil.copyfile(tagger_file, folder / stored.TAGGER)


def restore_network(model: stored.StrataModel) -> StrataNetwork:
    network = StrataNetwork(Architecture(**model.folder.settings["architecture"]))
    network.load_state_dict(safetensors.torch.load_file(model.folder.file(stored.WEIGHTS)))
    return network
