"""Letting pages on other origins, as browser VTTs are, call the service."""

import re

from featroll.api.http import Headers, Request

_EXPOSED = (b"access-control-expose-headers", b"etag, retry-after, x-request-id")
_ANY = ((b"access-control-allow-origin", b"*"), _EXPOSED)
_VARY = (b"vary", b"origin")
_HEADER_NAMES = re.compile(rb"[\w, -]{1,1000}")


class Cors:
    def __init__(self, origins: list[str]) -> None:
        self._any = "*" in origins
        self._origins = {origin.encode() for origin in origins}

    def headers(self, request: Request) -> Headers:
        """What every response carries, errors included."""
        origin = request.headers.get(b"origin")
        if origin is None and request.method == "POST":  # no browser sent it, and no cache will keep it for one
            return ()
        if self._any:
            return _ANY
        if origin is not None and origin in self._origins:
            return ((b"access-control-allow-origin", origin), _EXPOSED, _VARY)
        return (_VARY,)

    def preflight(self, request: Request) -> Headers:
        headers = [
            (b"access-control-allow-methods", b"GET, HEAD, POST"),
            (b"access-control-max-age", b"7200"),
        ]
        if _HEADER_NAMES.fullmatch(asked := request.headers.get(b"access-control-request-headers", b"")):
            headers.append((b"access-control-allow-headers", asked))
        if b"access-control-request-private-network" in request.headers:
            # A hosted VTT's page calling a service on the player's own machine.
            headers.append((b"access-control-allow-private-network", b"true"))
        return headers
