"""From scored candidates to statements that do not overlap and are worth listing."""

from dataclasses import dataclass

import numpy as np

from keystrata.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Cut:
    """Chosen on validation data, and stored with the model."""

    word_cost: float  # what each further word must add to a statement's score
    least: float  # a statement scores at least this,
    share_of_best: float  # or else this share of its document's best: tickets score low throughout
    negated_share: float  # a negated statement needs only this share of that
    floor: float  # below which nothing is a statement

    def chosen(
        self, starts: Ints, stops: Ints, scores: Floats, negated: Bools, documents: Ints
    ) -> tuple[Bools, Bools]:
        """Which candidates win their words, and which of those are listed."""
        best = np.zeros(documents.max() + 1)
        np.maximum.at(best, documents, scores)
        needed = np.minimum(self.least, self.share_of_best * best[documents])
        needed = np.maximum(self.floor, needed * np.where(negated, self.negated_share, 1))
        worthy = scores >= needed
        winners = without_overlaps(
            starts, stops, worthy + scores - self.word_cost * (stops - starts)
        )
        return winners, winners & worthy


def without_overlaps(starts: Ints, stops: Ints, merits: Floats) -> Bools:
    """Takes the spans best first, but none that overlaps one taken. A tie goes to the earlier."""
    order = (-merits).argsort(kind="stable")
    taken, used = np.zeros(len(starts), bool), bytearray(stops.max())
    for index, start, stop in np.column_stack((order, starts[order], stops[order])).tolist():
        if not any(used[start:stop]):
            used[start:stop] = b"\1" * (stop - start)
            taken[index] = True
    return taken
