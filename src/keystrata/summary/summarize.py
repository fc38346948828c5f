"""The public function."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, zip_longest
from typing import Any, Literal, Unpack

from keystrata.batch.workers import local_workers
from keystrata.errors import KeystrataError, OptionError, check_count, check_whole
from keystrata.extractor import Extractor
from keystrata.output.spool import Spool
from keystrata.rankers.base import Ranker
from keystrata.rankers.strata import Strata
from keystrata.selection import Selection, SelectionOptions
from keystrata.summary.corpus import Corpus, Record, Stored
from keystrata.summary.options import SummaryOptions
from keystrata.summary.result import Summary
from keystrata.summary.study import Study
from keystrata.types import Document, as_document

_ENDED: Any = object()


def summarize(
    documents: Iterable[str | Document | None],
    *,
    groups: Iterable[object] | None = None,
    dates: Iterable[object] | None = None,
    top_k: int | None = 20,
    period: Literal["day", "week", "month", "quarter", "year"] | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    rising: bool = False,
    keep_repeats: bool = False,
    keep_boilerplate: bool = False,
    style: str | None = None,
    method: str | Ranker | Extractor | None = None,
    language: str | None = None,
    workers: int = 1,
    **options: Unpack[SelectionOptions],
) -> Summary:
    """The leading phrases of a collection, or with groups what sets each apart from the rest.

    Args:
        documents: Texts, such as a column of a table. An example is named by its document's id,
            or else by its label in a pandas Series, or else by its place from 0.
        groups: Each document's group.
        dates: Each document's date, as a date or as it was saved.
        top_k: How many phrases, for each group; all of them if None.
        period: What dates are counted by; chosen by their span if None.
        date_order: How to read 01/02/2024, where the other dates do not tell.
        rising: List only the phrases that are rising, the surest first.
        keep_repeats: Count every copy of a text, and not just one in each group.
        keep_boilerplate: Read the lines that recur across documents too.
        style: Of the default method, such as "statements".
        method: As for ``Extractor``; or an extractor, with its own language and model.
        language: The documents' language, as for ``Extractor``.
        workers: Processes to share the work.
    """
    check_count("top_k", top_k)
    check_whole("workers", workers)
    for name, column in (("documents", documents), ("groups", groups), ("dates", dates)):
        if isinstance(column, str | bytes | Document | Mapping) or hasattr(column, "columns"):
            raise TypeError(f'{name} takes a list, or one column of a table, as in table["text"]')
    wanted = SummaryOptions(
        grouped=groups is not None,
        dated=dates is not None,
        period=period,
        date_order=date_order,
        rising=rising,
        keep_repeats=keep_repeats,
        keep_boilerplate=keep_boilerplate,
    )
    selection, extractor = Selection(**options), _extractor(method, style, language)
    with Spool[Stored]() as spool, local_workers(workers) as pool:
        corpus = Corpus(_records(documents, groups, dates), wanted, spool)
        study = Study(corpus, wanted, extractor, selection, pool)
    for error in corpus.errors.values():
        raise KeystrataError(error)
    return study.summary(top_k, rising)


def _extractor(
    method: str | Ranker | Extractor | None, style: Any, language: str | None
) -> Extractor:
    if style is not None:
        if method not in (None, Strata.name):
            raise OptionError("style is the default method's; leave out the style or the method")
        method = Strata(style=style)
    if not isinstance(method, Extractor):
        return Extractor(method, language=language)
    if language is not None:
        raise OptionError("an Extractor has its own language; give the language to it")
    return method


def _records(
    documents: Iterable[str | Document | None],
    groups: Iterable[object] | None,
    dates: Iterable[object] | None,
) -> Iterator[Record]:
    labels = iter(getattr(documents, "index", ()) if hasattr(documents, "iloc") else count())
    given = {"documents": documents, "groups": groups, "dates": dates}
    columns = {name: column for name, column in given.items() if column is not None}
    for values in zip_longest(*columns.values(), fillvalue=_ENDED):
        row: dict[str, Any] = dict(zip(columns, values, strict=True))
        if short := [name for name, value in row.items() if value is _ENDED]:
            raise OptionError(
                f"{' and '.join(columns)} must be equally long, but the {short[0]} end first"
            )
        document, label = as_document(row["documents"]), next(labels)
        if document.id is None:
            document = replace(document, id=label)
        yield Record(document, f"document {document.id!r}", row.get("groups"), row.get("dates"))
