"""Keyphrases as features for scikit-learn."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

import numpy as np
from scipy.sparse import csr_matrix

from keystrata.errors import KeystrataError, check_choice, check_whole, require_extra
from keystrata.extractor import Extractor
from keystrata.selection import SelectionOptions
from keystrata.types import Document, Keyphrase, key_and_name

require_extra("sklearn", "KeyphraseVectorizer", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402

__all__ = ["KeyphraseVectorizer"]

_Documents = Iterable[str | Document | None]
_VALUES: dict[str, Callable[[Keyphrase], float]] = {
    "score": lambda phrase: phrase.score,
    "count": lambda phrase: len(phrase.spans) + len(phrase.title_spans),
    "binary": lambda phrase: 1,
}


def _by_column(phrases: list[Keyphrase]) -> dict[str, Keyphrase]:
    """Two phrases may share their stems, and so a column; the better one has it."""
    return {key_and_name(phrase)[0]: phrase for phrase in reversed(phrases)}


class KeyphraseVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns documents into a sparse matrix with a column for each keyphrase met in fitting.

    Args:
        extractor: An ``Extractor``, or the name of a method; the default one if None.
        top_k: The phrases to take from each document.
        min_df: The least number of documents that must list a phrase for it to get a column.
        values: A cell holds the phrase's "score", its "count" in the document, or 1 ("binary").
        options: Selection options, such as ``{"max_words": 2}`` or ``{"vocabulary": path}``.

    Attributes:
        vocabulary_: The column of each phrase's ``key``, or of each term's id or else label.
    """

    def __init__(
        self,
        extractor: Extractor | str | None = None,
        *,
        top_k: int | None = 10,
        min_df: int = 1,
        values: Literal["score", "count", "binary"] = "score",
        options: SelectionOptions | None = None,
    ) -> None:
        self.extractor = extractor
        self.top_k = top_k
        self.min_df = min_df
        self.values = values
        self.options = options

    def fit(self, X: _Documents, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: _Documents, y: object = None) -> Any:
        check_whole("min_df", self.min_df)
        results = list(self._extract(X))
        counts = Counter(key for result in results for key in result)
        texts = dict(key_and_name(p) for result in reversed(results) for p in result.values())
        keys = sorted(key for key, count in counts.items() if count >= self.min_df)
        if not keys:
            raise KeystrataError("no keyphrase is in enough documents; give more, or lower min_df")
        self.vocabulary_ = {key: column for column, key in enumerate(keys)}
        self.feature_names_ = np.array([texts[key] for key in keys], object)
        return self._matrix(results)

    def transform(self, X: _Documents) -> Any:
        check_is_fitted(self)
        return self._matrix(self._extract(X))

    def get_feature_names_out(self, input_features: object = None) -> Any:
        """Each phrase as it was first written, or each term's label."""
        check_is_fitted(self)
        return self.feature_names_.copy()

    def _extract(self, documents: _Documents) -> Iterable[dict[str, Keyphrase]]:
        check_choice("values", self.values, _VALUES)
        given = self.extractor
        extractor = given if isinstance(given, Extractor) else Extractor(given)
        results = extractor.extract_many(documents, self.top_k, **(self.options or {}))
        return map(_by_column, results)

    def _matrix(self, results: Iterable[dict[str, Keyphrase]]) -> Any:
        values: list[float] = []
        value, columns, bounds = _VALUES[self.values], [], [0]
        for result in results:
            known = [key for key in result if key in self.vocabulary_]
            values += [value(result[key]) for key in known]
            columns += [self.vocabulary_[key] for key in known]
            bounds.append(len(values))
        shape = len(bounds) - 1, len(self.vocabulary_)
        return csr_matrix((values, columns, bounds), shape, np.float64).sorted_indices()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
