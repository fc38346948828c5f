"""A summary in the terminal, and in the data formats."""

from collections.abc import Iterator
from itertools import groupby

from keystrata.output.destination import Destination
from keystrata.output.page import counted
from keystrata.output.terminal import aligned, printable
from keystrata.summary.options import SummaryOptions
from keystrata.summary.result import Summary, SummaryPhrase, readable
from keystrata.summary.study import Study

_NOTHING_RISING = "no phrase is rising beyond chance"


def why_empty(options: SummaryOptions) -> str:
    if options.rising:
        return _NOTHING_RISING
    return "no phrase stands out beyond chance" if options.grouped else "no phrases"


def as_tables(study: Study, top_k: int | None, group_column: str | None) -> Iterator[str]:
    options, census = study.options, study.census()

    def table(phrases: list[SummaryPhrase], if_empty: str) -> str:
        rows = [["", *map(printable, row)] for row in readable(phrases, census)]
        return aligned(rows) if phrases else f"  ({if_empty})\n"

    summary = study.summary(top_k, options.rising)
    yield ", ".join(census.facts()) + "\n"
    if not census.groups:
        yield table(summary, why_empty(options))
    by_group = {name: list(phrases) for name, phrases in groupby(summary, lambda p: p.group)}
    for name, size in census.groups.items():
        heading = printable(f"{group_column}: {name} ({counted(size, 'document')})")
        yield f"\n{heading}\n{table(by_group.get(name, []), why_empty(options))}"
    if options.dated and not options.rising:
        rising = list(study.findings.described(None, study.findings.rising(None, top_k)))
        yield f"\nrising\n{table(rising, _NOTHING_RISING)}"


def write_rows(summary: Summary, destination: Destination) -> None:
    if destination.format in ("json", "jsonl"):
        destination.write_rows(summary._records(), columns=())
        return
    rows = summary._rows()
    for row in rows if destination.flat else ():
        row |= {name: "; ".join(map(str, row[name])) for name in ("variants", "examples")}
    destination.write_rows(rows, summary._columns())
