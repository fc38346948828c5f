"""Training WD-Rank, or one of its baselines, and storing it."""

import random
import shutil
from collections.abc import Sequence
from os import fspath
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from keystrata.arrays import Floats
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.encoders.transformer import has_fast_bfloat16, load_encoder_stack
from keystrata.errors import KeystrataError
from keystrata.evaluation.matching import gold_keys
from keystrata.io.word_vectors import read_word_vectors
from keystrata.model_folder import writing_folder
from keystrata.onnx_export import export_onnx
from keystrata.rankers.base import Scorer, by_document
from keystrata.rankers.maths.counts import COUNTS, count_documents
from keystrata.rankers.wdrank import WDRank
from keystrata.rankers.wdrank import model as stored
from keystrata.rankers.wdrank.inputs import Reader
from keystrata.rankers.wdrank.labels import OUTSIDE
from keystrata.rankers.wdrank.static import StaticVectors
from keystrata.text.tagger import TAGGER
from keystrata.text.word_vectors import piece_vectors
from keystrata.text.words import split_words
from keystrata.training.cards import shareable_options
from keystrata.training.loop import rise_and_fall
from keystrata.training.validation import ValidatedLearner
from keystrata.training.wdrank.alignment import word_labels
from keystrata.training.wdrank.bias import BIASES, best_place, f1_by_bias
from keystrata.training.wdrank.crf import crf_loss
from keystrata.training.wdrank.network import WDRankNetwork
from keystrata.types import Document, LabelledDocument
from keystrata.version1.tagger import FIRST_FOLDER, first_tagger

_HEAD_RATE, _HEAD_RATE_OVER_FIXED_VECTORS = 2e-3, 6e-3  # see benchmarks/wdrank/settings.py
_POOL_STEPS = 25  # windows are batched by length within so many steps, to save padding
_LENGTH_STEP = 16
_SAMPLE = Document("Keyphrases say in a few words what a lengthy document is about.")

Inputs = dict[str, Any]


def _static_vectors(options: WDRank) -> StaticVectors:
    if options.word_vectors is None:
        return StaticVectors(piece_vectors(FIRST_FOLDER))
    return StaticVectors(*read_word_vectors(fspath(options.word_vectors)))


def _lighten_attention(encoder: Any, device: str) -> None:
    """On a CPU, dropout on attention weights and the fused kernel would double a step's time."""
    if device == "cpu":
        encoder.set_attn_implementation("eager")
    for module in encoder.modules():
        dropout = getattr(module, "dropout", None)
        if type(module).__name__.endswith("SelfAttention") and isinstance(dropout, nn.Dropout):
            dropout.p = 0.0


def _head_rate(options: WDRank, encoder_learns: bool) -> float:
    if options.refine:
        return _HEAD_RATE if encoder_learns else _HEAD_RATE_OVER_FIXED_VECTORS
    return options.learning_rate if encoder_learns else _HEAD_RATE


def _rounded_up(rows: Tensor, room: int) -> Tensor:
    """torch compiles its kernels anew for each length, which would nearly double the time."""
    length = rows.shape[1]
    return functional.pad(rows, (0, min(-length % _LENGTH_STEP, room - length)))


