"""A route for each operation."""

import re
from functools import partial

from featroll.api.engine import Engine
from featroll.api.http import OPENING, Request, Response, Route, cacheable, parse_json
from featroll.api.rest.batch import batch
from featroll.api.rest.rendering import render
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.flat import flat_members, from_pairs
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import decode
from featroll.runner.registry import all_operations
from featroll.runner.runner import Call

_INPUT = re.compile(rb'\{\s*"(text|houseRules)"')


def rest_routes(engine: Engine) -> dict[str, Route]:
    routes = {
        operation.path: Route(
            post=partial(_upload if operation.upload else _post, engine, operation),
            get=partial(_get, engine, operation) if has_get(operation) else None,
        )
        for operation in all_operations()
    }
    return routes | {"/v1/batch": Route(post=partial(batch, engine))}


def has_get(operation: Operation) -> bool:
    """A query works as GET when all that it requires is flat."""
    required = {key for key, member in members(operation.input).items() if member.required}
    return not operation.mutation and not operation.upload and required <= flat_members(operation.input).keys()


async def _post(engine: Engine, operation: Operation, request: Request) -> Response:
    call = Call(operation, _json_input(request, await request.body(engine.settings)))
    await engine.run((call,), request)
    return Response(_answer(call))


async def _get(engine: Engine, operation: Operation, request: Request) -> Response:
    call = Call(operation, from_pairs(operation.input, request.parameters()))
    await engine.run((call,), request)
    # Reading a snapshot renews it, so that answer must not come from a client's cache.
    return Response(_answer(call)) if call.snapshots else cacheable(request, _answer(call))


async def _upload(engine: Engine, operation: Operation, request: Request) -> Response:
    """JSON as usual, or else the file itself as the body, with any other fields in the query string."""
    body = await request.body(engine.settings, is_import=lambda opening: True)

    def read() -> Json:
        if request.media_type == b"application/json" and not _is_a_json_file(body):
            return _json_input(request, body)
        return from_pairs(operation.input, [*request.parameters(), (operation.upload or "", decode(body))])

    call = Call(operation, await engine.offload(read))
    await engine.run((call,), request)
    return Response(await engine.offload(_answer, call))


def _is_a_json_file(body: bytes) -> bool:
    """A browser sends an exported actor as JSON too: a list, or something named that opens as no input does."""
    opening = body[:OPENING].lstrip(b"\xef\xbb\xbf \t\r\n")
    return opening.startswith(b"[") or (not _INPUT.match(opening) and b'"name"' in opening)


def _json_input(request: Request, body: bytes) -> Json:
    if request.scope["query_string"]:
        stray = next(iter(request.parameters()), ("",))[0]
        raise InvalidInput("With a JSON body, every field goes in the body and none in the URL.", stray)
    return parse_json(body) if body else {}


def _answer(call: Call) -> bytes:
    if isinstance(call.outcome, FeatrollError):
        raise call.outcome
    return render(call.outcome)
