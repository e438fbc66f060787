"""GraphQL over HTTP."""

from contextlib import suppress
from importlib.resources import files
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.access import Access
from featroll.api.bodies import FIRST_CHUNK, OPENING, parse_json, read_body, read_json
from featroll.api.endpoint import Endpoint
from featroll.api.engine import Engine
from featroll.api.graphql.batches import Tally
from featroll.api.graphql.errors import MOST_ERRORS, coded, formatted, located
from featroll.api.graphql.inputs import Unplanned
from featroll.api.graphql.plans import Plan, PlannedCall, render_planned
from featroll.api.graphql.queries import Query, persisted_text, prepare
from featroll.api.graphql.unplanned import Execution
from featroll.api.http import NO_STORE, Fresh, HttpError, MethodNotAllowed, Unparsable, UnsupportedMediaType, status_of
from featroll.api.logs import report_bug
from featroll.api.reading import media_type, parameters, wants_html
from featroll.api.work import NeedsSnapshots, Work
from featroll.contract.graphql import build_schema
from featroll.core.errors import FeatrollError
from featroll.core.model import Json
from featroll.runner.calls import Call

_EXPECTED = "The body should be one JSON object, with a `query`, or a list of them."
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}


class _Legacy(Fresh):
    content_type = b"application/json; charset=utf-8"


class _Modern(Fresh):
    content_type = b"application/graphql-response+json; charset=utf-8"


def graphql_endpoint(engine: Engine, access: Access) -> Endpoint:
    build_schema("nth")  # the usual game's, so that the first requests do not wait for it

    async def get(request: Request) -> Response:
        # A browser asks for GraphiQL, and cannot send a key until that has loaded.
        if wants_html(request) and "json" not in request.headers["accept"]:
            page = files("strawberry").joinpath("static", "graphiql.html").read_bytes()
            return Response(page, 200, NO_STORE, "text/html")
        await access.admit(request)
        return await engine.answer(_get, request)

    async def post(request: Request) -> Response:
        if access.restricted:
            await _admit(access, request)
        if media_type(request) != "application/json":
            raise UnsupportedMediaType("Send the request as `Content-Type: application/json`.")
        return await engine.answer(_post, request, await read_body(request, engine.room, engine.large_body))

    return Endpoint(access=None, get=get, post=post, refuse=_refuse)


async def _admit(access: Access, request: Request) -> None:
    try:
        await access.admit(request)
    except HttpError:
        # The refusal's media type depends on whether the body is a list.
        if _kind(request) is _Modern and "expect" not in request.headers:
            request.scope[FIRST_CHUNK] = (await request.receive()).get("body", b"")[:OPENING]
        raise


def _get(request: Request, body: bytes, work: Work) -> Response:
    sent: Json = dict(parameters(request))
    for name in ("variables", "extensions"):
        sent[name] = parse_json(sent[name].encode(), f"`{name}`") if sent.get(name) else None
    query = _query(sent, work)
    if query.mutation:
        raise MethodNotAllowed("A mutation rolls or stores, so it must be sent by POST.", "POST")
    return _respond(request, _answer(request, query, sent, work))


def _post(request: Request, body: bytes, work: Work) -> Response:
    sent = read_json(body, work.limits)
    if type(sent) is list and sent:
        return _kind(request)(orjson.dumps(_batch(request, sent, work)))
    return _respond(request, _answer(request, _query(sent, work), sent, work))


def _batch(request: Request, batch: list[Any], work: Work) -> list[Json]:
    """Answers to a list of requests, as Apollo's BatchHttpLink sends. None runs unless all fit the limits."""
    limits, queries = work.limits, []
    if len(batch) > limits.max_operations:
        raise limits.exceeded("max_operations", "Too many operations in one request")
    if not all(type(sent) is dict for sent in batch):
        raise Unparsable(_EXPECTED)
    for sent in batch:
        if work.seconds_used() > limits.max_work_seconds:
            raise limits.exceeded("max_work_seconds", "Validating the queries took too many seconds")
        try:
            queries.append(_query(sent, work))
        except HttpError as error:
            queries.append(Query("", None, [formatted(error)]))
    Tally(limits).add_all(queries)
    answers, wanted = [], list[str]()
    for query, sent in zip(queries, batch, strict=True):
        try:
            answers.append(_answer(request, query, sent, work))
        except NeedsSnapshots as needed:  # all of them are fetched at once
            wanted += needed.args
    if wanted:
        raise NeedsSnapshots(*wanted)
    return answers


def _answer(request: Request, query: Query, sent: Json, work: Work) -> Json:
    """A known query runs by its plan. Strawberry runs what a plan cannot."""
    if query.errors:
        return {"errors": query.errors}
    if query.introspection:
        work.add_to_answer(len(query.introspection))
        return {"data": orjson.Fragment(query.introspection)}
    variables, plan = sent.get("variables") or {}, query.plan
    if plan is None or (calls := _planned_calls(plan, variables)) is None:
        return _by_strawberry(request, query, variables, work, None)
    work.run(calls, render_planned)
    try:
        return plan.answer(calls)
    except Unplanned:  # Strawberry words the error, from the dice already rolled
        return _by_strawberry(request, query, variables, work, {call.root.key: call for call in calls})


def _by_strawberry(request: Request, query: Query, variables: Json, work: Work, calls: dict[str, Call] | None) -> Json:
    assert query.document
    execution = Execution(build_schema(query.topic), query.text, query.document, query.name, variables, work)
    if calls is None:
        result = execution.find_calls()
        work.run(list((calls := execution.calls).values()), execution.weigh)
    if calls:
        result = execution.answer({key: call.answer for key, call in calls.items() if not call.rendered})
    # Root fields are nullable, so `data` is missing only when the request failed before any of them ran.
    answer: Json = {}
    if result.data is not None:
        answer["data"] = result.data | {
            key: orjson.Fragment(call.rendered) for key, call in calls.items() if call.rendered
        }
    for fault in (result.errors or [])[: None if answer else MOST_ERRORS]:
        error = coded(fault, query.document)
        report_bug(error, request)
        answer.setdefault("errors", []).append(located(error, fault))
    return answer


def _query(sent: Any, work: Work) -> Query:
    if type(sent) is not dict:
        raise Unparsable(_EXPECTED)
    for name, value in sent.items():
        if value is not None and name in _PARAMETERS and type(value) is not _PARAMETERS[name]:
            raise Unparsable(f"Should be {'text' if _PARAMETERS[name] is str else 'an object'}.", name)
    text, extensions, desk = sent.get("query"), sent.get("extensions"), work.desk
    if extensions and "persistedQuery" in extensions:
        text = persisted_text(desk.persisted, extensions["persistedQuery"], text)
    if text is None:
        raise Unparsable("This field is required.", "query")
    key = text, sent.get("operationName") or None
    try:
        query: Query = desk.queries[key]
    except KeyError:
        query = prepare(*key, desk.settings, work)
        # An invalid one is kept too, since it costs as much to validate again.
        with suppress(ValueError):  # larger than the whole cache
            desk.queries[key] = query
    return query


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


def _refuse(request: Request, error: FeatrollError) -> Response:
    """A request that never got as far as its query."""
    body = orjson.dumps({"errors": [formatted(error)]})
    # Apollo would take the newer media type for an answer to its list, and complain only of the length.
    is_list = request.scope.get(FIRST_CHUNK, b"").lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"[")
    return (_Legacy if is_list else _kind(request))(body, status_of(error), getattr(error, "headers", None))
