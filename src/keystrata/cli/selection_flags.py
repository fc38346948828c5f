"""The flags that steer the result of every method."""

import argparse
from typing import Any

from keystrata.io.sources import read_list
from keystrata.selection.options import OPTIONS, Option, SelectionOptions


def count_or_all(value: str) -> int | None:
    if value == "all":
        return None
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1, or all, not {value!r}")
    return int(value)


def _file_argument(name: str, option: Option) -> str:
    """The records of runs hold the arguments' names, so these stay as they are."""
    return f"{name}_file" if option.flag else name


def add(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("steering, for every method").add_argument
    for name, option in OPTIONS.items():
        flag = "--" + name.replace("_", "-")
        if option.kind == "switch":
            add(flag, action="store_true", help=option.help)
        elif option.kind == "count":
            add(flag, type=int, metavar="N", help=option.help)
        elif option.kind == "number":
            add(flag, type=float, default=option.default, metavar="X", help=option.help)
        elif option.kind == "vocabulary":
            add(flag, metavar="FILE", help=option.help)
        if option.flag:
            add(option.flag, action="append", metavar="TEXT", help=f"{option.help}; repeatable")
        if option.file_flag:
            what = "the same" if option.flag else option.help
            dest = _file_argument(name, option)
            add(option.file_flag, dest=dest, metavar="FILE", help=f"{what}, one a line")


def _phrases(arguments: argparse.Namespace, name: str, option: Option) -> list[str] | None:
    typed = option.flag and getattr(arguments, option.flag[2:].replace("-", "_"))
    file = option.file_flag and getattr(arguments, _file_argument(name, option))
    return [*read_list(file), *(typed or [])] if file else typed or None


def options(arguments: argparse.Namespace) -> SelectionOptions:
    given: Any = {
        name: _phrases(arguments, name, o) if o.kind == "phrases" else getattr(arguments, name)
        for name, o in OPTIONS.items()
    }
    chosen: SelectionOptions = given
    return chosen
