"""uvicorn's HTTP protocol, with limits on a request's head and on the time to send it, and one write a response."""

import asyncio
from time import monotonic
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from featroll.api.http import SHORTCUT, Headers, Scope
from featroll.core.limits import Limits


class _Corked:
    """Holds writes until the event loop has run everything else that is ready.

    A response's head and body then go in one packet, and a busy worker answers a run of requests before it enters the
    kernel, which keeps the processor's caches warm.
    """

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport = transport
        self._soon = loop.call_soon
        self._held: list[bytes] = []
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._held:
            self._soon(self._flush)
        self._held.append(data)

    def _flush(self) -> None:
        if self._held and not self.is_closing():
            self._transport.write(b"".join(self._held))
        self._held.clear()

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Protocol(HttpToolsProtocol):
    def __init__(self, limits: Limits, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.app_state = {SHORTCUT: self._answer}  # each request's scope gets a copy
        self._limits = limits
        self._arriving = True  # whether a request is partly sent
        self._since = monotonic()  # when it began to arrive, or when the last one was answered
        self._unparsed = 0  # bytes since the last of a body, so those of a head or a trailer

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast("asyncio.Transport", _Corked(transport, self.loop))
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _watch(self) -> None:
        """Drop a slow sender or an idle connection. One timer a connection costs less than uvicorn's one a request."""
        patience = self._limits.max_read_seconds if self._arriving else self.timeout_keep_alive
        answering = not self._arriving and not self.cycle.response_complete
        left = patience if answering else self._since + patience - monotonic()
        if left <= 0:
            self.transport.close()
        self._timer = self.loop.call_later(min(max(left, 0.1), self._limits.max_read_seconds), self._watch)

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        if not self._arriving:
            self._arriving, self._since = True, monotonic()
        super().data_received(data)
        if self._unparsed > self._limits.max_head_bytes:
            self.transport.close()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unparsed, self._arriving = 0, False
        super().on_message_complete()

    def _answer(self, scope: Scope, headers: Headers, body: bytes) -> bool:
        """Send a 200 whole, at a fraction of the cost of ASGI's two messages. False if this one is not that simple.

        Nothing checks `headers` here, so none may hold a caller's text unchecked.
        """
        cycle = self.cycle
        if cycle.scope is not scope or cycle.disconnected or not cycle.keep_alive or self.flow.write_paused:
            return False
        head = b"\r\n".join(map(b": ".join, [*cycle.default_headers, *headers]))
        self.transport.write(b"".join((STATUS_LINE[200], head, b"\r\n\r\n", body)))
        cycle.response_started = cycle.response_complete = True
        self.on_response_complete()
        return True

    def on_response_complete(self) -> None:
        self._since = monotonic()
        if self.pipeline:
            super().on_response_complete()
        elif not self.transport.is_closing():
            self.flow.resume_reading()
