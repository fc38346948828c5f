"""`joint` in int8 ONNX and bfloat16 against float32 torch: python -m benchmarks.runtimes DATA

`--speed` times a few documents on one core. Otherwise all of Inspec test is scored.
"""

import time
from unittest.mock import patch

from benchmarks.report import print_table
from benchmarks.timing import use_one_core
from keystrata import Extractor, Joint, evaluate
from keystrata.encoders import ENGLISH_BERT, transformer
from recipes.corpus import command_parser, read_split

_TIMED_DOCUMENTS = 30


def main() -> None:
    parser = command_parser(__doc__)
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    test = read_split(arguments.data, "inspec", "test")
    with patch.object(transformer, "has_fast_bfloat16", return_value=False):
        plain = transformer.TransformerEncoder(ENGLISH_BERT, 1)
    rankers = {"torch, float32": Joint(encoder=plain), "ONNX, int8": Joint(runtime="onnx")}
    if transformer.has_fast_bfloat16():
        rankers["torch, bfloat16"] = Joint(runtime="torch")
    extractors = {label: Extractor(ranker, threads=1) for label, ranker in rankers.items()}
    if not arguments.speed:
        rows = (
            [label, evaluate(test, each).scores["F1@10"].value]
            for label, each in extractors.items()
        )
        print_table("Inspec", ["runtime", "strict F1@10"], rows)
        return

    use_one_core()
    seconds = dict.fromkeys(extractors, 0.0)
    for index, labelled in enumerate(test[: _TIMED_DOCUMENTS + 1]):
        for label, extractor in extractors.items():
            start = time.perf_counter()
            extractor.extract(labelled.document)
            seconds[label] += (time.perf_counter() - start) * (index > 0)  # the first warms up
    rows = [[label, seconds["torch, float32"] / own] for label, own in seconds.items()]
    print_table("Inspec", ["runtime", "speed against float32"], rows)


if __name__ == "__main__":
    main()
