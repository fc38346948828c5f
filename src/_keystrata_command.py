"""The `keystrata` command's entry point. It is outside the package, to run before its imports."""

import os
import signal
import sys


def _leave(*details: object) -> None:
    print("keystrata: interrupted", file=sys.stderr, flush=True)
    os._exit(130)


def main() -> int:
    # Ctrl-C within an import gives a traceback, and a compiled module may turn it into any error.
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, _leave)
    from keystrata.cli.main import main as run

    signal.signal(signal.SIGINT, usual)
    return run()
