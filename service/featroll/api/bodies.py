"""Reading, unzipping and parsing a request's body, within the limits."""

import re
import zlib
from typing import Any

import orjson
from starlette.requests import ClientDisconnect, Request

from featroll.api.http import Unparsable, UnsupportedMediaType
from featroll.core.errors import LimitExceeded
from featroll.core.limits import KIB, Limits
from featroll.runner.work import QUICK, Work

OPENING = 4096  # how many of a body's first bytes tell what kind it is
UNREAD = "featroll.unread"  # set in a scope whose body was refused before its end
FIRST_CHUNK = "featroll.first_chunk"  # the start of its body, once that has come
SECONDS_A_BYTE = 0.00000005  # to parse JSON, or to check it against a type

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


async def read_body(request: Request, work: Work, limit: BodyLimit) -> bytes:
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
    body = await _receive(request, work, size, limit)
    if encoding and b"gzip" in encoding:
        return await work.do(min(QUICK / 2 + len(body) * SECONDS_A_BYTE, QUICK), _unzip, body, work, limit)
    if body[:2] == _GZIP_MAGIC:
        raise Unparsable("The body is gzipped. Say so with `Content-Encoding: gzip`, or unzip it.")
    return body


async def _receive(request: Request, work: Work, promised: int, limit: BodyLimit) -> bytes:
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
        # What has come is counted, not what was promised, so that promises cannot fill the server.
        work.hold(len(chunk))
        chunks.append(chunk)
        received += len(chunk)
        unescaped += _unescaped_size(chunk)
    raise limit.refusal()


def _unzip(zipped: bytes, work: Work, limit: BodyLimit) -> bytes:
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
        work.hold(len(piece))
        work.check_time()
    if stream.unused_data:
        raise Unparsable("The gzipped body goes on after its end. Send one gzip stream.")
    return b"".join(pieces)


async def read_json(body: bytes, work: Work) -> Any:
    """A body as JSON. A large one is counted as the objects that it becomes, and is parsed off the event loop."""
    if len(body) <= OPENING:
        return parse_json(body)
    return await work.do(len(body) * SECONDS_A_BYTE, _parse_large, body, work)


def _parse_large(body: bytes, work: Work) -> Any:
    # Parsing costs by the value, so only text may make a body large: it has no more values than an ordinary one could.
    most = work.limits.max_body_bytes // len("0,")
    commas, brackets = _punctuation(body)
    if commas + brackets > most:
        commas, brackets = _punctuation(_STRING.sub(b"", body, count=2 * most))
    if commas + brackets > most and len(body) > work.limits.max_body_bytes:
        raise work.limits.exceeded("max_body_bytes", f"The request body has over {most:,} values, at two bytes each")
    work.hold(_unescaped_size(body) + 40 * commas + 100 * brackets)
    return parse_json(body)


def _punctuation(text: bytes) -> tuple[int, int]:
    return text.count(b","), text.count(b"{") + text.count(b"[")


def parse_json(body: bytes, what: str = "The body") -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        if body.startswith(b"\xef\xbb\xbf"):  # as Windows tools save a file
            return parse_json(body.lstrip(b"\xef\xbb\xbf"), what)
        raise Unparsable(f"{what} is not valid JSON: {error.msg}, at character {error.pos}.") from None
