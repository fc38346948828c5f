"""Serve extraction over HTTP. A key in KEYSTRATA_API_KEY is then asked of every client."""

import argparse
import os
import socket
from pathlib import Path

from keystrata.batch.pool import share_threads, usable_cores
from keystrata.cli.output import report
from keystrata.errors import KeystrataError, OptionError, check_count, check_whole, require_extra
from keystrata.model_folder import lasting_name
from keystrata.rankers import as_ranker, default_method, stored_class
from keystrata.server.limits import Limits
from keystrata.server.offer import Offer
from keystrata.text.languages import language_code
from keystrata.vocabulary import as_vocabulary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, limits = parser.add_argument, Limits()
    add("--host", default="127.0.0.1", help="default 127.0.0.1")
    add("--port", type=int, default=8000, help="default 8000; 0 for any free one")
    add("--method", nargs="+", action="extend", default=[], metavar="NAME", help="to offer")
    add("--model", nargs="+", action="extend", default=[], metavar="FOLDER", help="to offer")
    add("--language", metavar="CODE", help="of documents that name none; default: detect it")
    add("--vocabulary", metavar="FILE", help="tag every document with these terms of your own")
    add("--threads", type=int, metavar="N", help="the most for one document")
    add("--max-characters", type=int, metavar="N", help="in a document; default by the method")
    for flag, default, meaning in (
        ("--max-request-mb", limits.max_request_mb, "in a request's body"),
        ("--max-batch", limits.max_batch, "documents in a request"),
        ("--max-queue", limits.max_queue, "requests under way, past which the answer is 503"),
    ):
        add(flag, type=int, default=default, metavar="N", help=f"{meaning}; default {default}")
    add("--workers", type=int, metavar="N", help="processes at work; default: one for each core")


def _offer(arguments: argparse.Namespace) -> Offer:
    check_count("threads", arguments.threads)
    check_count("max_characters", arguments.max_characters)
    language = arguments.language and language_code(arguments.language)
    rankers = {name: as_ranker(name) for name in arguments.method}
    for folder in arguments.model:
        if (name := Path(folder).resolve().name) in rankers:
            raise OptionError(f"two models would be offered as {name}; rename a folder")
        rankers[name] = stored_class(folder)(model=lasting_name(folder))
    if by_language := not rankers:
        name = default_method(language or "en")
        rankers[name] = as_ranker(name)
    vocabulary = None if arguments.vocabulary is None else as_vocabulary(arguments.vocabulary)
    threads, max_characters = arguments.threads, arguments.max_characters
    return Offer(rankers, by_language, language, threads, max_characters, vocabulary)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise KeystrataError(
            f"cannot listen on {host}, port {port} ({error.strerror}); "
            "choose another --host or --port"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(arguments: argparse.Namespace) -> int:
    check_whole("port", arguments.port, 0, 65535)
    offer, workers = _offer(arguments), arguments.workers
    if workers is None:  # a large network uses the cores itself, and each copy takes much memory
        workers = 1 if any(map(offer.is_slow, offer.rankers)) else usable_cores()
    limits = Limits(arguments.max_request_mb, arguments.max_batch, arguments.max_queue, workers)
    require_extra("server", "keystrata serve", "fastapi", "uvicorn")
    import uvicorn

    from keystrata.server.app import make_app
    from keystrata.server.connection import Connection

    with _listen(arguments.host, arguments.port) as listener:
        offer.index_vocabulary()
        share_threads(workers)
        app = make_app(offer, limits, os.environ.get("KEYSTRATA_API_KEY") or None)
        host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
        report(f"serving on http://{host}:{listener.getsockname()[1]}")
        uvicorn.Server(uvicorn.Config(app, http=Connection, log_level="warning")).run([listener])
    return 0
