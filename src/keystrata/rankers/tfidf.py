"""TF-IDF over whole phrases."""

from dataclasses import dataclass
from os import PathLike

from keystrata.errors import OptionError
from keystrata.rankers.base import Ranking
from keystrata.rankers.chunked import ChunkedRanker, SpanRanker
from keystrata.rankers.maths.counts import BACKGROUND_FOLDER, load_counts
from keystrata.rankers.maths.occurrences import group_phrases
from keystrata.text.candidates import Spans
from keystrata.text.tagger import Analysis


@dataclass(frozen=True, kw_only=True)
class TfIdf(ChunkedRanker):
    """A phrase's count, times log2((N + 1) / (df + 1)) in a corpus of N documents.

    Args:
        model: Counts of the user's own corpus, made by ``train``; the shipped English ones if None.
    """

    name = "tfidf"
    _summary = "frequent here and rare in a corpus: the shipped one, or your own"

    model: str | PathLike[str] | None = None

    def _check_language(self, code: str) -> None:
        language = load_counts(self.model or BACKGROUND_FOLDER, None)[1]
        if code != language:
            raise OptionError(
                f"tfidf's counts are for {language}, not {code}; "
                f"fit your own with keystrata train --method tfidf --language {code}"
            )

    def _span_ranker(self, threads: int | None) -> SpanRanker:
        counts = load_counts(self.model or BACKGROUND_FOLDER, None)[0]

        def rank(analysis: Analysis, spans: Spans) -> Ranking:
            words = analysis.words
            phrases = group_phrases(words, spans)
            idf = counts.idf(words.hashes(*spans))
            return Ranking(words, spans, phrases.counts[phrases.of_span] * idf)

        return rank
