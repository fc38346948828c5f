"""The public `evaluate` function."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Unpack

from keystrata.engine import groups
from keystrata.errors import KeystrataError
from keystrata.evaluation.matching import gold_keys, match_key, matching_rule
from keystrata.evaluation.metrics import CUTOFFS, RESAMPLES, Estimate, document_scores, estimate
from keystrata.extractor import Extractor, engine_of, phrases_or_raise
from keystrata.io.labelled import LabelledData, read_labelled
from keystrata.progress import with_progress
from keystrata.rankers.base import Ranker, Ranking
from keystrata.selection import Selection, SelectionOptions
from keystrata.types import LabelledDocument


@dataclass(frozen=True, slots=True)
class Evaluation:
    """One method's scores on one set.

    Attributes:
        method: The method's name.
        documents: How many were scored; those without gold are skipped.
        scores: "P@5", "R@5", "F1@5", the same at 10, 15 and M, and "candidate recall".
        protocol: How the scores were computed, to quote beside them.
    """

    method: str
    documents: int
    scores: Mapping[str, Estimate]
    protocol: str


def evaluate(
    data: LabelledData,
    method: str | Ranker | Extractor | None = None,
    *,
    present_only: bool = False,
    count_repeats: bool = False,
    progress: bool = False,
    **options: Unpack[SelectionOptions],
) -> Evaluation:
    """Score a method on a file of labelled documents, or on pairs of a document and its keyphrases.

    Args:
        data: The labelled documents.
        method: A method's name, a ranker or an extractor; the default method if None.
        present_only: Count only the gold phrases that occur in their document.
        count_repeats: Rank occurrences without merging them, so that a correct phrase scores
            each time. This inflates the scores; it is for comparison with papers that do so.
        progress: Show a progress bar on standard error.
    """
    selection = Selection(None, **options)
    documents = read_labelled(data)
    extractor = method if isinstance(method, Extractor) else Extractor(method)
    shown = with_progress(documents, "evaluating", progress)
    return evaluate_each(shown, extractor, selection, present_only, count_repeats)[0]


def evaluate_each(
    documents: Iterable[LabelledDocument],
    extractor: Extractor,
    selection: Selection,
    present_only: bool = False,
    count_repeats: bool = False,
) -> tuple[Evaluation, dict[int, dict[str, float]]]:
    """Also gives each scored document's own scores, by its place in the data."""
    rows, languages, methods = {}, Counter[str](), Counter[str]()
    ranked = _gold_and_rankings(documents, extractor, selection, present_only)
    for place, gold, ranking, used in ranked:
        languages[ranking.words.language.code] += 1
        methods[used] += 1
        occurrences = set(_keys(selection.names(ranking), ranking))
        listed = ranked_occurrences if count_repeats else ranked_phrases
        scores = document_scores(listed(selection, ranking), gold)
        if ranking.least_tagged is not None or selection.options.get("diversity"):
            # A shorter list is then not the start of a longer one.
            for label, cutoff in CUTOFFS.items():
                own = document_scores(listed(selection.with_top_k(cutoff), ranking), gold)
                scores |= {name: own[name] for name in own if name.endswith(f"@{label}")}
        rows[place] = {**scores, "candidate recall": len(gold & occurrences) / len(gold)}
    if not rows:
        found = " that occur in its text" if present_only else ""
        raise KeystrataError(f"no document has keyphrases{found}; check the keyphrases field")
    protocol = _protocol(languages, present_only, count_repeats)
    names = " and ".join(name for name, _ in methods.most_common())
    return Evaluation(names, len(rows), estimate(list(rows.values())), protocol), rows


def _gold_and_rankings(
    documents: Iterable[LabelledDocument],
    extractor: Extractor,
    selection: Selection,
    present_only: bool,
) -> Iterator[tuple[int, set[str], Ranking, str]]:
    """Of the documents that have any gold, each with its place and the method that it got."""
    engine, briefest = engine_of(extractor), selection.with_top_k(1)
    labelled = ((place, each) for place, each in enumerate(documents) if each.keyphrases)
    for group in groups(labelled, lambda pair: len(pair[1].document.text)):
        results = engine.run([each.document for _, each in group], briefest, with_rankings=True)
        for (place, each), result in zip(group, results, strict=True):
            phrases_or_raise(result)
            assert result.ranking is not None
            if gold := gold_keys(each, present_only, result.ranking.words.language.code):
                yield place, gold, result.ranking, result.method or extractor.method


def _keys(phrases: Iterable[str], ranking: Ranking) -> list[str]:
    return [match_key(phrase, language=ranking.words.language.code) for phrase in phrases]


def ranked_phrases(selection: Selection, ranking: Ranking) -> list[str]:
    keys = _keys((p.label or p.text for p in selection.apply(ranking)[0]), ranking)
    return list(dict.fromkeys(filter(None, keys)))


def ranked_occurrences(selection: Selection, ranking: Ranking) -> list[str]:
    ranking = selection.steered(ranking)[0]
    keys = _keys(selection.names(ranking), ranking)
    order = (-ranking.scores).argsort(kind="stable")
    least = selection.options.get("min_score")
    return [keys[i] for i in order if keys[i] and (least is None or ranking.scores[i] >= least)]


def _protocol(languages: Counter[str], present_only: bool, count_repeats: bool) -> str:
    return "; ".join(
        [
            "repeats counted (not strict)" if count_repeats else "strict (a phrase counts once)",
            "present gold" if present_only else "all gold",
            ", ".join(matching_rule(code) for code, _ in languages.most_common()),
            "precision over min(k, returned)",
            f"macro average of {languages.total()} documents",
            f"95% intervals from {RESAMPLES} bootstrap samples",
        ]
    )
