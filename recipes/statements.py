"""The shipped model of statements, in about a minute: python -m recipes.statements DATA

Run it again after any change to the English tagger, the word-piece vectors or the grammar.
"""

import hashlib
import random
from collections.abc import Iterator
from dataclasses import asdict, replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, embedding, embedding_bag

from benchmarks.report import print_table
from keystrata import Document
from keystrata.model_folder import writing_folder
from keystrata.onnx_export import export_onnx
from keystrata.rankers.statements.choice import Cut
from keystrata.rankers.statements.features import TRAIT_ROWS, network_inputs, piece_table
from keystrata.rankers.statements.model import FOLDER, NETWORK, load_statements, parsed
from keystrata.rankers.statements.roles import Role
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.selection import Selection
from keystrata.text.tagger import CONTEXT_WIDTH, TAGGER
from keystrata.text.word_vectors import piece_vectors
from keystrata.text.words import split_words
from recipes.corpus import command_parser
from recipes.opinions import Marked, matches, measure, read_reviews, read_tickets

_WORD_WIDTH, _SPAN_WIDTH, _DROPOUT = 64, 96, 0.25
_EPOCHS, _BATCH, _RATE, _DECAY = 5, 16, 3e-3, 0.05
_TICKET_REPEATS = 3
# Stricter cuts and longer statements score higher on reviews, but lose a ticket's second complaint
# and make fewer statements alike across a collection. The recipe prints the alternatives.
_CUT = Cut(word_cost=0.07, least=0.2, share_of_best=0.25, negated_share=0.25, floor=0.03)
_TITLE_ODDS = 1.5
_CARD = """\
# statements

Ranks the statements that the grammar finds in English text, for `Strata(style="statements")`.
It reads the shipped English tagger's context vectors and word-piece vectors, and holds neither.
`python -m recipes.statements DATA` makes it.

| Trained on | Labels | Terms |
|---|---|---|
| {reviews:,} product reviews: the training split of DMASTE (Xu et al. 2023) | \
its annotators' opinion spans | NJUNLP/DMASTE is MIT; the text is Amazon customers' |
| {tickets} short support tickets in `recipes/statement_tickets.txt` | \
model-written and model-labelled | the project's licence |

It has seen no real tickets, and no text but English. A score is the chance that the reviews'
annotators would mark the statement as an opinion; it says nothing of praise or blame.
"""

_Batch = tuple[dict[str, Tensor], Tensor, Tensor]  # inputs, and labels of candidates and of words


class Network(nn.Module):
    """It takes only maxima over words, which do not depend on how many texts are read at once."""

    def __init__(self) -> None:
        super().__init__()
        self.meaning_scale = 1 / (3 * float(piece_vectors().std()))
        self.meaning = nn.Linear(piece_vectors().shape[1], _WORD_WIDTH, bias=False)
        self.context = nn.Linear(CONTEXT_WIDTH, _WORD_WIDTH)
        self.roles = nn.Parameter(0.1 * torch.randn(len(Role), _WORD_WIDTH))
        self.traits = nn.Parameter(0.05 * torch.randn(TRAIT_ROWS, _SPAN_WIDTH))
        self.span = nn.Linear(8 * _WORD_WIDTH, _SPAN_WIDTH)
        self.span_logit, self.word_logit = nn.Linear(_SPAN_WIDTH, 1), nn.Linear(_WORD_WIDTH, 1)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, meanings, context, roles, inside, cores, before, after, traits):
        """Each candidate's logit; in training also each word's, of being part of an opinion."""
        meanings = self.dropout(meanings.float() * self.meaning_scale)
        words = (
            self.meaning(meanings) + self.context(context) + embedding(roles, self.roles)
        ).relu()
        rows = torch.cat([words.new_zeros(1, _WORD_WIDTH), words])  # the first is for no word
        points = torch.stack([inside[:, 0], inside[:, -1], cores, before[:, 0], after[:, 0]], 1)
        parts = [self._greatest(rows, places + 1) for places in (inside, before, after)]
        span = self.span(
            self.dropout(torch.cat([*parts, embedding(points + 1, rows).flatten(1)], 1))
        )
        for column in traits.unbind(1):
            span = span + embedding(column, self.traits)
        logits = self.span_logit(span.relu())[:, 0]
        return (logits, self.word_logit(words)[:, 0]) if self.training else logits

    def _greatest(self, rows: Tensor, places: Tensor) -> Tensor:
        if self.training:  # the same, and much quicker to differentiate
            return embedding_bag(places, rows, mode="max")
        return embedding(places, rows).amax(1)


