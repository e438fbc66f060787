"""The routes that are not operations: the index, the console, health and the contract files."""

from collections.abc import Callable

import orjson

from featroll.api.console import console_page, console_routes
from featroll.api.contracts import contract_files
from featroll.api.engine import Engine
from featroll.api.http import JSON, Request, Response, Route, cacheable
from featroll.runner.registry import all_systems
from featroll.version import __version__

_TEXT = (b"content-type", b"text/plain; charset=utf-8")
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
    made: list[bytes] = []

    async def serve(request: Request) -> Response:
        if not made:
            made.append(await engine.offload(make))
        return cacheable(request, made[0], [JSON if name.endswith(".json") else _TEXT])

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
