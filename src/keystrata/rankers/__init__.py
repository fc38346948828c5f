"""The methods, and the table of their names."""

from os import PathLike
from typing import Any

from keystrata.errors import KeystrataError, check_choice
from keystrata.model_folder import model_path, open_folder
from keystrata.rankers.base import Ranker
from keystrata.rankers.embedrank import EmbedRank
from keystrata.rankers.joint import Joint
from keystrata.rankers.keygames import KeyGames
from keystrata.rankers.multipartiterank import MultipartiteRank
from keystrata.rankers.pipeline import Pipeline
from keystrata.rankers.positionrank import PositionRank
from keystrata.rankers.prominence import Prominence
from keystrata.rankers.promptrank import PromptRank
from keystrata.rankers.sifrank import SIFRank, SIFRankPlus
from keystrata.rankers.singlerank import SingleRank
from keystrata.rankers.strata import Strata
from keystrata.rankers.textrank import TextRank
from keystrata.rankers.tfidf import TfIdf
from keystrata.rankers.topicrank import TopicRank
from keystrata.rankers.ukerank import UKERank
from keystrata.rankers.wdrank import BiLSTM, BiLSTMCRF, WDRank
from keystrata.rankers.yake import Yake
from keystrata.text.languages import TAGGED

METHODS: dict[str, type[Ranker]] = {
    ranker.name: ranker
    for ranker in (
        *(Strata, Joint, Pipeline, UKERank, WDRank, BiLSTM, BiLSTMCRF, TfIdf, Yake),
        *(TextRank, SingleRank, TopicRank, PositionRank, MultipartiteRank),
        *(EmbedRank, SIFRank, SIFRankPlus, KeyGames, PromptRank, Prominence),
    )
}
DEFAULT_METHOD = Strata.name


def default_method(language: str, own_candidates: bool = False) -> str:
    """`strata` takes no candidates from the user's own pattern, dictionary or pipeline."""
    learned = language == "en" or (language in TAGGED and not own_candidates)
    return DEFAULT_METHOD if learned else Prominence.name


def ranker_class(name: str) -> type[Ranker]:
    check_choice("method", name, METHODS)
    return METHODS[name]


def as_ranker(method: str | Ranker) -> Ranker:
    return method if isinstance(method, Ranker) else ranker_class(method)()


def stored_class(model: str | PathLike[str]) -> Any:
    """The ranker that runs a model folder."""
    method = open_folder(model_path(model)).method
    if method not in METHODS or not hasattr(METHODS[method], "model"):
        raise KeystrataError(
            f"{model} holds a model of the unknown kind {method}; upgrade keystrata"
        )
    return METHODS[method]
