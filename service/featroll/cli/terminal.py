"""All that is written to standard output and standard error."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from featroll.core.errors import FeatrollError
from featroll.core.text import listed, one_line

_STATUSES = {"INVALID_INPUT": 2, "BAD_CONFIGURATION": 2, "UNREACHABLE": 3}
# Black or white on a background from the 256-color palette, which themes leave alone.
COLORS = {
    "BLUE": "38;5;231;48;5;26",
    "WHITE": "38;5;16;48;5;255",
    "GREEN": "38;5;16;48;5;41",
    "YELLOW": "38;5;16;48;5;220",
    "RED": "38;5;231;48;5;160",
}
BOLD = "1"
_STYLE = re.compile("\x1b\\[[0-9;]*m")


class Unwritable(Exception):
    """The output is closed, or its disk is full."""


def plain(text: object) -> str:
    """Anyone's text, whole, with nothing in it that could drive a terminal."""
    return one_line(str(text), sys.maxsize)


def paint(text: str, style: str) -> str:
    """`show` takes the style off again where it is not wanted."""
    return f"\x1b[{style}m{text}\x1b[0m"


def unpainted(text: str) -> str:
    return _STYLE.sub("", text)


def width() -> int:
    return max(shutil.get_terminal_size((120, 24)).columns, 40)


def _in_color(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return os.environ.get("FORCE_COLOR", "0") not in ("", "0") or (stream.isatty() and os.environ.get("TERM") != "dumb")


@contextmanager
def _writing(stream: TextIO | None) -> Iterator[TextIO]:
    if stream is None:
        raise Unwritable("it is closed")
    try:
        yield stream
        stream.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Unwritable(error.strerror) from None


def show(lines: Iterable[str], stream: TextIO | None = None) -> None:
    with _writing(stream or sys.stdout) as out:
        text = "".join(f"{line.rstrip()}\n" for line in (lines if _in_color(out) else map(unpainted, lines)))
        encoding = out.encoding or "utf-8"
        out.write(text.encode(encoding, "replace").decode(encoding))


def show_json(body: bytes) -> None:
    """The API's own bytes. For a terminal, the same JSON indented."""
    with _writing(sys.stdout) as out:
        if out.isatty():
            body = escaped(json.dumps(json.loads(body), ensure_ascii=False, indent=2)).encode()
        out.buffer.write(body + b"\n")


def escaped(text: str) -> str:
    """The same JSON, with the control characters that JSON lets through escaped too."""
    return re.sub(r"[^\n -~]", lambda found: found[0] if found[0].isprintable() else json.dumps(found[0])[1:-1], text)


def complain(error: FeatrollError, *, as_json: bool = False) -> int:
    """Say what went wrong in one line, then any documents that were not written, and give the exit status."""
    if error.field and error.field.startswith("--"):
        error.extras, error.field = {"flag": error.field} | error.extras, None
    if as_json:
        lines = [json.dumps(error.as_dict())]
    else:
        blamed = error.extras.get("flag") or error.field
        guess = f" Did you mean {listed(error.suggestions)}?" if error.suggestions else ""
        line = plain(f"featroll: {f'{blamed}: ' if blamed else ''}{error.detail}{guess}")
        lines = [line, *map(escaped, error.extras.get("documents", ()))]
    if sys.stderr:
        show(lines, sys.stderr)
    return _STATUSES.get(error.code, 1)
