"""Opening a `strata` folder of version 1."""

import numpy as np

from keystrata.arrays import Floats, Ints
from keystrata.model_folder import ModelFolder
from keystrata.rankers.strata.model import NETWORK, StrataModel
from keystrata.rankers.strata.styles import Outputs
from keystrata.rankers.strata.tables import Tables
from keystrata.runtime import open_session
from keystrata.text.tagger import TAGGER
from keystrata.text.word_vectors import TABLES
from keystrata.version1.features import FirstReader
from keystrata.version1.tagger import FirstTagger, first_tagger

KIND = "any"  # it tells no kinds of document apart
OUTPUTS = Outputs(("author", "dense", "teacher"), (KIND,), judges_terms=False)


def load_first_model(folder: ModelFolder, threads: int | None) -> StrataModel:
    # A copy of the folder that was shipped as the default has no tagger of its own.
    tagger = FirstTagger(folder.file(TAGGER)) if TAGGER in folder.checksums else first_tagger()
    reader = FirstReader(tagger, Tables.read(folder.file(TABLES)))
    styles = {
        name: OUTPUTS.read_style({KIND: weights}, reader.traits)
        for name, weights in folder.settings["styles"].items()
    }
    session = open_session(folder.file(NETWORK), threads or 1)
    names = [argument.name for argument in session.get_inputs()]

    def network(inputs: dict[str, Floats | Ints]) -> tuple[Floats, Floats]:
        (logits,) = session.run(None, {name: inputs[name] for name in names})
        return logits, np.zeros((1, 1), np.float32)

    return StrataModel(folder, reader, network, OUTPUTS, styles)
