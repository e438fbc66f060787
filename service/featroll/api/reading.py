"""Reading a request's URL and headers strictly."""

from email.message import Message
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.types import Scope

from featroll.api.http import Unparsable

_MOST_PARAMETERS = 1000
_JAVA_ACCEPTS = "text/html, image/gif, image/jpeg"


def parameters(request: Request) -> list[tuple[str, str]]:
    """The query string. Starlette's `query_params` would replace bytes that do not decode, and say nothing."""
    try:
        text = request.scope["query_string"].decode()
        return parse_qsl(text, keep_blank_values=True, errors="strict", max_num_fields=_MOST_PARAMETERS)
    except ValueError:
        raise Unparsable(f"The query string is not UTF-8, or has over {_MOST_PARAMETERS:,} parameters.") from None


def media_type(request: Request) -> str:
    for name, value in request.scope["headers"]:
        if name == b"content-type":
            return str(value, "latin-1").partition(";")[0].strip().lower()
    return ""


def charset_of(request: Request) -> str | None:
    header = Message()
    header["content-type"] = request.headers.get("content-type", "")
    return header.get_content_charset()


def wants_html(request: Request) -> bool:
    """Whether a browser is asking. Java's HttpURLConnection asks for HTML too, unless it is told otherwise."""
    accepted = request.headers.get("accept", "")
    return "text/html" in accepted and not accepted.startswith(_JAVA_ACCEPTS)


def client_of(scope: Scope) -> str:
    return (scope.get("client") or ("unknown",))[0]


def prefix_of(scope: Scope) -> str:
    """Where a host has mounted the app, such as `/rules`. It is empty when the app is served alone."""
    prefix: str = scope.get("root_path", "")
    return prefix.rstrip("/")


def own_path(scope: Scope) -> str:
    """The request's path without that prefix."""
    path: str = scope["path"]
    return path.removeprefix(prefix_of(scope)) if scope.get("root_path") else path
