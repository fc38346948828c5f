"""WD-Rank and its paper's two supervised baselines, which are settings of one tagger."""

from dataclasses import dataclass, fields
from os import PathLike
from typing import Any, ClassVar, Self

from keystrata.encoders import ENGLISH_BERT
from keystrata.errors import OptionError, check_choice, check_range, check_whole
from keystrata.rankers.base import Ranker, Scorer, by_document
from keystrata.rankers.wdrank.model import load_model

PRESETS = ("paper",)


@dataclass(frozen=True, kw_only=True)
class WDRank(Ranker):
    """A tagger that joins an encoder and a Bi-LSTM (deep) with three features of a word (wide).

    Give ``model`` to extract, or the other options to ``train``.

    Args:
        model: A folder made by ``train``.
        encoder: A Hugging Face encoder or a local folder; None for static word vectors.
        word_vectors: A GloVe-format file of those; the shipped word-piece table if None.
        lstm: Whether there is a Bi-LSTM.
        tag_size: Dimensions for the part of speech; 0 leaves it out.
        position_size: Dimensions for the absolute position; 0 leaves it out.
        tfidf: Whether the word's TF-IDF is a feature.
        crf: Whether a CRF scores the sequence of labels.
        freeze_encoder: Train only the layers above the encoder, which is much quicker.
        learning_rate: Adam's, for the encoder.
        head_learning_rate: For the other layers. If None, 0.002 while an encoder is being
            trained and 0.006 otherwise; without ``refine``, the encoder's own and 0.002.
        batch_size: Windows of text in each step.
        refine: Go beyond the paper in training: standardise the logarithm of TF-IDF, start from
            the labels' shares, let the rates rise and fall, and choose the bias of "outside" on
            validation.
    """

    name = "wdrank"
    _summary = "a wide-and-deep tagger: BERT, a Bi-LSTM and word statistics"
    _needs = "a model from keystrata train"
    _english_only = True
    # The paper's setting, where the defaults differ. Checkpoints of version 1 rely on it.
    _literal_options: ClassVar[dict[str, Any]] = {
        "encoder": ENGLISH_BERT,
        "crf": False,
        "learning_rate": 3e-5,
        "refine": False,
    }

    model: str | PathLike[str] | None = None
    encoder: str | PathLike[str] | None = "sentence-transformers/all-MiniLM-L6-v2"
    word_vectors: str | PathLike[str] | None = None
    lstm: bool = True
    tag_size: int = 5
    position_size: int = 40
    tfidf: bool = True
    crf: bool = True
    freeze_encoder: bool = False
    learning_rate: float = 1e-4
    head_learning_rate: float | None = None
    batch_size: int = 4
    refine: bool = True

    def __post_init__(self) -> None:
        check_whole("tag_size", self.tag_size, 0, 1024)
        check_whole("position_size", self.position_size, 0, 1024)
        check_whole("batch_size", self.batch_size)
        check_range("learning_rate", self.learning_rate, 1e-9, 1)
        if self.head_learning_rate is not None:
            check_range("head_learning_rate", self.head_learning_rate, 1e-9, 1)
        if self.encoder is not None and self.word_vectors is not None:
            raise OptionError("word vectors take the encoder's place; add --no-encoder")
        for option in fields(self)[1:] if self.model is not None else ():
            literal = self._literal_options.get(option.name, option.default)
            if getattr(self, option.name) not in (option.default, literal):
                raise OptionError(
                    f"{option.name} is fixed when a model is trained; leave it out, or the model"
                )

    @classmethod
    def preset(cls, name: str, **options: Any) -> Self:
        """With "paper", the paper's literal setting; ``options`` overrule it."""
        check_choice("preset", name, PRESETS)
        return cls(**{**cls._literal_options, **options})

    def _scorer(self, threads: int | None) -> Scorer:
        if self.model is None:
            raise OptionError(
                f"{self.name} ships no weights; run keystrata train LABELLED.jsonl --method "
                f"{self.name} --output FOLDER, and then give --model FOLDER"
            )
        return by_document(load_model(self.model, threads).rank)


@dataclass(frozen=True, kw_only=True)
class BiLSTM(WDRank):
    """The tagger over static word vectors, with no wide features."""

    name = "bilstm"
    _summary = "a Bi-LSTM tagger over static word vectors (Alzaidy et al. 2019)"
    _literal_options: ClassVar[dict[str, Any]] = {"learning_rate": 3e-5, "refine": False}

    encoder: str | PathLike[str] | None = None
    tag_size: int = 0
    position_size: int = 0
    tfidf: bool = False
    crf: bool = False


@dataclass(frozen=True, kw_only=True)
class BiLSTMCRF(BiLSTM):
    """The same, with a CRF."""

    name = "bilstm-crf"
    _summary = "bilstm with a CRF over its labels (Alzaidy et al. 2019)"

    crf: bool = True
