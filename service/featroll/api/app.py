"""The app: Starlette's router, with featroll's routes and middleware."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from featroll.api import foundry, owlbear
from featroll.api.access import Access
from featroll.api.console import console_files
from featroll.api.endpoint import Endpoint
from featroll.api.engine import Engine
from featroll.api.graphql.endpoint import graphql_endpoint
from featroll.api.http import problem
from featroll.api.logs import AccessLog
from featroll.api.middleware import Cors, Recorded
from featroll.api.pages import page_endpoints
from featroll.api.reading import own_path
from featroll.api.rest.routes import batch_endpoint, operation_endpoint
from featroll.core.errors import NotFound
from featroll.core.text import nearest, quoted
from featroll.runner.registry import all_operations, check_plugins
from featroll.settings import Settings


class App(Router):
    """A router is all of Starlette that is needed, since each `Endpoint` words its own errors."""

    def __init__(self, settings: Settings) -> None:
        check_plugins()
        self.engine = engine = Engine(settings)
        self._access = access = Access(settings, engine.link)
        self._log = AccessLog() if settings.access_log and settings.log_level in ("debug", "info") else None
        files = console_files()
        fixed = {
            "/graphql": graphql_endpoint(engine, access),
            "/v1/batch": batch_endpoint(engine, access),
            "/metrics": Endpoint(access=access, get=engine.metrics.serve),
            **page_endpoints(engine),
            **foundry.endpoints(),
        }
        if settings.discord_public_key:
            from featroll.api.discord.endpoint import discord_endpoint  # only Discord needs the signature library

            fixed["/discord"] = discord_endpoint(engine, settings.discord_public_key)
        extension = owlbear.endpoints(settings)
        self._endpoints = fixed | files | extension  # an operation joins them when it is first called
        super().__init__(
            # Routes are tried in order, so the busiest come first.
            routes=[
                Route("/v1/{game}/{operation}", _ByPath(self._endpoints, self._first_call)),
                *(Route(path, endpoint) for path, endpoint in fixed.items()),
                Route("/console/{file:path}", _ByPath(files, self._not_found)),
                Route("/owlbear/{file:path}", _ByPath(extension, self._not_found)),
            ],
            redirect_slashes=False,
            default=self._not_found,
            lifespan=self._lifespan,
            middleware=[
                Middleware(Recorded, engine.metrics, self._log, self._endpoints),
                Middleware(Cors, settings.cors_origins),
            ],
        )

    async def _first_call(self, scope: Scope, receive: Receive, send: Send) -> None:
        if endpoint := operation_endpoint(self.engine, self._access, own_path(scope)):
            self._endpoints[own_path(scope)] = endpoint
        await (endpoint or self._not_found)(scope, receive, send)

    async def _not_found(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await self.not_found(scope, receive, send)
        path, paths = own_path(scope), [*(each.path for each in all_operations()), *self._endpoints]
        error = NotFound(
            f"There is no route {quoted(path)}. `GET /` lists them.", None, nearest(path, dict.fromkeys(paths))
        )
        return await problem(Request(scope), error)(scope, receive, send)

    @asynccontextmanager
    async def _lifespan(self, app: object) -> AsyncIterator[None]:
        """Nothing may depend on this, since a host does not run the lifespan of an app that it mounts."""
        # Redis may be away, so the first connection is not waited for.
        connecting = asyncio.create_task(self.engine.store.reachable())
        yield
        connecting.cancel()
        await self.close()

    async def close(self) -> None:
        await self.engine.close()
        if self._log:
            self._log.flush()


class _ByPath:
    """Many endpoints behind one route, since a dictionary is faster than trying a pattern for each."""

    def __init__(self, endpoints: dict[str, Endpoint], otherwise: ASGIApp) -> None:
        self._endpoints = endpoints
        self._otherwise = otherwise

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return self._endpoints.get(own_path(scope), self._otherwise)(scope, receive, send)
