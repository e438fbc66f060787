"""Reading, unzipping and parsing a request's body, within the limits."""

import asyncio
import re
import zlib
from typing import Any

import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.types import Scope

from featroll.api.http import Unparsable, UnsupportedMediaType
from featroll.api.room import Room
from featroll.core.errors import LimitExceeded
from featroll.core.limits import KIB, Limits

OPENING = 4096  # how many of a body's first bytes tell what kind it is
UNREAD = "featroll.unread"  # set in a scope whose body was refused before its end
FIRST_CHUNK = "featroll.first_chunk"  # the start of its body, once that has come

_GZIP_MAGIC = b"\x1f\x8b"
# Any other word is ignored, since some clients give their character set as the encoding.
_OTHER_COMPRESSION = re.compile(rb"\b(?:br|deflate|zstd|compress|dcb|dcz)\b|gzip.*gzip")
_UNZIPPED_AT_ONCE = 256 * KIB
_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_LONGEST_ESCAPE = len(rb"\u0022")


class BodyLimit:
    """How large a route's body may be: `times` the limit called `setting`.

    An escape counts as one byte, since JSON libraries differ in what they escape, and a client cannot help it.
    """

    def __init__(self, limits: Limits, setting: str = "max_body_bytes", times: int = 1) -> None:
        self._limits = limits
        self._setting = setting
        self._times = times
        self.unescaped: int = times * getattr(limits, setting)
        # The rest of the bytes in flight are for parsing it.
        self.as_sent = max(self.unescaped, min(_LONGEST_ESCAPE * self.unescaped, limits.max_bytes_in_flight // 2))

    def refusal(self, when: str = "") -> LimitExceeded:
        amount = "too many bytes" if self._times == 1 else f"over {self._times} times a scene's bytes"
        return self._limits.exceeded(self._setting, f"The request body has {amount}{when}")


def large_body(limits: Limits) -> BodyLimit:
    """Room for an import, or for a scene at its largest with a line-up that comes as both sheets and documents."""
    settings = (("max_import_bytes", 1), ("max_scene_bytes", 4), ("max_body_bytes", 1))
    return max((BodyLimit(limits, *each) for each in settings), key=lambda limit: limit.unescaped)


def _unescaped_size(text: bytes) -> int:
    """About how long JSON would be with one byte for each escape."""
    return max(len(text) - text.count(b"\\") - 4 * text.count(b"\\u"), len(text) // _LONGEST_ESCAPE)


async def read_body(request: Request, room: Room, limit: BodyLimit) -> bytes:
    """The whole body, unzipped. One that is too large is refused as soon as that is known.

    Raises ClientDisconnect if the client leaves first, so that half a body is never taken for a whole one.
    """
    size, encoding = 0, b""
    for name, value in request.scope["headers"]:
        if name == b"content-length":
            size = int(value)
        elif name == b"content-encoding":
            encoding += b" " + value.lower()
    if encoding and (other := _OTHER_COMPRESSION.search(encoding)):
        request.scope[UNREAD] = True
        name = "gzip, twice" if b"gzip" in other[0] else other[0].decode()
        raise UnsupportedMediaType(f"The body's Content-Encoding is {name}. Send it as it is, or gzipped once.")
    body = await _receive(request, room, size, limit)
    if encoding and b"gzip" in encoding:
        return await _unzip(request.scope, body, room, limit)
    if body[:2] == _GZIP_MAGIC:
        raise Unparsable("The body is gzipped. Say so with `Content-Encoding: gzip`, or unzip it.")
    return body


async def _receive(request: Request, room: Room, promised: int, limit: BodyLimit) -> bytes:
    scope = request.scope
    chunks: list[bytes] = []
    received = unescaped = 0
    scope[UNREAD] = True
    while max(promised, received) <= limit.as_sent and unescaped <= limit.unescaped:
        if not scope[UNREAD]:
            return b"".join(chunks)
        message = await request.receive()
        if message["type"] == "http.disconnect":
            scope[UNREAD] = False
            raise ClientDisconnect
        chunk, scope[UNREAD] = message.get("body", b""), message.get("more_body", False)
        if not received:
            scope[FIRST_CHUNK] = chunk[:OPENING]
        chunks.append(chunk)
        received += len(chunk)
        room.hold(scope, received)  # not what was promised, or promises could fill the server
        unescaped += _unescaped_size(chunk)
    raise limit.refusal()


async def _unzip(scope: Scope, zipped: bytes, room: Room, limit: BodyLimit) -> bytes:
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    pieces: list[bytes] = []
    size = unescaped = 0
    while not stream.eof:
        try:
            piece = stream.decompress(zipped, _UNZIPPED_AT_ONCE)
        except zlib.error:
            raise Unparsable("The body's Content-Encoding is gzip, but it is not gzipped, or is damaged.") from None
        if not piece and not stream.eof:
            raise Unparsable("The gzipped body is cut short.")
        pieces.append(piece)
        zipped, size, unescaped = stream.unconsumed_tail, size + len(piece), unescaped + _unescaped_size(piece)
        if size > limit.as_sent or unescaped > limit.unescaped:
            raise limit.refusal(" when unzipped")
        room.hold(scope, size)
        await asyncio.sleep(0)
    if stream.unused_data:
        raise Unparsable("The gzipped body goes on after its end. Send one gzip stream.")
    scope[FIRST_CHUNK] = pieces[0][:OPENING]
    return b"".join(pieces)


def read_json(body: bytes, limits: Limits) -> Any:
    """Parsing costs by the value, so no body may have more values than an ordinary one could."""
    if len(body) > limits.max_body_bytes:
        most = limits.max_body_bytes // len("0,")
        if _values_in(body) > most and _values_in(_STRING.sub(b"", body, count=2 * most)) > most:
            raise limits.exceeded("max_body_bytes", f"The request body has over {most:,} values, at two bytes each")
    return parse_json(body)


def _values_in(text: bytes) -> int:
    return text.count(b",") + text.count(b"{") + text.count(b"[")


def parse_json(body: bytes, what: str = "The body") -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        if body.startswith(b"\xef\xbb\xbf"):  # as Windows tools save a file
            return parse_json(body.lstrip(b"\xef\xbb\xbf"), what)
        raise Unparsable(f"{what} is not valid JSON: {error.msg}, at character {error.pos}.") from None
