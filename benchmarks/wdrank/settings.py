"""How the defaults were chosen, and the best setting: python -m benchmarks.wdrank.settings DATA

Parts: static, minilm and large. Only the last reads a test split.
"""

from benchmarks.report import print_table
from benchmarks.wdrank.runs import INSPEC, MEASURES, SUBSTITUTE, Run, Runs
from keystrata import WDRank
from keystrata.evaluation.metrics import estimate
from recipes.corpus import command_parser

_LARGE = Run(WDRank(encoder="FacebookAI/roberta-base", learning_rate=5e-5), INSPEC, epochs=3)


def static(runs: Runs) -> None:
    def row(rate: float) -> list[object]:
        options = WDRank(encoder=None, head_learning_rate=rate)
        both = Run(options, INSPEC, epochs=4), Run(options, SUBSTITUTE, epochs=2)
        return [str(rate), *map(runs.validation, both)]

    header = ["the new layers' rate", INSPEC, SUBSTITUTE]
    print_table("Validation F1@M on static vectors", header, map(row, (2e-3, 6e-3, 2e-2)))


def minilm(runs: Runs) -> None:
    changes = [
        {},
        {"learning_rate": 3e-4},
        {"learning_rate": 3e-5},
        {"crf": False},
    ]
    rows = (
        [change or "the defaults", runs.validation(Run(WDRank(**change), INSPEC, epochs=2))]
        for change in changes
    )
    print_table("Validation F1@M on MiniLM", ["setting", INSPEC], rows)


def large(runs: Runs) -> None:
    row = [runs.validation(_LARGE), *estimate(runs.test(_LARGE)).values()]
    print_table(f"{_LARGE.options.encoder} on Inspec", ["validation F1@M", *MEASURES], [row])


PARTS = {part.__name__: part for part in (static, minilm, large)}

if __name__ == "__main__":
    parser = command_parser(__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(PARTS))
    arguments = parser.parse_args()
    for part in arguments.parts:
        PARTS[part](Runs(arguments.data, arguments.cache))
