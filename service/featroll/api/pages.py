"""The routes that are not operations: the index, the console, health and the contract files."""

import gzip
import re
from collections.abc import Callable

import orjson

from featroll.api.console import console_page, console_routes
from featroll.api.contracts import contract_files
from featroll.api.engine import Engine
from featroll.api.http import JSON, Request, Response, Route, cacheable
from featroll.runner.registry import all_systems
from featroll.version import __version__

_TEXT = (b"content-type", b"text/plain; charset=utf-8")
_TAKES_GZIP = re.compile(rb"gzip(?! *; *q=0(\.0*)? *(,|$))")
_VARY = (b"vary", b"Accept")


def page_routes(engine: Engine) -> dict[str, Route]:
    index = orjson.dumps(_index(engine))
    console = console_page([_VARY])

    async def home(request: Request) -> Response:
        return await console.serve(request) if request.wants_html else cacheable(request, index, [JSON, _VARY])

    async def healthz(request: Request) -> Response:
        return Response(b'{"status":"ok"}')

    async def readyz(request: Request) -> Response:
        # Always 200: without its cache a replica still answers most calls, and every replica shares that cache.
        up = await engine.store.reachable()
        cache_state = {"kind": engine.store.kind, "available": up}
        return Response(orjson.dumps({"status": "ok" if up else "degraded", "cache": cache_state}))

    routes = {f"/schema/{name}": _file(engine, name, make) for name, make in contract_files().items()}
    routes["/openapi.json"] = routes["/schema/openapi.json"]  # where tools look first
    pages = {"/": home, "/healthz": healthz, "/readyz": readyz}
    return routes | console_routes() | {path: Route(get=handler, guarded=False) for path, handler in pages.items()}


def _file(engine: Engine, name: str, make: Callable[[], bytes]) -> Route:
    """A contract file, made when first asked for. OpenAPI is large and the console waits for it, so it zips."""
    headers = [JSON if name.endswith(".json") else _TEXT, (b"vary", b"Accept-Encoding")]
    made: list[bytes] = []

    def make_once() -> None:
        if not made:  # an earlier request may have been ahead in the queue
            plain = make()
            made.extend((plain, gzip.compress(plain, 6, mtime=0)))

    async def serve(request: Request) -> Response:
        if not made:
            await engine.offload(make_once)
        if _TAKES_GZIP.search(request.headers.get(b"accept-encoding", b"")):
            return cacheable(request, made[1], [*headers, (b"content-encoding", b"gzip")])
        return cacheable(request, made[0], headers)

    return Route(get=serve, guarded=False)


def _index(engine: Engine) -> dict[str, object]:
    systems = [
        {
            "name": system.name,
            "title": system.title,
            "sheetSchema": f"/schema/{system.name}.sheet.json",
            "operations": {operation.id: operation.path for operation in system.operations.values()},
        }
        for system in all_systems()
    ]
    return {
        "name": "featroll",
        "version": __version__,
        "graphql": "/graphql",
        "graphqlSchema": "/schema/schema.graphql",
        "openapi": "/schema/openapi.json",
        "batch": "/v1/batch",
        "houseRules": engine.houses.names,
        "systems": systems,
    }
