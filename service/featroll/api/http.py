"""What every route shares: refusals as problems, and the usual kinds of response."""

from collections.abc import Mapping
from hashlib import blake2b
from http import HTTPStatus
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response

from featroll.contract.rest import STATUSES
from featroll.core.errors import FeatrollError, InvalidInput

NO_STORE = {"cache-control": "no-store"}
JSON = {"content-type": "application/json"}

# Python's own phrases for these two differ between its versions.
_TITLES = {status.value: status.phrase for status in HTTPStatus} | {
    413: "Content Too Large",
    422: "Unprocessable Content",
}


class HttpError(FeatrollError):
    """A refusal that only HTTP can give, with any headers that go with it."""

    status: int | None = None
    headers: Mapping[str, str] = {}


class Unparsable(HttpError):
    code = InvalidInput.code
    status = 400


class UnsupportedMediaType(Unparsable):
    status = 415


class ServerBusy(HttpError):
    code = "SERVER_BUSY"
    headers = {"retry-after": "1"}

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Try again soon.")


class MethodNotAllowed(HttpError):
    code = "METHOD_NOT_ALLOWED"

    def __init__(self, detail: str, allowed: str) -> None:
        super().__init__(detail)
        self.headers = {"allow": allowed}


class Fresh(Response):
    """JSON that no cache may keep. It is the usual answer, so its headers are ready as bytes."""

    content_type = b"application/json"

    def init_headers(self, headers: Mapping[str, str] | None = None) -> None:
        self.raw_headers = [
            (b"content-type", self.content_type),
            (b"cache-control", b"no-store"),
            (b"content-length", b"%d" % len(self.body)),
        ]
        if headers:
            self.headers.update(headers)


def cacheable(request: Request, body: bytes, headers: Mapping[str, str] = JSON) -> Response:
    """A response with an ETag, or 304 when the client has it already."""
    etag = f'"{blake2b(body, digest_size=12).hexdigest()}"'
    validators = {"etag": etag, "cache-control": "no-cache"}
    known = request.headers.get("if-none-match", "")
    if etag in known or known == "*":
        return Response(None, 304, validators | {name: value for name, value in headers.items() if name == "vary"})
    return Response(body, 200, {**headers, **validators})


def status_of(error: FeatrollError) -> int:
    return getattr(error, "status", None) or STATUSES[error.code]


def problem_fields(error: FeatrollError) -> dict[str, Any]:
    status = status_of(error)
    return {"type": "about:blank", "title": _TITLES[status], "status": status} | error.as_dict()


def problem(request: Request, error: FeatrollError) -> Response:
    """An error as RFC 9457 has it."""
    headers = {"content-type": "application/problem+json", **NO_STORE, **getattr(error, "headers", {})}
    return Response(orjson.dumps(problem_fields(error)), status_of(error), headers)
