"""Requests, responses and problems, directly on ASGI."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from hashlib import blake2b
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl

import orjson

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.limits import Limits

Scope = Mapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Headers = Sequence[tuple[bytes, bytes]]

NO_STORE = (b"cache-control", b"no-store")
JSON = (b"content-type", b"application/json")
FRESH_JSON = (JSON, NO_STORE)

STATUSES = {
    "INVALID_INPUT": 422,
    "RULE_VIOLATION": 422,
    "MORE_ROLLS_NEEDED": 422,
    "SNAPSHOT_NOT_FOUND": 404,
    "CACHE_UNAVAILABLE": 503,
    "LIMIT_EXCEEDED": 413,
    "RATE_LIMITED": 429,
    "UNAUTHENTICATED": 401,
    "NOT_FOUND": 404,
    "METHOD_NOT_ALLOWED": 405,
    "INTERNAL": 500,
}
_MOST_PARAMETERS = 1000
OPENING = 4096
SHORTCUT = "featroll.answer"  # in a scope's state, where the server is ours: see protocol.py


class HttpError(FeatrollError):
    """A refusal that only HTTP can give, with any headers that go with it."""

    status: int | None = None
    headers: Headers = ()


class Unparsable(HttpError):
    code = InvalidInput.code
    status = 400


class MethodNotAllowed(HttpError):
    code = "METHOD_NOT_ALLOWED"

    def __init__(self, detail: str, allowed: str) -> None:
        super().__init__(detail)
        self.headers = [(b"allow", allowed.encode())]


class Request:
    __slots__ = ("headers", "id", "method", "receive", "scope", "unread")

    def __init__(self, scope: Scope, receive: Receive, request_id: bytes) -> None:
        self.scope = scope
        self.receive = receive
        self.id = request_id
        self.method: str = scope["method"]
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.unread = False  # whether a body was refused before its end

    async def body(self, limits: Limits, is_import: Callable[[bytes], object] | None = None) -> bytes:
        """The whole body. One that is too large is refused as soon as that is known.

        An import may be larger. `is_import` tells from a body's opening whether it is one.
        """
        if b"upgrade" in self.headers:  # uvicorn drops the body of such a request, and Java's client sends them
            raise Unparsable("A request with a body cannot have an `Upgrade` header. Set the client to HTTP/1.1.")
        size = int(self.headers.get(b"content-length", 0))
        chunks: list[bytes] = []
        received, more, limit, room = 0, True, "max_body_bytes", limits.max_body_bytes
        while True:
            if size > room and is_import:
                if is_import(b"".join(chunks)[:OPENING]):
                    is_import, limit, room = None, "max_import_bytes", limits.max_import_bytes
                elif received >= OPENING or not more or size > limits.max_import_bytes:
                    is_import = None
            if size > room and not is_import:
                self.unread = True
                raise limits.exceeded(limit, "The request body has too many bytes")
            if not more:
                return b"".join(chunks)
            message = await self.receive()
            chunks.append(message.get("body", b""))
            received, more = received + len(chunks[-1]), message.get("more_body", False)
            size = max(size, received)

    def parameters(self) -> list[tuple[str, str]]:
        try:
            text = self.scope["query_string"].decode()
            return parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=_MOST_PARAMETERS)
        except ValueError:
            raise Unparsable(f"The query string is not UTF-8, or has over {_MOST_PARAMETERS:,} parameters.") from None

    @property
    def media_type(self) -> bytes:
        return self.headers.get(b"content-type", b"").partition(b";")[0].strip().lower()

    @property
    def wants_html(self) -> bool:
        return b"text/html" in self.headers.get(b"accept", b"")

    @property
    def client(self) -> str:
        return (self.scope.get("client") or ("unknown",))[0]


class Response:
    __slots__ = ("body", "headers", "status")

    def __init__(self, body: bytes, headers: Headers = FRESH_JSON, status: int = 200) -> None:
        self.body = body
        self.headers = headers
        self.status = status


Handler = Callable[[Request], Awaitable[Response]]


class Route:
    """A path's handlers by method. One that is not `guarded` needs no key and is not rate limited."""

    __slots__ = ("allowed", "guarded", "handlers")

    def __init__(self, *, get: Handler | None = None, post: Handler | None = None, guarded: bool = True) -> None:
        self.handlers = {name: each for name, each in (("GET", get), ("HEAD", get), ("POST", post)) if each}
        self.allowed = ", ".join([*self.handlers, "OPTIONS"])
        self.guarded = guarded


def parse_json(body: bytes, what: str = "The body") -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        if body.startswith(b"\xef\xbb\xbf"):  # as Windows tools save a file
            return parse_json(body.lstrip(b"\xef\xbb\xbf"), what)
        raise Unparsable(f"{what} is not valid JSON: {error.msg}, at character {error.pos}.") from None


def cacheable(request: Request, body: bytes, headers: Headers = (JSON,)) -> Response:
    """A response with an ETag, or 304 when the client has it already."""
    etag = b'"%s"' % blake2b(body, digest_size=12).hexdigest().encode()
    validators = [(b"etag", etag), (b"cache-control", b"no-cache")]
    known = request.headers.get(b"if-none-match", b"")
    if etag in known or known == b"*":
        return Response(b"", [*validators, *(header for header in headers if header[0] == b"vary")], 304)
    return Response(body, [*headers, *validators])


def status_of(error: FeatrollError) -> int:
    return getattr(error, "status", None) or STATUSES[error.code]


def problem_fields(error: FeatrollError) -> dict[str, Any]:
    status = status_of(error)
    return {"type": "about:blank", "title": _TITLES[status], "status": status} | error.as_dict()


def problem(error: FeatrollError) -> Response:
    """An error as RFC 9457 has it."""
    headers = [(b"content-type", b"application/problem+json"), NO_STORE, *getattr(error, "headers", ())]
    return Response(orjson.dumps(problem_fields(error)), headers, status_of(error))


# Python's own phrases for these two differ between its versions.
_TITLES = {status.value: status.phrase for status in HTTPStatus} | {
    413: "Content Too Large",
    422: "Unprocessable Content",
}
