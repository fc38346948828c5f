"""Turning a request away before its body is read: no key, no room, or too large."""

import asyncio
import hmac
import json
from typing import Any

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keystrata.server.limits import Limits

_OPEN_PATHS = ("/", "/health", "/openapi.json")
_BODY_SECONDS = 60  # a stalled upload would hold its place in the queue for good


def json_response(
    content: Any, status: int = 200, headers: dict[str, str] | None = None
) -> Response:
    """In ASCII, which can carry the lone surrogates that a client may have sent."""
    return Response(json.dumps(content), status, headers, "application/json")


def refusal(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return json_response({"detail": detail}, status, headers)


class Gate:
    def __init__(self, app: ASGIApp, limits: Limits, api_key: str | None) -> None:
        self._app, self._limits = app, limits
        self._key = api_key and api_key.encode()
        self._under_way = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and scope["path"] not in _OPEN_PATHS:
            if not self._has_key(Headers(scope=scope)):
                detail = "the API key is missing or wrong; send it as Authorization: Bearer KEY"
                app = refusal(401, detail, {"WWW-Authenticate": "Bearer"})
            elif scope["method"] == "POST" and self._under_way >= self._limits.max_queue:
                detail = f"the queue of {self._limits.max_queue} requests is full; try again soon"
                app = refusal(503, detail, {"Retry-After": "1"})
            elif scope["method"] == "POST":
                app = self._admit
        await app(scope, receive, send)

    def _has_key(self, headers: Headers) -> bool:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        offered = token if scheme.lower() == "bearer" else headers.get("x-api-key", "")
        return not self._key or hmac.compare_digest(offered.strip().encode("latin-1"), self._key)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._under_way += 1
        try:
            body = await self._body(Headers(scope=scope), receive)
            if isinstance(body, Response):
                return await body(scope, receive, send)
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def replay() -> Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, replay, send)
        finally:
            self._under_way -= 1

    async def _body(self, headers: Headers, receive: Receive) -> bytes | Response:
        room = self._limits.max_request_mb * 1_000_000
        body, declared = bytearray(), int(headers.get("content-length", 0))
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while max(declared, len(body)) <= room:
                    message = await receive()
                    body += message.get("body", b"")
                    if not message.get("more_body") and len(body) <= room:
                        return bytes(body)
        except TimeoutError:
            return refusal(408, f"the body did not arrive within {_BODY_SECONDS} seconds")
        return refusal(
            413,
            f"the request is over the limit of {self._limits.max_request_mb} MB; "
            "send less at a time, or raise --max-request-mb",
        )
