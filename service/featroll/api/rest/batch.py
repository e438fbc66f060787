"""Many calls in one request."""

from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.bodies import read_json
from featroll.api.http import Fresh, problem_fields
from featroll.api.work import Work
from featroll.contract.rest import BatchCall, BatchInput
from featroll.core.errors import FeatrollError
from featroll.core.limits import Limits
from featroll.core.model import Json
from featroll.core.validation import validate
from featroll.runner.calls import Call, as_refusal
from featroll.runner.registry import find_operation


def batch(request: Request, body: bytes, work: Work) -> Response:
    entries = _entries(read_json(body, work.limits), work.limits)
    work.run([entry for entry in entries if isinstance(entry, Call)])
    return Fresh(orjson.dumps({"results": [_result(entry) for entry in entries]}))


def _entries(body: Any, limits: Limits) -> list[Call | FeatrollError]:
    if isinstance(body, dict) and isinstance(sent := body.get("calls"), list) and len(sent) > limits.max_operations:
        raise limits.exceeded("max_operations", "Too many operations in one request", "calls")
    given = validate(BatchInput, body)
    return [_call(each, position, given.seed) for position, each in enumerate(given.calls)]


def _call(given: BatchCall, position: int, seed: str | None) -> Call | FeatrollError:
    try:
        return Call(find_operation(given.op), given.input, None if seed is None else f"{seed}/{position}")
    except FeatrollError as error:
        return as_refusal(error)


def _result(entry: Call | FeatrollError) -> Json:
    if isinstance(entry, FeatrollError):
        return {"error": problem_fields(entry)}
    return _result(entry.refusal) if entry.refusal else {"result": orjson.Fragment(entry.rendered)}
