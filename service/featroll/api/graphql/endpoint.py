"""GraphQL over HTTP."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.resources import files
from typing import Any, TypeVar

import orjson
from cachetools import LRUCache

from featroll.api.engine import Engine
from featroll.api.graphql.errors import MOST_ERRORS, coded, formatted, located
from featroll.api.graphql.inputs import Unplanned
from featroll.api.graphql.plans import Plan
from featroll.api.graphql.queries import PersistedQueries, Query, prepare
from featroll.api.graphql.schema import Context, build_schema
from featroll.api.http import (
    NO_STORE,
    Headers,
    MethodNotAllowed,
    Request,
    Response,
    Unparsable,
    parse_json,
    status_of,
)
from featroll.api.logs import report_bug
from featroll.core.errors import FeatrollError
from featroll.core.judge import Budget
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.runner.runner import Call, Outcome

T = TypeVar("T")

_MODERN_TYPE = b"application/graphql-response+json"
_MODERN = ((b"content-type", _MODERN_TYPE + b"; charset=utf-8"), NO_STORE)
_LEGACY = ((b"content-type", b"application/json; charset=utf-8"), NO_STORE)
_names_an_import = re.compile(rb"[Ii]mport").search
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}


class UnsupportedMediaType(Unparsable):
    status = 415


class GraphQL:
    """Planned queries run on the event loop. Parsing, validating and Strawberry are slow, so they get threads."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._settings = settings = engine.settings
        self._queries = LRUCache[tuple[str, str | None], Query](settings.query_cache_bytes, lambda query: query.size)
        self._persisted = PersistedQueries(settings.persisted_query_bytes)
        self._threads = ThreadPoolExecutor(4, "featroll-graphql")
        self._schema = build_schema()

    @staticmethod
    def is_explorer(request: Request) -> bool:
        """A browser asking for GraphiQL, which cannot send a key until it has loaded."""
        scope = request.scope
        asks = scope["path"] == "/graphql" and request.method != "POST" and request.wants_html
        return asks and b"json" not in request.headers[b"accept"]

    async def get(self, request: Request) -> Response:
        if self.is_explorer(request):
            page = files("strawberry").joinpath("static", "graphiql.html").read_bytes()
            return Response(page, [(b"content-type", b"text/html; charset=utf-8"), NO_STORE])
        sent: Json = dict(request.parameters())
        for name in ("variables", "extensions"):
            sent[name] = parse_json(sent[name].encode(), f"`{name}`") if sent.get(name) else None
        return await self._answer(request, sent)

    async def post(self, request: Request) -> Response:
        if request.headers.get(b"content-type") != b"application/json" != request.media_type:
            raise UnsupportedMediaType("Send the request as `Content-Type: application/json`.")
        body = await request.body(self._settings, _names_an_import)
        sent = parse_json(body)
        if type(sent) is not dict:
            raise Unparsable("The body should be one JSON object, with a `query`.")
        return await self._answer(request, sent, len(body) > self._settings.max_body_bytes)

    async def _answer(self, request: Request, sent: Json, oversized: bool = False) -> Response:
        key = self._query_key(sent)
        query = self._queries.get(key) or await self._prepare(key)
        if query.mutation and request.method != "POST":
            raise MethodNotAllowed("A mutation rolls or stores, so it must be sent by POST.", "POST")
        if query.errors:
            return _respond(request, {"errors": query.errors})
        if oversized and not query.is_import:
            raise self._settings.exceeded(
                "max_body_bytes", "The request body has too many bytes, and is not one import"
            )
        if query.introspection:
            return _respond(request, {"data": orjson.Fragment(query.introspection)})
        variables, plan = sent.get("variables") or {}, query.plan
        ran: dict[str, Outcome] = {}
        if plan and (calls := _planned_calls(plan, variables)) is not None:
            await self._engine.run(calls, request)
            try:
                answer = await self._engine.offload(plan.answer, calls) if plan.heavy else plan.answer(calls)
                return _respond(request, answer)
            except Unplanned:  # Strawberry words the error, from the dice already rolled
                ran = {root.key: call.outcome for root, call in zip(plan.roots, calls, strict=True)}
        loop = asyncio.get_running_loop()
        return await self._in_thread(self._by_strawberry, loop, request, query, variables, ran)

    def _query_key(self, sent: Json) -> tuple[str, str | None]:
        for name, value in sent.items():
            if value is not None and name in _PARAMETERS and type(value) is not _PARAMETERS[name]:
                raise Unparsable(f"Should be {'text' if _PARAMETERS[name] is str else 'an object'}.", name)
        text, extensions = sent.get("query"), sent.get("extensions")
        if extensions and "persistedQuery" in extensions:
            text = self._persisted.text_of(extensions["persistedQuery"], text)
        if text is None:
            raise Unparsable("This field is required.", "query")
        return text, sent.get("operationName") or None

    async def _prepare(self, key: tuple[str, str | None]) -> Query:
        query = await self._in_thread(prepare, *key, self._settings)
        if query.document:
            with suppress(ValueError):  # larger than the whole cache
                self._queries[key] = query
        return query

    def _by_strawberry(
        self,
        loop: asyncio.AbstractEventLoop,
        request: Request,
        query: Query,
        variables: Json,
        ran: dict[str, Outcome],
    ) -> Response:
        budget = Budget(self._settings)

        def run(key: str, operation: Operation, data: Json) -> Outcome:
            if key in ran:
                return ran[key]
            call = Call(operation, data)
            asyncio.run_coroutine_threadsafe(self._engine.run((call,), request, budget), loop).result()
            return call.outcome

        assert query.document
        result = self._schema.execute_sync(query.text, variables, Context(query.document, run), None, query.name)
        # Root fields are nullable, so `data` is missing only when the request failed before any of them ran.
        answer: Json = {} if result.data is None else {"data": result.data}
        for fault in (result.errors or [])[: None if answer else MOST_ERRORS]:
            error = coded(fault, query.document)
            report_bug(error, request)
            answer.setdefault("errors", []).append(located(error, fault))
        return _respond(request, answer)

    async def _in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *arguments)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _planned_calls(plan: Plan, variables: Json) -> list[Call] | None:
    try:
        return plan.calls(variables)
    except Unplanned:
        return None


def _headers(request: Request) -> Headers:
    return _MODERN if _MODERN_TYPE in request.headers.get(b"accept", b"") else _LEGACY


def _respond(request: Request, answer: Json) -> Response:
    """A well-formed request's answer. Only the newer media type may say with its status that nothing ran."""
    headers = _headers(request)
    return Response(orjson.dumps(answer), headers, 400 if headers is _MODERN and "data" not in answer else 200)


def refuse(request: Request, error: FeatrollError) -> Response:
    """A request that never got as far as its query."""
    headers = [*_headers(request), *getattr(error, "headers", ())]
    return Response(orjson.dumps({"errors": [formatted(error)]}), headers, status_of(error))
