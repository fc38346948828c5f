"""A stored tagger, loaded and ready to score."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from keystrata.arrays import Floats, Ints
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.model_folder import ModelFolder, cached_by_folder
from keystrata.rankers.base import Ranking
from keystrata.rankers.maths.counts import COUNTS, Counts
from keystrata.rankers.wdrank.inputs import Reader
from keystrata.rankers.wdrank.labels import BEGIN, IMPOSSIBLE, INSIDE, Lattice, labelled_spans
from keystrata.rankers.wdrank.static import StaticVectors
from keystrata.runtime import open_session
from keystrata.text.candidates import MAX_MATCH_WORDS, NounPhrases, Spans
from keystrata.text.lexicon import CONTENT, NUMBER
from keystrata.text.tagger import TAGGER, Analysis
from keystrata.text.words import Words
from keystrata.version1.tagger import FirstTagger

NETWORK, TOKENIZER = "network.onnx", "tokenizer.json"
_LEAST_TAGGED = 0.5


@dataclass(frozen=True)
class TaggerModel:
    tagger: FirstTagger
    reader: Reader
    network: Callable[[dict[str, Any]], Floats]  # one window's inputs to its label scores
    transitions: Floats

    def emissions(self, analysis: Analysis) -> Floats:
        parts = [
            self.network(inputs)[labelled.start - read.start : labelled.stop - read.start]
            for read, labelled, inputs in self.reader.windows(analysis)
        ]
        return np.concatenate(parts)

    def lattice(self, words: Words, emissions: Floats) -> Lattice:
        emissions[words.sentence_bounds[:-1], INSIDE] = IMPOSSIBLE
        emissions[~words.has(CONTENT | NUMBER), BEGIN] = IMPOSSIBLE
        return Lattice(emissions, self.transitions)

    def rank(self, words: Words, given: Spans | None) -> Ranking:
        """A tagged phrase of chance p scores (1 + p) / 2; any other noun phrase, p / 2."""
        if not (words.has(CONTENT).any() if given is None else len(given.starts)):
            return Ranking.empty(words)
        analysis = self.tagger.analyse(words)
        lattice = self.lattice(words, self.emissions(analysis))
        tagged = tagged_spans(words, lattice.best_labels())
        spans = given
        if spans is None:
            others = NounPhrases().find(analysis)
            spans = Spans.of(tagged.union(map(tuple, np.transpose(others).tolist())))
        chosen = np.array([span in tagged for span in zip(*spans, strict=True)], bool)
        scores = (chosen + lattice.chances(spans).clip(max=1 - 1e-9)) / 2
        return Ranking(words, spans, scores, least_tagged=_LEAST_TAGGED if given is None else None)


def tagged_spans(words: Words, labels: Ints) -> set[tuple[int, int]]:
    content, solid, tagged = words.has(CONTENT), words.has(CONTENT | NUMBER), set()
    for start, stop in np.transpose(labelled_spans(labels)).tolist():
        stop = start + int(solid[start:stop].nonzero()[0].max(initial=0)) + 1
        if stop - start <= MAX_MATCH_WORDS and content[start:stop].any():
            tagged.add((start, stop))
    return tagged


@cached_by_folder("wdrank", "bilstm", "bilstm-crf")
def load_model(folder: ModelFolder, threads: int | None) -> TaggerModel:
    source: PieceTokenizer | StaticVectors
    if TOKENIZER in folder.checksums:
        backend = Tokenizer.from_file(str(folder.file(TOKENIZER)))
        source = PieceTokenizer(backend, folder.settings["max_length"])
    else:
        source = StaticVectors.read(folder)
    session = open_session(folder.file(NETWORK), threads)
    names = [argument.name for argument in session.get_inputs()]
    return TaggerModel(
        FirstTagger(folder.file(TAGGER)),
        Reader(source, Counts.read(folder.file(COUNTS))),
        lambda inputs: session.run(None, {name: inputs[name] for name in names})[0],
        np.array(folder.settings["transitions"], np.float64).reshape(3, 3),
    )
