"""What stands behind each of Starlette's routes: a handler for each method, the key check, and coded refusals."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from featroll.api.access import Access
from featroll.api.bodies import UNREAD
from featroll.api.http import MethodNotAllowed, ServerBusy, problem
from featroll.api.logs import report_bug
from featroll.api.room import leave_room
from featroll.core.errors import FeatrollError
from featroll.core.limits import KIB, MIB
from featroll.runner.calls import as_refusal

Handler = Callable[[Request], Awaitable[Response]]
Refuse = Callable[[Request, FeatrollError], Response]

_WORTH_ZIPPING = 4 * KIB
_PIECE = 256 * KIB
_CLIENT_LEFT = 499  # nginx's status for it. Only the log and the metrics see it.
_LINGER_SECONDS = 1
_LINGER_BYTES = 16 * MIB


class Endpoint:
    """A path's handlers. With `access` None it needs no key and is not rate limited. `refuse` words its errors."""

    def __init__(
        self,
        *,
        access: Access | None,
        get: Handler | None = None,
        post: Handler | None = None,
        refuse: Refuse = problem,
    ) -> None:
        self._handlers = {name: each for name, each in (("GET", get), ("HEAD", get), ("POST", post)) if each}
        self._access = access if access and access.restricted else None
        self._refuse = refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            try:
                if handler := self._handlers.get(scope["method"]):
                    if self._access:
                        await self._access.admit(request)
                    response = await handler(request)
                else:
                    response = self._other_method(request)
            except ClientDisconnect:
                response = Response(None, _CLIENT_LEFT)
            except asyncio.CancelledError:
                # A server that is stopping has waited long enough, and this is the task's end.
                scope.pop(UNREAD, None)
                response = self._refuse(request, ServerBusy("The server is shutting down."))
            except Exception as error:
                report_bug(refusal := as_refusal(error), request)
                response = self._refuse(request, refusal)
            if scope.get(UNREAD):
                await _send_and_linger(response, receive, send)
            elif len(getattr(response, "body", b"")) > _WORTH_ZIPPING:  # a file has no body
                await GZipMiddleware(partial(_send_in_pieces, response), compresslevel=4)(scope, receive, send)
            else:
                await response(scope, receive, send)
        finally:
            leave_room(scope)

    def _other_method(self, request: Request) -> Response:
        allowed = ", ".join([*self._handlers, "OPTIONS"])
        if request.method == "OPTIONS":
            return Response(None, 204, {"allow": allowed})
        raise MethodNotAllowed(f"This route takes {allowed}.", allowed)


async def _send_in_pieces(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    """A server takes the next piece only as the client reads, so an unread answer stays counted, and is not copied."""
    await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
    body = response.body
    for start in range(0, len(body), _PIECE):
        if start:
            await asyncio.sleep(0)  # zipping takes time, which others should not wait for
        more = start + _PIECE < len(body)
        await send({"type": "http.response.body", "body": body[start : start + _PIECE], "more_body": more})


async def _send_and_linger(response: Response, receive: Receive, send: Send) -> None:
    """Refuse a body, then discard a little more of it. Closing at once would reset the connection, refusal and all."""
    response.headers["connection"] = "close"
    await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    discarded = 0
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while discarded < _LINGER_BYTES and (message := await receive()).get("more_body"):
                discarded += len(message["body"])
    await send({"type": "http.response.body"})
