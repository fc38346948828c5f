"""Encoders fed as their cards say, and plainly: python -m benchmarks.encoders DATA"""

from collections.abc import Iterator
from copy import copy
from pathlib import Path

from benchmarks.report import print_table
from keystrata import EmbedRank, Extractor, SIFRank
from keystrata.encoders import ONNX_MINILM, Encoder, load_encoder
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.evaluation.comparison import Contender, differences, signed
from keystrata.evaluation.evaluate import evaluate_each
from keystrata.selection import Selection
from recipes.corpus import command_parser, read_split

_E5 = "intfloat/e5-small-v2"
_MEASURE = "F1@10"


def _fed(name: str, max_length: int, prompt: str = "") -> Encoder:
    encoder = copy(load_encoder(name, 1))
    encoder._tokenizer = tokenizer = PieceTokenizer(encoder._tokenizer.backend, max_length)
    opening = tokenizer.backend.encode(prompt, add_special_tokens=False).ids
    tokenizer.prefix += opening
    tokenizer.window -= len(opening)
    return encoder


def _rows(data: Path, count: int) -> Iterator[list[object]]:
    trials = [  # A window matters only to long texts.
        ("MiniLM, windows of 256", "news_health", _fed(ONNX_MINILM, 512), _fed(ONNX_MINILM, 256)),
        ('e5-small-v2, "query: "', "inspec", _fed(_E5, 512), _fed(_E5, 512, "query:")),
    ]
    for label, corpus, *encoders in trials:
        documents = read_split(data, corpus, "validation")[:count]
        for kind in (EmbedRank, SIFRank):
            extractors = (Extractor(kind(encoder=each)) for each in encoders)
            before, after = (
                Contender(kind.name, *evaluate_each(documents, extractor, Selection(None)))
                for extractor in extractors
            )
            scores = [each.evaluation.scores[_MEASURE].value for each in (before, after)]
            gain = signed(differences(after, before)[_MEASURE])
            yield [label, f"{len(documents)} of {corpus}", kind.name, *scores, gain]


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--documents", type=int, default=100)
    arguments = parser.parse_args()
    header = ["encoder", "documents", "method", "plainly", "by the card", "difference"]
    print_table(
        f"Strict {_MEASURE} on validation", header, _rows(arguments.data, arguments.documents)
    )


if __name__ == "__main__":
    main()
