"""The routes that are not operations: the index, the console, health and the contract files."""

from collections.abc import Callable
from functools import lru_cache
from urllib.parse import quote

import orjson
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.console import console_page
from featroll.api.endpoint import Endpoint, Handler
from featroll.api.engine import Engine
from featroll.api.http import JSON, Fresh, cacheable
from featroll.api.reading import prefix_of, wants_html
from featroll.contract.files import contract_files, openapi_parts
from featroll.core.rulebook import Contents, Rulebook
from featroll.runner.registry import all_contents, all_rulebooks
from featroll.version import __version__

_TEXT = {"content-type": "text/plain; charset=utf-8"}
_VARY = {"vary": "Accept"}
_MOST_PREFIXES = 4  # a host may mount the app at a path with a variable in it


def page_endpoints(engine: Engine) -> dict[str, Endpoint]:
    """None of these needs a key."""
    page, page_headers = console_page()

    async def home(request: Request) -> Response:
        if wants_html(request):
            return cacheable(request, page, page_headers | _VARY)
        return cacheable(request, orjson.dumps(_index(engine, quote(prefix_of(request.scope)))), JSON | _VARY)

    async def healthz(request: Request) -> Response:
        return Fresh(b'{"status":"ok"}')

    async def readyz(request: Request) -> Response:
        # Always 200: without its cache a replica still answers most calls, and every replica shares that cache.
        up = await engine.store.reachable()
        cache_state = {"kind": engine.store.kind, "available": up}
        return Fresh(orjson.dumps({"status": "ok" if up else "degraded", "cache": cache_state}))

    pages: dict[str, Handler] = {"/healthz": healthz, "/readyz": readyz, "/": home}
    files = contract_files() | openapi_parts()
    pages |= {f"/schema/{name}": _file(name, make) for name, make in files.items()}
    pages["/openapi.json"] = pages["/schema/openapi.json"]  # where tools look first
    return {path: Endpoint(access=None, get=handler) for path, handler in pages.items()}


def _file(name: str, make: Callable[[], bytes]) -> Handler:
    """A contract file, made when first asked for."""

    @lru_cache(_MOST_PREFIXES)
    def made(prefix: str) -> bytes:
        return orjson.dumps(orjson.loads(make()) | {"servers": [{"url": prefix}]}) if prefix else make()

    async def serve(request: Request) -> Response:
        prefix = quote(prefix_of(request.scope)) if name.endswith("openapi.json") else ""
        return cacheable(request, made(prefix), JSON if name.endswith(".json") else _TEXT)

    return serve


def _paths(contents: Contents, prefix: str) -> dict[str, str]:
    return {operation.id: prefix + operation.path for operation in contents.operations.values()}


def _index(engine: Engine, prefix: str) -> dict[str, object]:
    systems = [
        {
            "name": system.name,
            "title": system.title,
            "sheetSchema": f"{prefix}/schema/{system.name}.sheet.json",
            "operations": _paths(system, prefix),
        }
        for system in all_rulebooks()
    ]
    return {
        "name": "featroll",
        "version": __version__,
        "graphql": f"{prefix}/graphql",
        "graphqlSchema": f"{prefix}/schema/schema.graphql",
        "openapi": f"{prefix}/schema/openapi.json",
        "batch": f"{prefix}/v1/batch",
        "houseRules": engine.houses.names,
        "systems": systems,
        "topics": [
            {"name": each.name, "title": each.title, "operations": _paths(each, prefix)}
            for each in all_contents()
            if not isinstance(each, Rulebook)
        ],
    }
