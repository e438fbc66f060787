"""Logs as JSON lines on standard error."""

import asyncio
import logging
import sys
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from time import time

import orjson

from featroll.api.http import Request
from featroll.core.errors import FeatrollError
from featroll.core.text import one_line

logger = logging.getLogger("featroll")

_LINE = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z
_ATOMIC_WRITE = 4096  # a pipe keeps this much whole, so workers' lines never interleave
_FLUSH_AFTER = 0.02


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": one_line(record.getMessage().strip(), 1000),
        }
        if request_id := getattr(record, "request_id", None):
            line["requestId"] = request_id
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = one_line(f"{type(error).__name__}: {error}", 500)
            line["traceback"] = "".join(traceback.format_tb(error.__traceback__))
        return orjson.dumps(line, option=orjson.OPT_UTC_Z).decode()


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in ("featroll", "uvicorn.error"):
        logging.getLogger(name).setLevel(level.upper())


def report_bug(error: FeatrollError, request: Request) -> None:
    """If `error` is INTERNAL, log its cause, once, and give the caller the id that finds it."""
    if error.code != "INTERNAL" or "requestId" in error.extras:
        return
    error.extras["requestId"] = request.id.decode()
    logger.error("Internal error.", exc_info=error.__cause__, extra={"request_id": request.id.decode()})


class AccessLog:
    """A line a request, written in batches. It holds no query string, header or body, and so no secret."""

    def __init__(self) -> None:
        self._requests: list[tuple[float, bytes, str, str, int, float, str]] = []

    def add(self, request: Request, status: int, seconds: float) -> None:
        if not self._requests:
            asyncio.get_running_loop().call_later(_FLUSH_AFTER, self.flush)
        path = request.scope["path"][:100]
        self._requests.append((time(), request.id, request.method, path, status, seconds, request.client))

    def flush(self) -> None:
        requests, self._requests = self._requests, []
        lines = bytearray()
        for ended, request_id, method, path, status, seconds, client in requests:
            fields = {
                "time": datetime.fromtimestamp(ended, UTC),
                "level": "info",
                "message": "request",
                "requestId": request_id.decode(),
                "method": method,
                "path": path,
                "status": status,
                "ms": int(seconds * 1e6) / 1e3,
                "client": client[:64],
            }
            line = orjson.dumps(fields, option=_LINE)
            if len(lines) + len(line) > _ATOMIC_WRITE:
                _write(lines)
                lines.clear()
            lines += line
        _write(lines)


def _write(lines: bytearray) -> None:
    with suppress(OSError, ValueError):  # a closed log must not fail requests
        sys.stderr.buffer.write(lines)
        sys.stderr.buffer.flush()
