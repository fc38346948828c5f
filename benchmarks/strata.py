"""The accuracy of `strata`, its styles, adaptation and ablations: python -m benchmarks.strata DATA

The ablations are shown if `python -m recipes.strata DATA --ablations` has put them in the cache.
"""

import tempfile
from pathlib import Path

from benchmarks.report import print_table
from keystrata import Extractor, Strata, evaluate, train
from keystrata.rankers.strata import SUBJECT_STYLES
from recipes.corpus import command_parser, read_split

SETS = (
    *("inspec", "duc2001", "semeval2010_short", "semeval2010"),
    *("kp20k_sample", "papyrus", "semeval2017"),
)


def _adaptation(data: Path) -> list[str]:
    training, validation, test = (
        read_split(data, "inspec", s) for s in ("train", "validation", "test")
    )
    with tempfile.TemporaryDirectory() as folder:
        run = train(training, Path(folder, "model"), validation=validation, progress=True)
        extractors = Extractor(), Extractor(model=run.folder)
        return [str(evaluate(test, extractor).scores["F1@10"]) for extractor in extractors]


def main() -> None:
    arguments = command_parser(__doc__).parse_args()
    methods = {style: Strata(style=style) for style in SUBJECT_STYLES}
    methods |= {p.name: Strata(model=p) for p in sorted(arguments.cache.glob("strata/no-*"))}
    sets = [read_split(arguments.data, name, "test") for name in SETS]
    scores = {
        label: [evaluate(test, Extractor(method, language="en")).scores["F1@10"] for test in sets]
        for label, method in methods.items()
    }
    rows = [[label, *(score.value for score in found)] for label, found in scores.items()]
    rows.insert(1, ["its 95% interval", *(f"{s.low:.1f}-{s.high:.1f}" for s in scores["blend"])])
    print_table("Strict F1@10", ["", *SETS], rows)
    print_table(
        "Inspec test", ["shipped", "adapted on Inspec train"], [_adaptation(arguments.data)]
    )


if __name__ == "__main__":
    main()
