"""uvicorn's HTTP protocol, with limits on a request's head and on the time to send it, and one write a response."""

import asyncio
from time import monotonic
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from featroll.core.limits import Limits


class _Corked:
    """Holds a response's head back until its body, which uvicorn would send in a second packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._head = b""
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 200 "):
            self._head = data
        else:
            self._transport.write(self._head + data)
            self._head = b""

    def flush(self) -> None:
        if self._head:  # the answer to HEAD has no body
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Protocol(HttpToolsProtocol):
    def __init__(self, limits: Limits, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._limits = limits
        self._arriving_since: float | None = monotonic()
        self._unparsed = 0  # bytes since the last of a body, so those of a head or a trailer

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._corked = _Corked(transport)
        self.transport = cast("asyncio.Transport", self._corked)
        self._watch()

    def on_response_complete(self) -> None:
        self._corked.flush()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _watch(self) -> None:
        """One timer a connection, which costs less than one a request."""
        left = self._limits.max_read_seconds
        if self._arriving_since is not None:
            left -= monotonic() - self._arriving_since
        if left <= 0:
            self.transport.close()
        self._timer = self.loop.call_later(max(left, 0.1), self._watch)

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        if self._arriving_since is None:
            self._arriving_since = monotonic()
        super().data_received(data)
        if self._unparsed > self._limits.max_head_bytes:
            self.transport.close()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._unparsed, self._arriving_since = 0, None
        super().on_message_complete()
