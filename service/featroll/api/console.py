"""The web console's files."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from featroll.api.http import Headers, Request, Response, Route, cacheable

_TYPES = {
    ".html": b"text/html; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".css": b"text/css; charset=utf-8",
    ".svg": b"image/svg+xml",
}
# Trusted Types with no policy allowed: the browser itself refuses to turn any string into markup.
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    b"require-trusted-types-for 'script'; trusted-types 'none'"
)
_GUARDS = (
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
)


class ConsoleFile:
    def __init__(self, file: Traversable, more_headers: Headers = ()) -> None:
        self._body = file.read_bytes()
        self._headers = [(b"content-type", _TYPES[PurePath(file.name).suffix]), *_GUARDS, *more_headers]

    async def serve(self, request: Request) -> Response:
        return cacheable(request, self._body, self._headers)


def console_page(more_headers: Headers) -> ConsoleFile:
    """The page itself, whose links hold only when it is served at `/`."""
    return ConsoleFile(files("featroll") / "console" / "index.html", more_headers)


def console_routes() -> dict[str, Route]:
    """A route for each file that the page loads. They need no key, since it is they that ask for one."""
    found = _assets(files("featroll") / "console", "/console")
    return {path: Route(get=ConsoleFile(file).serve, guarded=False) for path, file in found}


def _assets(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _assets(entry, f"{path}/{entry.name}")
        elif PurePath(entry.name).suffix in _TYPES and entry.name != "index.html":
            yield f"{path}/{entry.name}", entry