def _batch(texts: list[Marked]) -> _Batch:
    words = split_words([Document(marked.text) for marked in texts])
    analysis, parse = parsed(words)
    candidates = parse.candidates()
    inputs = network_inputs(analysis, piece_table(words), parse, candidates)
    opinions = [
        (offset + start, offset + end)
        for marked, offset in zip(texts, words.body_offsets, strict=True)
        for start, end in marked.opinions
    ]
    spans = np.column_stack((words.starts[candidates.starts], words.ends[candidates.stops - 1]))
    first = candidates.starts[0] - inputs["inside"][0, 0]
    read = np.column_stack((words.starts, words.ends))[first : first + len(inputs["roles"])]
    labels = matches(spans, opinions).any(axis=1), matches(opinions, read).any(axis=0)
    tensors = {name: torch.tensor(array) for name, array in inputs.items()}
    return tensors, *(torch.tensor(each).float() for each in labels)


def _trained(batches: list[_Batch]) -> Network:
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY, fused=True)
    steps = _EPOCHS * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, steps, pct_start=0.1)
    for _ in range(_EPOCHS):
        for inputs, *labels in random.sample(batches, len(batches)):
            optimiser.zero_grad()
            sum(map(binary_cross_entropy_with_logits, network(**inputs), labels)).backward()
            optimiser.step()
            schedule.step()
    return network


def _validation(sets: dict[str, list[Marked]]) -> Iterator[list[object]]:
    cuts = {
        "as shipped": _CUT,
        "stricter": replace(_CUT, least=0.4, share_of_best=1, negated_share=1),
        "longer": replace(_CUT, word_cost=0.02),
    }
    for name, texts in sets.items():
        words = split_words([Document(marked.text) for marked in texts])
        for label, cut in cuts.items():
            lists = Selection().apply(replace(load_statements(), cut=cut).rank(words, None))
            spans = [[phrase.spans[0] for phrase in listed] for listed in lists]
            yield [name, label, *measure(texts, spans).values()]


def main() -> None:
    data = command_parser(__doc__).parse_args().data
    random.seed(0)
    torch.manual_seed(0)
    reviews, tickets = read_reviews(data, "train"), read_tickets("train")
    texts = reviews + tickets * _TICKET_REPEATS
    random.shuffle(texts)
    batches = [_batch(texts[top : top + _BATCH]) for top in range(0, len(texts), _BATCH)]
    network = _trained(batches)

    settings = {
        "cut": asdict(_CUT),
        "title_odds": _TITLE_ODDS,
        "trained_with": {  # so that a test can tell when the model is out of date
            "tagger": hashlib.sha256((ENGLISH_FOLDER / TAGGER).read_bytes()).hexdigest(),
            "piece_vectors": hashlib.sha256(piece_vectors()).hexdigest(),
        },
    }
    card = _CARD.format(reviews=len(reviews), tickets=len(tickets))
    with writing_folder(FOLDER, "statements", settings, card) as folder:
        examples = {name: (example, 0) for name, example in batches[0][0].items()}
        export_onnx(network, examples, ["logits"], folder / NETWORK)

    sets = {"reviews": read_reviews(data, "validation"), "tickets": read_tickets("validation")}
    header = ["", "cut", "precision", "recall", "F1", "words", "negation kept"]
    print_table("Validation", header, _validation(sets))


if __name__ == "__main__":
    main()
