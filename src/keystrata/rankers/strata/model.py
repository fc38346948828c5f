"""A stored `strata` model, loaded and ready to score.

Its settings name what it reads, under "reads": its languages, its tagger and vocabulary files, and
the versions of its candidates and features. A folder that names none is of version 1.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.errors import KeystrataError
from keystrata.model_folder import ModelFolder, cached_by_folder
from keystrata.rankers.base import Ranking, Scorer, Thinning, by_document
from keystrata.rankers.strata.inputs import Description, Reader
from keystrata.rankers.strata.styles import Outputs, phrase_scores
from keystrata.runtime import open_session
from keystrata.text.candidates import Spans
from keystrata.text.words import Words

NETWORK, WEIGHTS = "network.onnx", "weights.safetensors"

# By the versions of the candidates and features: the module whose `open_reader` makes the reader.
_READERS = {
    ("english-2", "english-2"): "keystrata.rankers.strata.english",
    ("multilingual-1", "multilingual-1"): "keystrata.rankers.strata.multilingual",
}

# From the inputs to a row of logits for each span, and one over the kinds for each document.
Network = Callable[[dict[str, Floats | Ints]], tuple[Floats, Floats]]


@dataclass(frozen=True)
class StrataModel:
    folder: ModelFolder
    reader: Reader
    network: Network
    outputs: Outputs
    styles: Mapping[str, Floats]

    @property
    def is_first_version(self) -> bool:
        return "reads" not in self.folder.settings

    @property
    def languages(self) -> list[str]:
        return ["en"] if self.is_first_version else self.folder.settings["reads"]["languages"]

    def scorer(self, style: Floats) -> Scorer:
        def rank(words: Words, given: Spans | None) -> Ranking:
            described = self.reader.describe(words, given)
            if described is None:
                return Ranking.empty(words)
            logits, kinds = self.network(network_inputs(self.reader, described, words))
            scores, wholeness = phrase_scores(self.outputs, logits, kinds, described.phrases, style)
            if given is None:
                return self.reader.ranking(words, described, scores, wholeness)
            ranking = self.reader.ranking(words, described, scores, None)
            return replace(ranking, thinning=Thinning.NONE)

        return by_document(rank) if self.is_first_version else rank


def network_inputs(reader: Reader, described: Description, words: Words) -> dict[str, Any]:
    inputs = described.features._asdict()
    inputs["meanings"] = reader.meanings(inputs.pop("pieces"))
    inputs["documents"] = np.zeros((words.document_count, 1), np.float32)
    return inputs


def open_reader(folder: ModelFolder) -> Reader:
    reads = folder.settings["reads"]
    if (versions := (reads["candidates"], reads["features"])) not in _READERS:
        raise KeystrataError(
            f"the model in {folder.path} reads candidates of version {versions[0]} and features of "
            f"version {versions[1]}, which this release lacks; upgrade keystrata"
        )
    reader: Reader = import_module(_READERS[versions]).open_reader(folder)
    return reader


@cached_by_folder("strata")
def load_model(folder: ModelFolder, threads: int | None) -> StrataModel:
    if "reads" not in folder.settings:
        from keystrata.version1.model import load_first_model

        return load_first_model(folder, threads)
    reader, named = open_reader(folder), folder.settings["outputs"]
    outputs = Outputs(tuple(named["heads"]), tuple(named["kinds"]), named["judges_terms"])
    styles = {
        name: outputs.read_style(rows, reader.traits)
        for name, rows in folder.settings["styles"].items()
    }
    # More threads gain nothing on so small a network, and would sum a document in any order.
    session = open_session(folder.file(NETWORK), 1)
    return StrataModel(folder, reader, lambda inputs: session.run(None, inputs), outputs, styles)
