"""The routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, Response
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from keystrata import __version__
from keystrata.errors import KeystrataError, LimitError, OptionError
from keystrata.selection import Selection
from keystrata.server import schemas
from keystrata.server.gate import Gate
from keystrata.server.limits import Limits
from keystrata.server.offer import Offer, check_request, language_name
from keystrata.server.page import build_page
from keystrata.server.parts import Answer, cut
from keystrata.server.refusals import explain, refusal
from keystrata.server.turns import Turns
from keystrata.server.workers import WorkerError, Workers
from keystrata.text.languages import NAMES
from keystrata.types import Document

_JSON = "application/json"
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Refusal, "description": meaning}
    for status, meaning in {
        400: "The body cannot be read",
        401: "The API key is missing or wrong",
        408: "The body came too slowly",
        413: "Past a limit on size",
        422: "A field is wrong",
        500: "A worker process failed",
        503: "The queue is full",
    }.items()
}
_STATUSES = {LimitError: 413, WorkerError: 500}


def _document(given: str | schemas.DocumentIn | None, language: str | None = None) -> Document:
    if not isinstance(given, schemas.DocumentIn):
        return Document(given or "", language=language)
    return Document(given.text or "", given.title, given.id, language=given.language or language)


def make_app(offer: Offer, limits: Limits, api_key: str | None) -> FastAPI:
    """Returns once the first workers have loaded their models."""
    workers, turns = Workers(offer, limits.workers + 1), Turns(limits.workers)
    page, page_headers = build_page()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await asyncio.to_thread(workers.close)

    # The interactive docs would load scripts from other hosts.
    app = FastAPI(
        title="Keystrata", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.add_middleware(Gate, limits=limits, api_key=api_key)
    keyed = [Depends(HTTPBearer(auto_error=False))] if api_key else []  # only to tell OpenAPI
    guarded: dict[str, Any] = {"responses": _REFUSALS, "dependencies": keyed}

    async def answers(documents: list[Document], options: schemas.Options) -> list[Answer]:
        check_request(workers.menu, options.method, options.style)
        steering = {name: getattr(options, name) for name in schemas.STEERING}
        if offer.vocabulary is not None and steering["candidates"] is not None:
            raise OptionError("this service tags with its own vocabulary; leave out candidates")
        selection = Selection(options.top_k, **steering)
        parts = cut(documents, offer, options.method, options.style, selection)
        done = await turns.run([part.cost for part in parts], lambda i: workers.run(parts[i]))
        return [answer for part in done for answer in part]

    @app.exception_handler(KeystrataError)
    async def refuse(request: Request, error: KeystrataError) -> Response:
        return refusal(_STATUSES.get(type(error), 422), str(error))

    @app.exception_handler(RequestValidationError)
    async def refuse_body(request: Request, error: RequestValidationError) -> Response:
        return refusal(422, explain(error.errors()))

    @app.exception_handler(400)
    async def refuse_bytes(request: Request, error: Exception) -> Response:
        return refusal(400, "the body cannot be read as JSON; send it in UTF-8, and not compressed")

    @app.exception_handler(404)
    @app.exception_handler(405)
    async def refuse_route(request: Request, error: HTTPException) -> Response:
        detail = f"there is no route {request.method} {request.url.path}; /openapi.json lists them"
        return refusal(error.status_code, detail, error.headers)

    @app.post("/extract", response_model=schemas.ResultOut, **guarded)
    async def extract(request: schemas.OneRequest) -> Response:
        """The keyphrases of one document."""
        (answer,) = await answers([_document(request)], request)
        if answer.error is not None:
            raise answer.error
        return Response(answer.json, media_type=_JSON)

    @app.post("/extract/batch", response_model=schemas.BatchOut, **guarded)
    async def extract_batch(request: schemas.BatchRequest) -> Response:
        """One result for each document, in order. One that fails keeps its place."""
        if len(request.documents) > limits.max_batch:
            raise LimitError(
                f"the batch is over the limit of {limits.max_batch} documents; "
                "send fewer at a time, or raise --max-batch"
            )
        documents = [_document(given, request.language) for given in request.documents]
        results = b", ".join(answer.json for answer in await answers(documents, request))
        return Response(b'{"results": [%b]}' % results, media_type=_JSON)

    @app.get("/methods", **guarded)
    async def methods() -> list[schemas.MethodOut]:
        """What the operator has loaded. The first is the default."""
        return [schemas.MethodOut(name=n, **method._asdict()) for n, method in workers.menu.items()]

    @app.get("/languages", **guarded)
    async def languages() -> schemas.LanguagesOut:
        """The languages that a document may name."""
        read = {code for method in workers.menu.values() for code in method.languages}
        names = {code: language_name(code) for code in NAMES if offer.by_language or code in read}
        return schemas.LanguagesOut(default=offer.language, names=names)

    @app.get("/health")
    async def health() -> schemas.HealthOut:
        return schemas.HealthOut(status="ok")

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(page, headers=page_headers)

    return app
