"""The flags that say how inputs are read."""

import argparse
from dataclasses import fields

from keystrata.io.documents import INPUT_FORMATS
from keystrata.io.options import ReadOptions
from keystrata.text.languages import language_code


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"unknown encoding {name!r}; try utf-8") from None
    return name


def add(parser: argparse.ArgumentParser, labelled: bool = False) -> None:
    add = parser.add_argument_group("input").add_argument
    add("--input-format", choices=INPUT_FORMATS, help="by the file's extension if left out")
    add("--encoding", type=_encoding, help="detected if left out")
    add("--language", metavar="CODE", help="of the text, such as fr; default: detected")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--json-list", metavar="KEY", help="the list of documents in a JSON object; . for itself")
    add(
        "--text-column",
        dest="text_columns",
        action="append",
        metavar="NAME",
        help="default text, abstract, body or content; repeat it to join several",
    )
    add("--title-column", metavar="NAME", help="default title")
    add("--id-column", metavar="NAME", help="default id, or else the row's number")
    add("--language-column", metavar="NAME", help="holds each row's language")
    if labelled:
        add("--keyphrases-column", metavar="NAME", help="default keyphrases or keywords")
        add("--separator", metavar="TEXT", help="between keyphrases in a cell; default ; | or ,")
    add("--max-characters", type=int, metavar="N", help="in a document; default by the method")
    add("--max-unpacked-mb", type=int, metavar="N", help="of a compressed file; default 256")


def options(arguments: argparse.Namespace) -> ReadOptions:
    given = {option.name: getattr(arguments, option.name, None) for option in fields(ReadOptions)}
    given["text_columns"] = tuple(arguments.text_columns or ())
    given["language"] = None if arguments.language is None else language_code(arguments.language)
    return ReadOptions(**{name: value for name, value in given.items() if value is not None})
