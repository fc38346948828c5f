"""PromptRank (Kong et al. 2023)."""

from dataclasses import dataclass
from os import PathLike, fspath

import numpy as np

from keystrata.arrays import running_total
from keystrata.encoders.windows import cut_windows
from keystrata.errors import check_count, require_extra
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.text.candidates import Spans
from keystrata.text.tagger import Analysis

_SOURCE = 'Book:"{}"'
_PROMPT = "This book mainly talks about"
_SOURCE_FRAME_PIECES = 8
_LENGTH_PENALTY = 0.6
_FLATTENING = 1.2e8
_ORIGINAL_WORDS = 512


@dataclass(frozen=True, kw_only=True)
class PromptRank(ChunkedRanker):
    """How likely a T5 model finds it that the text "mainly talks about" each phrase.

    Args:
        encoder: A Hugging Face encoder-decoder, or a local folder.
        max_tokens: Read only this many word pieces. The original stops at 512; here a longer
            text is read in windows, and a phrase is scored in its own.
    """

    name = "promptrank"
    _summary = "asks T5 what the text mainly talks about (Kong et al. 2023)"
    _needs = "keystrata[torch]"

    encoder: str | PathLike[str] = "google-t5/t5-base"
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("max_tokens", self.max_tokens)

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        require_extra("torch", self.name, "torch", "transformers")
        from keystrata.encoders.likelihood import load_likelihoods

        model = load_likelihoods(fspath(self.encoder), threads)

        def rank(analysis: Analysis, spans: Spans) -> Ranking:
            words = analysis.words
            before = running_total(np.array(list(map(len, model.tokenizer.pieces(words.forms)))))
            if self.max_tokens is not None:
                before = before[: before.searchsorted(self.max_tokens, "right")]
            spans = spans.where(spans.stops < len(before))
            if not len(spans.starts):
                return Ranking.empty(words)

            likelihoods = np.zeros(len(spans.starts))
            room = model.tokenizer.window - _SOURCE_FRAME_PIECES
            for start, stop in cut_windows(before, words.sentence_bounds, room):
                inside = (start <= spans.starts) & (spans.starts < stop)
                if not inside.any():
                    continue
                texts = [text.lower() for text in map(words.written, *spans.where(inside))]
                distinct, rows = np.unique(np.array(texts, object), return_inverse=True)
                endings = [model.pieces(text)[:room] or [0] for text in distinct]
                totals = model(_SOURCE.format(words.written(start, stop)), _PROMPT, endings)
                lengths = np.array(list(map(len, endings)))
                likelihoods[inside] = (totals / lengths**_LENGTH_PENALTY)[rows]

            length = len(words.written(0, len(before) - 1).split())
            penalty = spans.starts / length + _FLATTENING / min(length, _ORIGINAL_WORDS) ** 3
            return Ranking(words, spans, penalty * likelihoods)

        return rank
