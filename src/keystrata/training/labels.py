"""Whether a user's labels can be learned from, and which of the documents validate."""

import random
from collections.abc import Sequence
from statistics import mean

from keystrata.errors import KeystrataError, OptionError
from keystrata.evaluation.matching import gold_keys
from keystrata.io.labelled import LabelledData, UnlabelledData, read_labelled
from keystrata.types import LabelledDocument

Documents = Sequence[LabelledDocument]
Split = tuple[Documents, Documents]  # to train on, and to validate on

_HELD_OUT_SHARE = 0.15
_FOLDS = 5
_MOST_ABSENT, _ENOUGH_DOCUMENTS = 80, 50
_LONGEST_CUTOFF = 15
_WHAT_LABELS_ARE = (
    'A label must be a phrase of its own document, such as "charged twice", since a model learns '
    'to pick phrases out of the text. For categories such as "Billing", use a text classifier'
)


def with_labels(data: LabelledData | UnlabelledData, role: str) -> list[LabelledDocument]:
    documents = [labelled for labelled in read_labelled(data) if gold_keys(labelled)]
    if not documents:
        raise KeystrataError(f"no {role} document has keyphrases; give each a list of them")
    return documents


def share_not_found(documents: Documents, role: str, language: str) -> float:
    found = sum(len(gold_keys(labelled, True, language)) for labelled in documents)
    if not found:
        raise KeystrataError(
            f"no {role} keyphrase occurs in its document's text. {_WHAT_LABELS_ARE}"
        )
    return 100 * (1 - found / sum(len(gold_keys(each, False, language)) for each in documents))


def usable(documents: Documents, language: str) -> list[LabelledDocument]:
    return [labelled for labelled in documents if gold_keys(labelled, True, language)]


def refuse_categories(documents: Documents, not_found: float, language: str) -> None:
    if not_found > _MOST_ABSENT and (left := len(usable(documents, language))) < _ENOUGH_DOCUMENTS:
        raise KeystrataError(
            f"{not_found:.0f}% of the keyphrases are not in their text, which leaves {left} of "
            f"{len(documents)} documents to learn from. {_WHAT_LABELS_ARE}"
        )


def fitting_cutoff(documents: Documents, language: str) -> int:
    """As many phrases as a document has labels to find.

    A longer list would hold every candidate of a short text, whatever the model makes of them.
    """
    counts = (len(gold_keys(labelled, True, language)) for labelled in documents)
    return min(round(mean(filter(None, counts))), _LONGEST_CUTOFF)


def splits(documents: Documents, seed: int, language: str, folds_under: int) -> list[Split]:
    """Of the usable documents: one split, or the folds of a cross-validation if they are few."""
    mixed = usable(documents, language)
    if len(mixed) < 2:
        raise OptionError("one document leaves none to validate on; give more, or --validation")
    random.Random(seed).shuffle(mixed)
    if len(mixed) >= folds_under:
        count = max(1, round(_HELD_OUT_SHARE * len(mixed)))
        return [(mixed[count:], mixed[:count])]
    count = min(_FOLDS, len(mixed))
    return [
        ([each for place, each in enumerate(mixed) if place % count != fold], mixed[fold::count])
        for fold in range(count)
    ]
