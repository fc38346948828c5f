"""A stored `strata` model, loaded and ready to score."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from keystrata.arrays import Floats, Ints
from keystrata.errors import OptionError
from keystrata.model_folder import MANIFEST, ModelFolder, open_folder
from keystrata.rankers.base import Ranking
from keystrata.rankers.strata.features import CORPUS_COUNTS, describe
from keystrata.rankers.strata.spans import find_candidates
from keystrata.rankers.strata.tables import Tables
from keystrata.runtime import MODELS_FOLDER, open_session
from keystrata.text.tagger import TAGGER_FILE, Tagger
from keystrata.text.words import Words

SHIPPED_FOLDER = MODELS_FOLDER / "strata"
NETWORK, TABLES, WEIGHTS, TAGGER = (
    "network.onnx",
    "tables.safetensors",
    "weights.safetensors",
    "tagger.onnx",
)

# A style weighs these into the log-odds that a phrase is a keyphrase: the three heads'
# log-probabilities, and then the phrase's traits.
STYLE_TERMS = ("author", "dense", "teacher", "several_words", "whole", "bias")


@dataclass(frozen=True)
class StrataModel:
    folder: ModelFolder
    tagger_file: Path
    tagger: Tagger
    tables: Tables
    network: Callable[[dict[str, Floats | Ints]], Floats]
    styles: Mapping[str, Floats]

    def rank(self, words: Words, style: Floats) -> Ranking:
        analysis = self.tagger.analyse(words)
        candidates = find_candidates(analysis)
        if not len(candidates.spans.starts):
            return Ranking(words, candidates.spans, np.zeros(0))
        features, phrases = describe(analysis, candidates)
        counts = self.tables.corpus_counts(phrases.hashes)
        features.spans[CORPUS_COUNTS] = counts.take(phrases.of_span, axis=1)
        inputs = features._asdict()
        inputs["meanings"] = self.tables.meanings(inputs.pop("pieces"))
        logits = self.network(inputs)

        best = np.maximum.reduceat(logits.take(phrases.order, axis=0), phrases.begins)
        odds = style[3:5] @ phrases.traits - np.logaddexp(0, -best) @ style[:3] + style[5]
        scores = 1 / (1 + np.exp(-odds.clip(-500)))
        return Ranking(words, candidates.spans, scores[phrases.of_span], nested=True)


def load_model(path: Path, threads: int) -> StrataModel:
    folder = open_folder(path)
    if folder.method != "strata":
        raise OptionError(f"{path} holds a {folder.method} model; give a strata one")
    # Keyed by the manifest's bytes, so that a folder trained anew is loaded anew.
    return _load(path.resolve(), (path / MANIFEST).read_bytes(), threads)


@lru_cache(maxsize=4)
def _load(path: Path, manifest: bytes, threads: int) -> StrataModel:
    folder = open_folder(path)
    try:
        styles = {
            name: np.array([weights[term] for term in STYLE_TERMS], np.float64)
            for name, weights in folder.settings["styles"].items()
        }
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise folder.damaged(f"its styles cannot be read ({error!r})") from None
    # An adapted model keeps a copy of the tagger that it was trained on; the shipped one shares.
    tagger_file = folder.file(TAGGER) if TAGGER in folder.checksums else TAGGER_FILE
    session = open_session(folder.file(NETWORK), threads)
    return StrataModel(
        folder,
        tagger_file,
        Tagger(tagger_file, threads),
        Tables(**load_file(folder.file(TABLES))),
        lambda inputs: session.run(None, inputs)[0],
        styles,
    )
