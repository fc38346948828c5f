"""A stored `strata` model, loaded and ready to score."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from keystrata.arrays import Floats, Ints
from keystrata.model_folder import ModelFolder, cached_by_folder
from keystrata.rankers.base import Ranking
from keystrata.rankers.strata.features import CORPUS_COUNTS, Features, blocks, describe
from keystrata.rankers.strata.spans import find_candidates
from keystrata.rankers.strata.tables import Tables
from keystrata.runtime import MODELS_FOLDER, open_session
from keystrata.text.candidates import Spans
from keystrata.text.tagger import TAGGER_FILE, Tagger
from keystrata.text.words import Words

SHIPPED_FOLDER = MODELS_FOLDER / "strata"
NETWORK, TABLES, WEIGHTS, TAGGER = (
    "network.onnx",
    "tables.safetensors",
    "weights.safetensors",
    "tagger.onnx",
)

# A style mixes the square roots of the three heads' probabilities by the first three of these.
# The rest weigh the mixture's logarithm and the phrase's traits into log-odds.
STYLE_TERMS = ("author", "dense", "teacher", "mixture", "several_words", "whole", "bias")


@dataclass(frozen=True)
class StrataModel:
    folder: ModelFolder
    tagger_file: Path
    tagger: Tagger
    tables: Tables
    network: Callable[[dict[str, Floats | Ints]], Floats]
    styles: Mapping[str, Floats]

    def rank(self, words: Words, given: Spans | None, style: Floats) -> Ranking:
        analysis = self.tagger.analyse(words)
        candidates = find_candidates(analysis, given)
        if not len(candidates.spans.starts):
            return Ranking.empty(words)
        features, phrases = describe(analysis, candidates)
        counts = self.tables.corpus_counts(phrases.hashes)
        features.spans[CORPUS_COUNTS] = counts.take(phrases.of_span, axis=1)
        logits = np.concatenate([self._logits(block) for block in blocks(features)])

        best = np.maximum.reduceat(logits.take(phrases.order, axis=0), phrases.begins)
        mixture = (1 + np.exp(np.minimum(-best, 80))) ** -0.5 @ style[:3]
        odds = style[3] * np.log(mixture) + style[4:6] @ phrases.traits + style[6]
        scores = 1 / (1 + np.exp(-odds))
        return Ranking(words, candidates.spans, scores[phrases.of_span], nested=given is None)

    def _logits(self, features: Features) -> Floats:
        inputs = features._asdict()
        inputs["meanings"] = self.tables.meanings(inputs.pop("pieces"))
        return self.network(inputs)


@cached_by_folder("strata")
def load_model(folder: ModelFolder, threads: int | None) -> StrataModel:
    threads = threads or 1  # the network is so small that more only pay on very long documents
    styles = {
        name: np.array([weights[term] for term in STYLE_TERMS], np.float64)
        for name, weights in folder.settings["styles"].items()
    }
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
