"""GraphQL over HTTP."""

from contextlib import suppress
from importlib.resources import files
from typing import Any

import orjson
from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.access import Access
from featroll.api.bodies import FIRST_CHUNK, OPENING, SECONDS_A_BYTE, parse_json, read_body, read_json
from featroll.api.engine import Engine
from featroll.api.graphql.batches import Tally
from featroll.api.graphql.errors import MOST_ERRORS, coded, formatted, located
from featroll.api.graphql.inputs import Unplanned
from featroll.api.graphql.plans import Plan, PlannedCall, render_planned
from featroll.api.graphql.queries import PersistedQueries, Query, prepare
from featroll.api.graphql.unplanned import SECONDS_A_FIELD, Execution
from featroll.api.http import NO_STORE, Fresh, HttpError, MethodNotAllowed, Unparsable, UnsupportedMediaType, status_of
from featroll.api.logs import report_bug
from featroll.api.reading import media_type, parameters, wants_html
from featroll.contract.graphql import build_schema
from featroll.core.errors import FeatrollError
from featroll.core.model import Json
from featroll.runner.calls import Call
from featroll.runner.work import Work

# What each stage is expected to take, which decides where it runs.
_STRAWBERRY_SECONDS = 0.002
_SECONDS_A_CHARACTER = 0.00001
_SECONDS_A_NODE = 0.000002

_EXPECTED = "The body should be one JSON object, with a `query`, or a list of them."
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}


class _Legacy(Fresh):
    content_type = b"application/json; charset=utf-8"


class _Modern(Fresh):
    content_type = b"application/graphql-response+json; charset=utf-8"


