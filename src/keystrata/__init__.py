"""Keystrata finds the phrases that say what a document is about.

The names below are the public interface; every submodule is private.
"""

from keystrata.encoders import Encoder, Encoding
from keystrata.errors import KeystrataError
from keystrata.evaluation.evaluate import Evaluation, evaluate
from keystrata.evaluation.metrics import Estimate
from keystrata.extractor import Extractor, extract, salient_sentences
from keystrata.rankers.joint import Joint
from keystrata.rankers.pipeline import Pipeline
from keystrata.rankers.strata import Strata
from keystrata.rankers.ukerank import UKERank
from keystrata.text.candidates import Dictionary, MaxSpan, NounPhrases
from keystrata.training.train import Training, train
from keystrata.types import Document, Keyphrase, Sentence

__version__ = "0.1.0"

__all__ = [
    "Dictionary",
    "Document",
    "Encoder",
    "Encoding",
    "Estimate",
    "Evaluation",
    "Extractor",
    "Joint",
    "Keyphrase",
    "KeystrataError",
    "MaxSpan",
    "NounPhrases",
    "Pipeline",
    "Sentence",
    "Strata",
    "Training",
    "UKERank",
    "evaluate",
    "extract",
    "salient_sentences",
    "train",
]
