"""The ASGI app: everything that happens to every request."""

import asyncio
import re
import secrets
from contextlib import suppress
from itertools import count
from time import perf_counter

from featroll.api.access import Access
from featroll.api.cors import Cors
from featroll.api.engine import Engine
from featroll.api.graphql.endpoint import GraphQL, refuse
from featroll.api.http import SHORTCUT, MethodNotAllowed, Receive, Request, Response, Route, Scope, Send, problem
from featroll.api.logs import AccessLog, report_bug
from featroll.api.pages import page_routes
from featroll.api.rest.routes import rest_routes
from featroll.core.errors import FeatrollError, NotFound
from featroll.core.limits import MIB
from featroll.core.text import nearest, quoted
from featroll.runner.runner import as_refusal
from featroll.settings import Settings

_SAFE_ID = re.compile(rb"[\w.:-]{1,64}")
_LINGER_SECONDS = 1
_LINGER_BYTES = 16 * MIB


class App:
    def __init__(self, settings: Settings) -> None:
        self.engine = engine = Engine(settings)
        self._graphql = GraphQL(engine)
        self._routes = {
            **page_routes(engine),
            **rest_routes(engine),
            "/graphql": Route(get=self._graphql.get, post=self._graphql.post),
            "/metrics": Route(get=engine.metrics.serve),
        }
        self._access = Access(settings, engine.link)
        self._cors = Cors(settings.cors_origins)
        self._log = AccessLog() if settings.access_log and settings.log_level in ("debug", "info") else None
        self._ids = map((secrets.token_hex(6).encode() + b"-%x").__mod__, count())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._lifespan(receive, send)
        started = perf_counter()
        request = Request(scope, receive, next(self._ids))
        if b"x-request-id" in request.headers and _SAFE_ID.fullmatch(theirs := request.headers[b"x-request-id"]):
            request.id = theirs
        path = scope["path"]
        route = self._routes.get(path)
        try:
            if route and (handler := route.handlers.get(request.method)):
                if self._access.restricted and route.guarded and not self._graphql.is_explorer(request):
                    await self._access.admit(request)
                response = await handler(request)
            else:
                response = self._unhandled(request, route)
        except Exception as error:
            response = _refusal(request, as_refusal(error))

        headers = [*response.headers, *self._cors.headers(request), (b"x-request-id", request.id)]
        if response.body:
            headers.append((b"content-length", b"%d" % len(response.body)))
        if request.unread:
            headers.append((b"connection", b"close"))
        seconds = perf_counter() - started
        self.engine.metrics.requests(path if route else "other", response.status).observe(seconds)
        if self._log:
            self._log.add(request, response.status, seconds)
        if response.status == 200 and request.method == "POST" and not request.unread:
            answer = scope.get("state", {}).get(SHORTCUT)
            if answer and answer(scope, headers, response.body):
                return None
        await send({"type": "http.response.start", "status": response.status, "headers": headers})
        await send({"type": "http.response.body", "body": response.body, "more_body": request.unread})
        if request.unread:
            await _linger(receive)
            await send({"type": "http.response.body"})
        return None

    def _unhandled(self, request: Request, route: Route | None) -> Response:
        allow = [(b"allow", route.allowed.encode())] if route else []
        if request.method == "OPTIONS" and (route or b"origin" in request.headers):
            return Response(b"", [*allow, *self._cors.preflight(request)], 204)
        if route:
            raise MethodNotAllowed(f"This route takes {route.allowed}.", route.allowed)
        path = request.scope["path"]
        raise NotFound(f"There is no route {quoted(path)}. `GET /` lists them.", None, nearest(path, self._routes))

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        # Redis may be away, so the first connection is not waited for.
        connecting = asyncio.create_task(self.engine.store.reachable())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        connecting.cancel()
        await self.close()
        await send({"type": "lifespan.shutdown.complete"})

    async def close(self) -> None:
        self._graphql.close()
        await self.engine.close()
        if self._log:
            self._log.flush()


def _refusal(request: Request, error: FeatrollError) -> Response:
    report_bug(error, request)
    return refuse(request, error) if request.scope["path"] == "/graphql" else problem(error)


async def _linger(receive: Receive) -> None:
    """Discard a little more of a refused body. Closing at once would reset the connection, refusal and all."""
    discarded = 0
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while discarded < _LINGER_BYTES and (message := await receive()).get("more_body"):
                discarded += len(message["body"])
