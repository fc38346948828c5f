"""Methods scored on the same documents, and their paired differences."""

from collections.abc import Mapping
from typing import NamedTuple

from keystrata.evaluation.evaluate import Evaluation
from keystrata.evaluation.metrics import Estimate, estimate


class Contender(NamedTuple):
    name: str  # tells it from the others, as the method's name may not
    evaluation: Evaluation
    by_document: Mapping[int, Mapping[str, float]]


def differences(contender: Contender, baseline: Contender) -> dict[str, Estimate]:
    """Of each measure, in points; empty if no document was scored for both.

    Each document's difference is what is resampled. So how hard a document is cancels out, and
    the interval can leave out zero though the two methods' own intervals overlap.
    """
    paired = [
        {name: score - baseline.by_document[place][name] for name, score in scores.items()}
        for place, scores in contender.by_document.items()
        if place in baseline.by_document
    ]
    return estimate(paired) if paired else {}


def signed(difference: Estimate) -> str:
    return f"{difference.value:+z.1f} ({difference.low:+z.1f} to {difference.high:+z.1f})"
