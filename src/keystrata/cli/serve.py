"""Serve extraction over HTTP. A key in KEYSTRATA_API_KEY is then asked of every client."""

import argparse
import os
import socket
from pathlib import Path

from keystrata.cli.output import report
from keystrata.errors import KeystrataError, OptionError, check_whole, require_extra
from keystrata.extractor import Extractor
from keystrata.server.limits import Limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, limits = parser.add_argument, Limits()
    add("--host", default="127.0.0.1", help="default 127.0.0.1")
    add("--port", type=int, default=8000, help="default 8000; 0 for any free one")
    add("--method", nargs="+", action="extend", default=[], metavar="NAME", help="to offer")
    add("--model", nargs="+", action="extend", default=[], metavar="FOLDER", help="to offer")
    add("--language", metavar="CODE", help="of documents that name none; default en")
    add("--threads", type=int, metavar="N", help="the most for one document")
    add("--max-characters", type=int, metavar="N", help="in a document; default by the method")
    for flag, default, meaning in (
        ("--max-request-mb", limits.max_request_mb, "in a request's body"),
        ("--max-batch", limits.max_batch, "documents in a request"),
        ("--max-queue", limits.max_queue, "requests under way, past which the answer is 503"),
        ("--workers", limits.workers, "requests worked on at once, in threads"),
    ):
        add(flag, type=int, default=default, metavar="N", help=f"{meaning}; default {default}")


def _extractors(arguments: argparse.Namespace) -> dict[str, Extractor]:
    """By the names that clients use. The first is the default."""
    shared = {name: getattr(arguments, name) for name in ("language", "threads", "max_characters")}
    offered = {name: Extractor(name, **shared) for name in arguments.method}
    for folder in arguments.model:
        if (name := Path(folder).resolve().name) in offered:
            raise OptionError(f"two models would be offered as {name}; rename a folder")
        offered[name] = Extractor(model=folder, **shared)
    if not offered:
        default = Extractor(**shared)
        offered[default.method] = default
    return offered


def run(arguments: argparse.Namespace) -> int:
    check_whole("port", arguments.port, 0, 65535)
    limits = Limits(
        arguments.max_request_mb, arguments.max_batch, arguments.max_queue, arguments.workers
    )
    require_extra("server", "keystrata serve", "fastapi", "uvicorn")
    import uvicorn

    from keystrata.server.app import make_app

    app = make_app(_extractors(arguments), limits, os.environ.get("KEYSTRATA_API_KEY") or None)
    six = ":" in arguments.host
    try:
        family = socket.AF_INET6 if six else socket.AF_INET
        listener = socket.create_server(
            (arguments.host, arguments.port), family=family, backlog=2048
        )
    except OSError as error:
        raise KeystrataError(
            f"cannot listen on {arguments.host}, port {arguments.port} ({error.strerror}); "
            "choose another --host or --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    host = f"[{arguments.host}]" if six else arguments.host
    report(f"serving on http://{host}:{listener.getsockname()[1]}")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    return 0
