"""A route for each operation."""

import re
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import Response

from featroll.api.access import Access
from featroll.api.bodies import OPENING, SECONDS_A_BYTE, BodyLimit, read_body, read_json
from featroll.api.endpoint import Endpoint
from featroll.api.engine import Engine
from featroll.api.http import Fresh, cacheable
from featroll.api.reading import media_type, parameters
from featroll.api.rest.batch import batch
from featroll.contract.rest import has_get
from featroll.core.errors import InvalidInput
from featroll.core.flat import from_pairs
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import decode
from featroll.runner.calls import Call
from featroll.runner.registry import all_operations
from featroll.runner.work import Work

_FIRST_KEY = re.compile(rb'\{\s*"(\w+)"')


def operation_endpoints(engine: Engine, access: Access) -> dict[str, Endpoint]:
    return {
        operation.path: Endpoint(
            access=access,
            post=partial(_upload if operation.upload else _post, engine, operation),
            get=partial(_get, engine, operation) if has_get(operation) else None,
        )
        for operation in all_operations()
    }


def batch_endpoint(engine: Engine, access: Access) -> Endpoint:
    return Endpoint(access=access, post=partial(batch, engine))


async def _post(engine: Engine, operation: Operation, request: Request) -> Response:
    work = engine.begin(request)
    limit = engine.large_body if operation.takes_several else engine.ordinary_body
    call = Call(operation, await _json_input(request, await read_body(request, work, limit), work))
    await engine.run((call,), request, work)
    return Fresh(_answer(call))


async def _get(engine: Engine, operation: Operation, request: Request) -> Response:
    call = Call(operation, from_pairs(operation.input, parameters(request)))
    await engine.run((call,), request, engine.begin(request))
    # Reading a snapshot renews it, so that answer must not come from a client's cache.
    return Fresh(_answer(call)) if call.reads else cacheable(request, _answer(call))


async def _upload(engine: Engine, operation: Operation, request: Request) -> Response:
    """JSON as usual, or else the file itself as the body, with any other fields in the query string."""
    work = engine.begin(request)
    body = await read_body(request, work, BodyLimit(work.limits, "max_import_bytes"))
    if len(body) > work.limits.max_body_bytes:
        await work.wait_to_import(len(body))
    if _is_input(request, operation, body):
        call = Call(operation, await _json_input(request, body, work))
    else:
        try:
            text = await work.do(len(body) * SECONDS_A_BYTE, decode, body)
        except UnicodeError as error:
            raise InvalidInput(str(error), operation.upload) from None
        call = Call(operation, from_pairs(operation.input, [*parameters(request), (operation.upload or "", text)]))
    del body
    await engine.run((call,), request, work)
    return Fresh(_answer(call))


def _is_input(request: Request, operation: Operation, body: bytes) -> bool:
    """Whether an import's body is the operation's input rather than a file, which may be JSON too."""
    opening = body[:OPENING].lstrip(b"\xef\xbb\xbf \t\r\n")
    first_key = found[1].decode() if (found := _FIRST_KEY.match(opening)) else None
    # An exported actor is a list, or something named that opens as no input does.
    if opening.startswith(b"[") or (first_key not in (operation.upload, "houseRules") and b'"name"' in opening):
        return False
    # `curl -d` calls its body a form, and `fetch` calls it plain text.
    return media_type(request) == "application/json" or first_key in members(operation.input)


async def _json_input(request: Request, body: bytes, work: Work) -> Any:
    if request.scope["query_string"]:
        stray = next(iter(parameters(request)), ("",))[0]
        raise InvalidInput("With a JSON body, every field goes in the body and none in the URL.", stray)
    return await read_json(body, work) if body else {}


def _answer(call: Call) -> bytes:
    if not call.rendered and call.refusal:
        raise call.refusal
    return call.rendered
