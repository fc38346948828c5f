"""The methods, and the table of their names."""

from keystrata.errors import check_choice
from keystrata.rankers.base import Ranker
from keystrata.rankers.joint import Joint
from keystrata.rankers.pipeline import Pipeline
from keystrata.rankers.strata import Strata
from keystrata.rankers.ukerank import UKERank

METHODS: dict[str, type[Ranker]] = {
    ranker.name: ranker for ranker in (Strata, Joint, Pipeline, UKERank)
}
DEFAULT_METHOD = Strata.name


def ranker_class(name: str) -> type[Ranker]:
    check_choice("method", name, METHODS)
    return METHODS[name]
