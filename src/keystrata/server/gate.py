"""Letting a request in, if it has the key and there is room; and out, if its client goes."""

import asyncio
import hmac
from contextlib import suppress

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keystrata.server.limits import Limits
from keystrata.server.refusals import refusal

_OPEN_PATHS = ("/", "/health", "/openapi.json")
_BODY_SECONDS = 60  # a stalled upload would hold its place in the queue for good


def _assume_json(headers: MutableHeaders) -> None:
    """`curl -d` calls its body a form. Any web page can post a form too, but with an Origin."""
    if "origin" not in headers:
        headers["content-type"] = "application/json"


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
            if body is not None:
                _assume_json(MutableHeaders(scope=scope))
                await self._answer_while_wanted(scope, body, receive, send)
        finally:
            self._under_way -= 1

    async def _answer_while_wanted(
        self, scope: Scope, body: bytes, receive: Receive, send: Send
    ) -> None:
        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        answering = asyncio.ensure_future(self._app(scope, replay, send))
        leaving = asyncio.ensure_future(receive())  # after the body, all that can come is the end
        try:
            await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            answering.cancel()
        with suppress(asyncio.CancelledError):
            await answering

    async def _body(self, headers: Headers, receive: Receive) -> bytes | Response | None:
        """Or else its refusal, or None if the client has gone."""
        room = self._limits.max_request_mb * 1_000_000
        body, declared = bytearray(), int(headers.get("content-length", 0))
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while max(declared, len(body)) <= room:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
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