class GraphQL:
    """A known query runs by its plan, and any other is first validated. Strawberry runs what a plan cannot."""

    def __init__(self, engine: Engine, access: Access) -> None:
        self._engine = engine
        self._access = access
        self._settings = settings = engine.settings
        self._queries = LRUCache[tuple[str, str | None], Query](settings.query_cache_bytes, lambda query: query.size)
        self._persisted = PersistedQueries(settings.persisted_query_bytes)
        build_schema()  # now, so that no request waits for it

    async def get(self, request: Request) -> Response:
        # A browser asks for GraphiQL, and cannot send a key until that has loaded.
        if wants_html(request) and "json" not in request.headers["accept"]:
            page = files("strawberry").joinpath("static", "graphiql.html").read_bytes()
            return Response(page, 200, NO_STORE, "text/html")
        await self._access.admit(request)
        sent: Json = dict(parameters(request))
        for name in ("variables", "extensions"):
            sent[name] = parse_json(sent[name].encode(), f"`{name}`") if sent.get(name) else None
        work = self._engine.begin(request)
        query = await self._query(sent, work)
        if query.mutation:
            raise MethodNotAllowed("A mutation rolls or stores, so it must be sent by POST.", "POST")
        return _respond(request, await self._answer(request, query, sent, work, len(request.scope["query_string"])))

    async def post(self, request: Request) -> Response:
        if self._access.restricted:
            await self._admit(request)
        if media_type(request) != "application/json":
            raise UnsupportedMediaType("Send the request as `Content-Type: application/json`.")
        work = self._engine.begin(request)
        body = await read_body(request, work, self._engine.large_body)
        request.scope[FIRST_CHUNK], size = body[:OPENING], len(body)
        sent = await read_json(body, work)
        del body
        if type(sent) is list and sent:
            return _kind(request)(orjson.dumps(await self._batch(request, sent, work, size)))
        query = await self._query(sent, work)
        return _respond(request, await self._answer(request, query, sent, work, size))

    async def _admit(self, request: Request) -> None:
        try:
            await self._access.admit(request)
        except HttpError:
            # The refusal's media type depends on whether the body is a list.
            if _kind(request) is _Modern and "expect" not in request.headers:
                request.scope[FIRST_CHUNK] = (await request.receive()).get("body", b"")[:OPENING]
            raise

    async def _batch(self, request: Request, batch: list[Any], work: Work, size: int) -> list[Json]:
        """Answers to a list of requests, as Apollo's BatchHttpLink sends. None runs unless all fit the limits."""
        if len(batch) > self._settings.max_operations:
            raise self._settings.exceeded("max_operations", "Too many operations in one request")
        if not all(type(sent) is dict for sent in batch):
            raise Unparsable(_EXPECTED)
        tally = Tally(self._settings)
        queries: list[Query] = []
        for sent in batch:
            if queries and work.seconds > self._settings.max_work_seconds:
                raise self._settings.exceeded("max_work_seconds", "Validating the queries took too many seconds")
            try:
                queries.append(await self._query(sent, work))
            except HttpError as error:
                queries.append(Query("", None, [formatted(error)]))
        await work.do(sum(query.fields for query in queries) * _SECONDS_A_NODE, tally.add_all, queries)
        size //= len(batch)
        return [await self._answer(request, *each, work, size) for each in zip(queries, batch, strict=True)]

    async def _answer(self, request: Request, query: Query, sent: Json, work: Work, size: int) -> Json:
        """`size` is the bytes of the request, by which the cost of its variables is judged."""
        if query.errors:
            return {"errors": query.errors}
        if query.introspection:
            work.add_to_answer(len(query.introspection))
            work.hold(len(query.introspection))
            return {"data": orjson.Fragment(query.introspection)}
        variables, plan, calls = sent.get("variables") or {}, query.plan, None
        if plan and size <= OPENING:
            calls = _planned_calls(plan, variables)
        elif plan:
            calls = await work.do(size * SECONDS_A_BYTE, _planned_calls, plan, variables)
        if plan and calls is not None:
            await self._engine.run(calls, request, work, render_planned)
            try:
                return plan.answer(calls)
            except Unplanned:  # Strawberry words the error, from the dice already rolled
                ran: dict[str, Call] | None = {call.root.key: call for call in calls}
        else:
            ran = None
        return await self._by_strawberry(request, query, variables, work, ran)

    async def _by_strawberry(
        self, request: Request, query: Query, variables: Json, work: Work, calls: dict[str, Call] | None
    ) -> Json:
        assert query.document
        execution = Execution(query.text, query.document, query.name, variables, work)
        if calls is None:
            result = await work.do(_STRAWBERRY_SECONDS + query.fields * _SECONDS_A_NODE, execution.find_calls)
            if calls := execution.calls:
                await self._engine.run(list(calls.values()), request, work, execution.weigh)
        if calls:
            answers = {key: call.answer for key, call in calls.items() if not call.rendered}
            result = await work.do(_STRAWBERRY_SECONDS + execution.fields * SECONDS_A_FIELD, execution.answer, answers)
        # Root fields are nullable, so `data` is missing only when the request failed before any of them ran.
        answer: Json = {}
        if result.data is not None:
            rendered = {key: orjson.Fragment(call.rendered) for key, call in (calls or {}).items() if call.rendered}
            answer["data"] = result.data | rendered
        for fault in (result.errors or [])[: None if answer else MOST_ERRORS]:
            error = coded(fault, query.document)
            report_bug(error, request)
            answer.setdefault("errors", []).append(located(error, fault))
        return answer

    async def _query(self, sent: Any, work: Work) -> Query:
        if type(sent) is not dict:
            raise Unparsable(_EXPECTED)
        key = self._query_key(sent)
        try:
            return self._queries[key]
        except KeyError:
            pass
        expected = _STRAWBERRY_SECONDS + len(key[0]) * _SECONDS_A_CHARACTER
        query = await work.do(expected, prepare, *key, self._settings, work)
        # An invalid one is kept too, since it costs as much to validate again.
        with suppress(ValueError):  # larger than the whole cache
            self._queries[key] = query
        return query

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


def _planned_calls(plan: Plan, variables: Json) -> list[PlannedCall] | None:
    try:
        return plan.calls(variables)
    except Unplanned:
        return None


def _kind(request: Request) -> type[Fresh]:
    for name, value in request.scope["headers"]:
        if name == b"accept" and b"application/graphql-response+json" in value:
            return _Modern
    return _Legacy


def _respond(request: Request, answer: Json) -> Response:
    """A well-formed request's answer. Only the newer media type may say with its status that nothing ran."""
    kind = _kind(request)
    return kind(orjson.dumps(answer), 400 if kind is _Modern and "data" not in answer else 200)


def refuse(request: Request, error: FeatrollError) -> Response:
    """A request that never got as far as its query."""
    body = orjson.dumps({"errors": [formatted(error)]})
    # Apollo would take the newer media type for an answer to its list, and complain only of the length.
    is_list = request.scope.get(FIRST_CHUNK, b"").lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")
    return (_Legacy if is_list else _kind(request))(body, status_of(error), getattr(error, "headers", None))
