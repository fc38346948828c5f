"""The routes."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from fastapi.security import HTTPBearer

from keystrata import __version__
from keystrata.batch.job import result_of
from keystrata.errors import KeystrataError, LimitError, check_choice
from keystrata.extractor import Extractor, engine_of, phrases_or_raise
from keystrata.io.documents import Item
from keystrata.output.jsonl import as_record
from keystrata.output.page import STYLE_FILE
from keystrata.output.result import Result
from keystrata.rankers import METHODS
from keystrata.selection import Selection
from keystrata.server import schemas
from keystrata.server.gate import Gate, json_response, refusal
from keystrata.server.limits import Limits
from keystrata.types import Document

_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Refusal, "description": meaning}
    for status, meaning in {
        400: "The body cannot be read",
        401: "The API key is missing or wrong",
        408: "The body came too slowly",
        413: "Past a limit on size",
        422: "A field is wrong",
        503: "The queue is full",
    }.items()
}
_POLICY = (
    "default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)


def _document(given: str | schemas.DocumentIn, language: str | None = None) -> Document:
    if isinstance(given, str):
        return Document(given, language=language)
    return Document(given.text, given.title, given.id, language=given.language or language)


def make_app(extractors: Mapping[str, Extractor], limits: Limits, api_key: str | None) -> FastAPI:
    # The interactive docs would load scripts from other hosts.
    app = FastAPI(title="Keystrata", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(Gate, limits=limits, api_key=api_key)
    keyed = [Depends(HTTPBearer(auto_error=False))] if api_key else []  # only to tell OpenAPI
    guarded: dict[str, Any] = {"responses": _REFUSALS, "dependencies": keyed}
    threads = ThreadPoolExecutor(limits.workers)
    page = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    page = page.replace("/* shared style */", STYLE_FILE.read_text(encoding="utf-8"))

    def prepare(options: schemas.Options) -> tuple[Extractor, Selection]:
        name = next(iter(extractors)) if options.method is None else options.method
        check_choice("method", name, extractors)
        names = set(schemas.Options.model_fields) - {"method"}
        return extractors[name], Selection(**{name: getattr(options, name) for name in names})

    async def off_the_loop(work: Callable[[], Any]) -> Response:
        return await asyncio.wrap_future(threads.submit(lambda: json_response(work())))

    @app.exception_handler(KeystrataError)
    async def refuse(request: Request, error: KeystrataError) -> Response:
        return refusal(413 if isinstance(error, LimitError) else 422, str(error))

    @app.exception_handler(RequestValidationError)
    async def explain(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        return refusal(422, "; ".join(faults))

    @app.post("/extract", response_model=schemas.ResultOut, **guarded)
    async def extract(request: schemas.OneRequest) -> Response:
        """The keyphrases of one document."""
        (extractor, selection), document = prepare(request), _document(request)

        def work() -> Any:
            (found,) = engine_of(extractor).run([document], selection)
            method = found.method if found.method_by_language else None
            return as_record(Result(document, phrases_or_raise(found), method=method))

        return await off_the_loop(work)

    @app.post("/extract/batch", response_model=schemas.BatchOut, **guarded)
    async def extract_batch(request: schemas.BatchRequest) -> Response:
        """One result for each document, in order. One that fails keeps its place."""
        if len(request.documents) > limits.max_batch:
            raise LimitError(
                f"the batch is over the limit of {limits.max_batch} documents; "
                "send fewer at a time, or raise --max-batch"
            )
        extractor, selection = prepare(request)
        items = (
            Item(_document(given, request.language), f"document {number}")
            for number, given in enumerate(request.documents, 1)
        )
        results = (as_record(result_of(item, extractor, selection)) for item in items)
        return await off_the_loop(lambda: {"results": list(results)})

    @app.get("/methods", **guarded)
    async def methods() -> list[schemas.MethodOut]:
        """What the operator has loaded. The first is the default."""
        return [
            schemas.MethodOut(name=name, summary=METHODS[extractor.method]._summary)
            for name, extractor in extractors.items()
        ]

    @app.get("/health")
    async def health() -> schemas.HealthOut:
        return schemas.HealthOut(status="ok")

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY})

    return app
