"""Extract the keyphrases of text files, JSONL files or standard input."""

import argparse
from pathlib import Path

from keystrata.cli import options
from keystrata.cli.output import check_output, open_output, report
from keystrata.extractor import Extractor
from keystrata.io.documents import INPUT_FORMATS, Unreadable, read_documents
from keystrata.io.sources import STANDARD_INPUT, check_readable
from keystrata.io.writers import FORMATS, Result
from keystrata.progress import with_progress
from keystrata.rankers import DEFAULT_METHOD
from keystrata.selection import Selection


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, or - for standard input (the default)")
    add("--method", default=DEFAULT_METHOD, metavar="NAME", help="see: keystrata methods")
    add("--top-k", type=options.count_or_all, default=10, metavar="N|all", help="default 10")
    add("--format", choices=FORMATS, help="default table, or jsonl for an --output so named")
    add("--output", type=Path, metavar="FILE", help="default standard output")
    add("--input-format", choices=INPUT_FORMATS, help="by the file's extension if left out")
    options.add_run_flags(parser)
    options.add_selection_flags(parser)
    options.add_method_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    paths = arguments.inputs or [STANDARD_INPUT]
    for path in paths:
        check_readable(path)
    check_output(arguments.output, paths)
    selection = Selection(arguments.top_k, **options.selection_options(arguments))
    (ranker,) = options.build_rankers([arguments.method], arguments)
    extractor = Extractor(ranker, threads=arguments.threads)
    named = arguments.output and arguments.output.suffix.lower().lstrip(".")
    render = FORMATS.get(arguments.format or named, FORMATS["table"])

    documents = (
        document
        for path in paths
        for document in read_documents(path, arguments.input_format, arguments.encoding)
    )
    failed = False
    with open_output(arguments.output) as output:
        # Results that scroll by in the terminal are their own progress, and would garble a bar.
        for document in with_progress(documents, "extracting", not output.isatty()):
            if isinstance(document, Unreadable):
                failed = True
                report(document.error)
                output.write(render(Result(document.id, error=document.error)))
            else:
                phrases = selection.apply(extractor._rank(document))
                output.write(render(Result(document.id, phrases)))
            output.flush()
    return int(failed)
