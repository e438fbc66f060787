"""A route for each operation."""

import re
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from featroll.api.access import Access
from featroll.api.bodies import OPENING, BodyLimit, read_json
from featroll.api.endpoint import Endpoint
from featroll.api.engine import Engine
from featroll.api.http import Fresh, cacheable
from featroll.api.reading import charset_of, media_type, parameters
from featroll.api.rest.batch import batch
from featroll.api.work import Work
from featroll.contract.rest import has_get
from featroll.core.errors import InvalidInput
from featroll.core.flat import from_pairs
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import decode
from featroll.runner.calls import Call
from featroll.runner.registry import operation_at

_FIRST_KEY = re.compile(rb'\{\s*"(\w+)"')


def operation_endpoint(engine: Engine, access: Access, path: str) -> Endpoint | None:
    """The endpoint of `/v1/nth/pay-debt`, if there is such an operation."""
    if (operation := operation_at(*path.split("/")[-2:])) is None:
        return None
    if operation.upload:
        post, limit = _upload, BodyLimit(engine.settings, "max_import_bytes")
    else:
        post, limit = _post, engine.large_body if operation.takes_several else engine.ordinary_body
    return Endpoint(
        access=access,
        post=partial(engine.read_and_answer, partial(post, operation), limit),
        get=partial(engine.answer, partial(_get, operation)) if has_get(operation) else None,
    )


def batch_endpoint(engine: Engine, access: Access) -> Endpoint:
    return Endpoint(access=access, post=partial(engine.read_and_answer, batch, engine.large_body))


def _post(operation: Operation, request: Request, body: bytes, work: Work) -> Response:
    if request.scope["query_string"]:
        stray = next(iter(parameters(request)), ("",))[0]
        raise InvalidInput("With a JSON body, every field goes in the body and none in the URL.", stray)
    return Fresh(_answer(Call(operation, read_json(body, work.limits) if body else {}), work))


def _get(operation: Operation, request: Request, body: bytes, work: Work) -> Response:
    answer = _answer(call := Call(operation, from_pairs(operation.input, parameters(request))), work)
    # Reading a snapshot renews it, so that answer must not come from a client's cache.
    return Fresh(answer) if call.reads else cacheable(request, answer)


def _upload(operation: Operation, request: Request, body: bytes, work: Work) -> Response:
    """JSON as usual, or else the file itself as the body, with any other fields in the query string."""
    if _is_input(request, operation, body):
        return _post(operation, request, body, work)
    try:
        text = decode(body, charset_of(request))
    except UnicodeError as error:
        raise InvalidInput(str(error), operation.upload) from None
    fields = from_pairs(operation.input, [*parameters(request), (operation.upload or "", text)])
    return Fresh(_answer(Call(operation, fields), work))


def _is_input(request: Request, operation: Operation, body: bytes) -> bool:
    """Whether an import's body is the operation's input rather than a file, which may be JSON too."""
    opening = body[:OPENING].lstrip(b"\xef\xbb\xbf \t\r\n")
    first_key = found[1].decode() if (found := _FIRST_KEY.match(opening)) else None
    # An exported actor is a list, or something named that opens as no input does.
    if opening.startswith(b"[") or (first_key not in (operation.upload, "houseRules") and b'"name"' in opening):
        return False
    # `curl -d` calls its body a form, and `fetch` calls it plain text.
    return media_type(request) == "application/json" or first_key in members(operation.input)


def _answer(call: Call, work: Work) -> bytes:
    work.run((call,))
    if not call.rendered and call.refusal:
        raise call.refusal
    return call.rendered