class WDRankLearner(ValidatedLearner):
    measure = "F1@M on present gold"

    def __init__(
        self,
        options: WDRank,
        documents: Sequence[LabelledDocument],
        validation: Sequence[LabelledDocument],
        frozen_outputs: dict[bytes, Tensor] | None = None,
    ) -> None:
        self._options, self._validation = options, validation
        self._frozen_outputs = {} if frozen_outputs is None else frozen_outputs
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._halve = (
            has_fast_bfloat16() if self._device == "cpu" else torch.cuda.is_bf16_supported()
        )

        source: PieceTokenizer | StaticVectors
        if options.encoder is None:
            source, encoder = _static_vectors(options), None
            width = source.table.shape[1]
        else:
            source, encoder = load_encoder_stack(fspath(options.encoder), torch.float32)
            encoder.requires_grad_(not options.freeze_encoder).config.use_cache = False
            _lighten_attention(encoder, self._device)
            width, self._room = encoder.config.hidden_size, source.max_length

        counts = count_documents((split_words(each.document) for each in documents), longest=1)
        self._reader = Reader(source, counts)
        self._examples = [window for each in documents for window in self._windows(each)]
        if not self._examples:
            raise KeystrataError("no keyphrase occurs as whole words of one sentence; label such")

        network = WDRankNetwork(options, encoder, width)
        if options.refine:
            network.start_from(
                tfidf=self._of_all_words("tfidf"), labels=self._of_all_words("labels")
            )
        self.network = self.parts = network.to(self._device)
        self.optimiser = self._optimiser()
        self._biases = BIASES if options.refine else (0.0,)

    def _of_all_words(self, name: str) -> Tensor:
        return torch.tensor(np.concatenate([example[name] for example in self._examples]))

    def _optimiser(self) -> torch.optim.Optimizer:
        options = self._options
        trained = {n: weight for n, weight in self.parts.named_parameters() if weight.requires_grad}
        lower = [trained.pop(name) for name in list(trained) if name.startswith("encoder.")]
        rate = options.head_learning_rate or _head_rate(options, encoder_learns=bool(lower))
        groups: list[dict[str, Any]] = [
            {"params": lower},
            {"params": list(trained.values()), "lr": rate},
        ]
        return torch.optim.Adam(groups, lr=options.learning_rate, fused=True)

    def _windows(self, labelled: LabelledDocument) -> list[Inputs]:
        """A document in which no keyphrase was found would only teach that there are none."""
        words = split_words(labelled.document)
        labels = word_labels(words, gold_keys(labelled))
        if (labels == OUTSIDE).all():
            return []
        windows = self._reader.windows(first_tagger().analyse(words), counted=True)
        return [{**window.inputs, "labels": labels[window.words]} for window in windows]

    def batches(self, epoch: int, shuffler: random.Random) -> list[list[Inputs]]:
        size = self._options.batch_size
        examples = shuffler.sample(self._examples, len(self._examples))
        for top in range(0, len(examples), size * _POOL_STEPS):
            pool = slice(top, top + size * _POOL_STEPS)
            examples[pool] = sorted(
                examples[pool], key=lambda e: len(e["pieces" if "pieces" in e else "tags"])
            )
        batches = [examples[top : top + size] for top in range(0, len(examples), size)]
        return shuffler.sample(batches, len(batches))

    def rate(self, done: float) -> float:
        return rise_and_fall(done) if self._options.refine else 1.0

    def _padded(self, rows: Sequence[Any]) -> Tensor:
        return pad_sequence(list(map(torch.as_tensor, rows)), batch_first=True).to(self._device)

    def _encode(self, batch: Sequence[Inputs]) -> Tensor:
        pieces, firsts = (self._padded([e[name] for e in batch]) for name in ("pieces", "firsts"))
        mask = self._padded([np.ones_like(example["pieces"]) for example in batch])
        pieces, mask = (_rounded_up(rows, self._room) for rows in (pieces, mask))
        with torch.autocast(self._device, torch.bfloat16, enabled=self._halve):
            return self.network.encode(pieces, firsts, mask)

    def _frozen(self, example: Inputs) -> Tensor:
        key = example["pieces"].tobytes() + example["firsts"].tobytes()
        if key not in self._frozen_outputs:
            self.network.encoder.eval()
            self._frozen_outputs[key] = self._encode([example])[0].half().cpu()
        return self._frozen_outputs[key].float()

    def _emissions(self, batch: Sequence[Inputs]) -> Tensor:
        if self.network.encoder is None:
            vectors = self._padded([example["vectors"] for example in batch])
        elif self._options.freeze_encoder:
            vectors = self._padded(list(map(self._frozen, batch)))
        else:
            vectors = self._encode(batch)
        wide = {n: self._padded([e[n] for e in batch]) for n in ("tags", "positions", "tfidf")}
        lengths = torch.tensor([len(example["tags"]) for example in batch], device=self._device)
        return self.network.label(vectors, **wide, lengths=lengths)

    def loss(self, batch: Sequence[Inputs]) -> Tensor:
        emissions = self._emissions(batch)
        labels = self._padded([example["labels"] for example in batch])
        real = self._padded([np.ones(len(example["labels"]), bool) for example in batch])
        if self._options.crf:
            return crf_loss(emissions, self.network.transitions, labels, real).sum() / real.sum()
        return functional.cross_entropy(emissions[real], labels[real])

    def as_model(self, biased: bool = True) -> stored.TaggerModel:
        @torch.no_grad()
        def network(inputs: Inputs) -> Floats:
            emissions = self._emissions([inputs])[0] + biased * self.network.biases
            scores: Floats = emissions.cpu().numpy()
            return scores

        self.network.eval()
        transitions = self.network.transitions.detach().cpu().numpy()
        return stored.TaggerModel(first_tagger(), self._reader, network, transitions)

    def scorer(self) -> Scorer:
        return by_document(self.as_model().rank)

    def trials(self) -> list[float]:
        return f1_by_bias(self.as_model(biased=False), self._validation, self._biases)

    def settle(self, trials: Sequence[float]) -> float:
        place = best_place(self._biases, trials)
        self.network.biases[OUTSIDE] = self._biases[place]
        return trials[place]

    def save(self, path: Path, card: str) -> None:
        source = self._reader.source
        options = shareable_options(self._options)
        settings: dict[str, Any] = {
            "options": options,
            "transitions": self.network.transitions.tolist(),
            "outside_bias": self.network.biases[OUTSIDE].item(),  # for the record: the graph has it
        }
        if isinstance(source, PieceTokenizer):
            settings["max_length"] = source.max_length
        sample = next(self._reader.windows(first_tagger().analyse(split_words(_SAMPLE))))
        examples = {name: (torch.tensor(array), 0) for name, array in sample.inputs.items()}
        with writing_folder(path, self._options.name, settings, card) as folder:
            export_onnx(self.network.cpu(), examples, ["scores"], folder / stored.NETWORK)
            self._reader.counts.write(folder / COUNTS)
            shutil.copyfile(FIRST_FOLDER / TAGGER, folder / TAGGER)
            if isinstance(source, PieceTokenizer):
                source.backend.save(str(folder / stored.TOKENIZER))
            elif isinstance(source, StaticVectors):
                source.write(folder)
