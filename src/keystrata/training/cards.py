"""The cards of the models that users train."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path

from keystrata.rankers.base import Ranker
from keystrata.rankers.maths.counts import Counts


def shareable_options(ranker: Ranker) -> dict[str, object]:
    """A model travels, so a local path is cut to its last part."""
    options = {option.name: getattr(ranker, option.name) for option in fields(ranker)}
    return {
        name: Path(value).name if isinstance(value, str | Path) and Path(value).exists() else value
        for name, value in options.items()
    }


def _card(method: str, facts: Mapping[str, object], notes: str) -> str:
    rows = "".join(f"| {name} | {value} |\n" for name, value in facts.items())
    return (
        f"# A `{method}` model\n\nUse it with `keystrata extract --model FOLDER`.\n\n"
        f"| | |\n|---|---|\n{rows}\n{notes}\n"
    )


def trained(
    ranker: Ranker,
    facts: Mapping[str, object],
    measure: str,
    scores: Sequence[float],
    best: int,
    verdict: str,
) -> str:
    options = {f"`{n}`": value for n, value in shareable_options(ranker).items() if n != "model"}
    results = {
        f"Validation {measure}, {f'epoch {epoch}' if epoch else 'before training'}": f"{score:.1f}"
        + (" (kept)" if epoch == best else "")
        for epoch, score in enumerate(scores)
        if score >= 0
    }
    return _card(
        ranker.name,
        {**facts, **options, **results},
        "The kept epoch was chosen by its score, which is thus a little optimistic.\n\n"
        f"{verdict}\n\n"
        "The model builds on Keystrata's shipped weights, and on any encoder or vectors named\n"
        "above. Their terms apply, together with those of the training documents.",
    )


def counted(counts: Counts, language: str) -> str:
    return _card(
        "tfidf",
        {"Documents": counts.documents, "Phrases": len(counts.hashes), "Language": language},
        "Phrases are stored as hashes. Anyone with the folder can test whether the corpus holds\n"
        "a given phrase.",
    )
