"""How the defaults were chosen, and the best setting: python -m benchmarks.wdrank.settings DATA

Parts: static, minilm and large. Only the last reads a test split.
"""

from benchmarks.report import print_table
from benchmarks.wdrank.runs import INSPEC, MEASURES, SUBSTITUTE, Run, Runs, run_parts
from keystrata import WDRank
from keystrata.evaluation.metrics import estimate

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


if __name__ == "__main__":
    run_parts(__doc__, static, minilm, large)
