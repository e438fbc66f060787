"""What happens to every request, whatever its route and however it ends."""

import re
import secrets
from collections.abc import Awaitable, Collection
from itertools import count
from time import perf_counter

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from featroll.api.logs import REQUEST_ID, AccessLog
from featroll.api.metrics import Metrics
from featroll.api.reading import own_path

_SAFE_ID = re.compile(rb"[\w.:-]{1,64}")


class Recorded:
    """Gives each request an id, a line in the log and a count in the metrics. Only `paths` become metrics' labels."""

    def __init__(self, app: ASGIApp, metrics: Metrics, log: AccessLog | None, paths: Collection[str]) -> None:
        self._app = app
        self._metrics = metrics
        self._log = log
        self._paths = paths
        self._ids = map((secrets.token_hex(6).encode() + b"-%x").__mod__, count())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, path = perf_counter(), own_path(scope)
        theirs = dict(scope["headers"]).get(b"x-request-id")
        request_id = scope[REQUEST_ID] = theirs if theirs and _SAFE_ID.fullmatch(theirs) else next(self._ids)

        def record_and_send(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", request_id)]
                status, seconds = message["status"], perf_counter() - started
                self._metrics.requests(path if path in self._paths else "other", status).observe(seconds)
                if self._log:
                    self._log.add(scope, status, seconds)
            return send(message)

        return await self._app(scope, receive, record_and_send)


class Cors(CORSMiddleware):
    """Lets pages on other origins call the service, as browser VTTs do."""

    def __init__(self, app: ASGIApp, origins: Collection[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=("GET", "HEAD", "POST"),
            allow_headers=("*",),
            allow_private_network=True,  # a hosted VTT's page calls a service on the player's own machine
            expose_headers=("etag", "retry-after", "x-request-id"),
            max_age=7200,
        )
        self._for_anyone = Headers(self.simple_headers).raw

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and b"origin" not in dict(scope["headers"]):
            await self.app(scope, receive, send)  # no browser sent it, and no cache will keep it for one
        else:
            await super().__call__(scope, receive, send)

    def preflight_response(self, request_headers: Headers) -> Response:
        """Always 204, since the headers alone tell a browser what is allowed."""
        headers = super().preflight_response(request_headers).headers
        return Response(None, 204, {name: value for name, value in headers.items() if not name.startswith("content-")})

    async def send(self, message: Message, send: Send, request_headers: Headers) -> None:
        """Where any origin may call, everyone gets the same headers, so a cache's one copy serves them all."""
        if not self.allow_all_origins:
            return await super().send(message, send, request_headers)
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], *self._for_anyone]
        return await send(message)
