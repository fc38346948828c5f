"""The stored model of statements, loaded and ready to score."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from keystrata.arrays import Bools, Floats
from keystrata.model_folder import open_folder
from keystrata.rankers.base import Ranking
from keystrata.rankers.statements.choice import Cut
from keystrata.rankers.statements.features import network_inputs, piece_table
from keystrata.rankers.statements.parse import Candidates, Parse, plain_candidates
from keystrata.rankers.statements.roles import find_roles
from keystrata.runtime import MODELS_FOLDER, InferenceSession, open_session
from keystrata.text.spans import Spans
from keystrata.text.tagger import Analysis, shipped_tagger
from keystrata.text.words import Words

FOLDER = MODELS_FOLDER / "statements"
NETWORK = "network.onnx"
_BLOCK_WORDS = 1024  # read at a time, so that the network's states stay in the processor's cache


def parsed(words: Words) -> tuple[Analysis, Parse]:
    analysis = shipped_tagger().analyse(words)
    return analysis, Parse(find_roles(analysis), words.sentence_of)


def sheds_negation(words: Words, spans: Spans) -> Bools:
    """Whether each span would say what its text denies, as "works" would in "never works"."""
    return parsed(words)[1].sheds_negation(*spans)


@dataclass(frozen=True)
class Statements:
    session: InferenceSession
    cut: Cut
    title_odds: float  # added to a title's logits: it states the point, but the labels had none

    def rank(self, words: Words, given: Spans | None) -> Ranking:
        analysis, parse = parsed(words)
        if given is None:
            candidates = parse.candidates()
        else:
            candidates = plain_candidates(*given).where(~parse.sheds_negation(*given))
        if not len(candidates.starts):
            return Ranking.empty(words)
        spans = Spans(candidates.starts, candidates.stops)
        odds = self._logits(analysis, parse, candidates)
        odds += self.title_odds * words.in_title(spans.starts)
        ranking = Ranking(words, spans, 1 / (1 + np.exp(-odds)), closed=True)
        if given is not None:
            return ranking
        documents, entries = words.document_of[spans.starts], words.local_entries(*spans)
        winners, listed = self.cut.chosen(*spans, ranking.scores, parse.negated(*spans), documents)
        # A listed statement keeps its other mentions, whatever they score.
        return ranking.where(winners & np.isin(entries, entries[listed]))

    def _logits(self, analysis: Analysis, parse: Parse, candidates: Candidates) -> Floats:
        bounds = np.unique(candidates.starts // _BLOCK_WORDS, return_index=True)[1]
        blocks = (candidates.where(rows) for rows in map(slice, bounds, [*bounds[1:], None]))
        pieces = piece_table(analysis.words)
        inputs = (network_inputs(analysis, pieces, parse, block) for block in blocks)
        return np.concatenate([self.session.run(None, each)[0] for each in inputs], dtype=float)


@cache
def load_statements() -> Statements:
    folder = open_folder(FOLDER)
    session = open_session(folder.file(NETWORK), 1)
    return Statements(session, Cut(**folder.settings["cut"]), folder.settings["title_odds"])
