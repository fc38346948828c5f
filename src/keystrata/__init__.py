"""Keystrata finds the phrases that say what a document is about.

The names below are the public interface, with `keystrata.integrations`; all else is private.
"""

from keystrata.encoders import Encoder, Encoding
from keystrata.errors import KeystrataError
from keystrata.evaluation.evaluate import Evaluation, evaluate
from keystrata.evaluation.metrics import Estimate
from keystrata.extractor import Extractor, extract
from keystrata.output.collection import LeadingPhrase, leading_phrases
from keystrata.output.notebook import highlight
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
from keystrata.sentences import salient_sentences
from keystrata.summary.result import Summary, SummaryPhrase
from keystrata.summary.summarize import summarize
from keystrata.text.candidates import Dictionary, MaxSpan, NounPhrases
from keystrata.training.train import Training, train
from keystrata.types import Document, Keyphrase, Sentence

__version__ = "0.1.0"

__all__ = [
    "BiLSTM",
    "BiLSTMCRF",
    "Dictionary",
    "Document",
    "EmbedRank",
    "Encoder",
    "Encoding",
    "Estimate",
    "Evaluation",
    "Extractor",
    "Joint",
    "KeyGames",
    "Keyphrase",
    "KeystrataError",
    "LeadingPhrase",
    "MaxSpan",
    "MultipartiteRank",
    "NounPhrases",
    "Pipeline",
    "PositionRank",
    "Prominence",
    "PromptRank",
    "SIFRank",
    "SIFRankPlus",
    "Sentence",
    "SingleRank",
    "Strata",
    "Summary",
    "SummaryPhrase",
    "TextRank",
    "TfIdf",
    "TopicRank",
    "Training",
    "UKERank",
    "WDRank",
    "Yake",
    "evaluate",
    "extract",
    "highlight",
    "leading_phrases",
    "salient_sentences",
    "summarize",
    "train",
]
