"""The calls that go to Discord: later answers, files, and fetching what a user attached. None needs the bot's token."""

import asyncio
import secrets
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import HTTPErrorProcessor, Request, build_opener

import orjson

from featroll.api.discord.interactions import Attachment
from featroll.api.discord.messages import Message
from featroll.api.logs import logger
from featroll.core.errors import InvalidInput, LimitExceeded
from featroll.core.limits import KIB
from featroll.core.text import quoted
from featroll.version import __version__

_FILE_HOSTS = (("https", "cdn.discordapp.com"), ("https", "media.discordapp.net"))
_PATIENCE = 10  # seconds
# A token is unknown to Discord until it has read the first answer, which may take it some seconds.
_PAUSES = (0.2, 1, 3, 6)
_LONGEST_PAUSE = 30
_NOT_YET, _TOO_MANY = 404, 429


def user_agent(application: str) -> str:
    """Discord may block a client that gives no URL and version. Each server is its own application."""
    return f"DiscordBot (https://discord.com/developers/applications/{application}, {__version__}) featroll"


class _NoRedirects(HTTPErrorProcessor):
    def http_response(self, request: Any, response: Any) -> Any:
        return response

    https_response = http_response


class Client:
    def __init__(self, api_url: str, application: str) -> None:
        self._api = api_url
        self._application = application

    async def post(self, token: str, message: Message) -> None:
        await self._deliver("POST", token, "", message)

    async def edit(self, token: str, message: Message) -> None:
        """Change the first answer, or after a press, the message whose button it was."""
        await self._deliver("PATCH", token, "/messages/@original", message._replace(is_secret=False))

    async def download(self, file: Attachment, most_bytes: int) -> bytes:
        if urlsplit(file.url)[:2] not in (*_FILE_HOSTS, urlsplit(self._api)[:2]):
            raise InvalidInput(f"{quoted(file.filename)} is not kept by Discord. Attach the file itself.")
        status, content = (200, b"") if file.size > most_bytes else await self._send(Request(file.url), most_bytes + 1)
        if max(file.size, len(content)) > most_bytes:
            raise LimitExceeded(f"{quoted(file.filename)} is too large: the most is {most_bytes:,} bytes.")
        if status != 200:
            raise InvalidInput(f"{quoted(file.filename)} could not be fetched from Discord. Attach it again.")
        return content

    async def _deliver(self, method: str, token: str, path: str, message: Message) -> None:
        url = f"{self._api}/webhooks/{self._application}/{quote(token, safe='')}{path}"
        (kind, body), asked = _body_of(message), 0.0
        for pause in _PAUSES:
            await asyncio.sleep(max(pause, asked))
            status, answer = await self._send(Request(url, body, {"Content-Type": kind}, method=method), 64 * KIB)
            if status not in (_NOT_YET, _TOO_MANY):  # after any other fault it may have been posted, so not again
                break
            with suppress(ValueError, KeyError, TypeError):
                asked = min(float(orjson.loads(answer)["retry_after"]), _LONGEST_PAUSE)
        if not (status and 200 <= status < 300):
            logger.warning("A message did not reach Discord: %s.", f"status {status}" if status else "no connection")

    async def _send(self, request: Request, most_bytes: int) -> tuple[int | None, bytes]:
        def exchange() -> tuple[int | None, bytes]:
            try:
                with build_opener(_NoRedirects).open(request, timeout=_PATIENCE) as answer:
                    return answer.status, answer.read(most_bytes)
            except (OSError, HTTPException, ValueError):  # its message may quote the token
                return None, b""

        request.add_header("User-Agent", user_agent(self._application))
        return await asyncio.to_thread(exchange)


def _body_of(message: Message) -> tuple[str, bytes]:
    if not message.file:
        return "application/json", orjson.dumps(message.payload)
    name, boundary = message.file.name, secrets.token_hex(16)
    payload = orjson.dumps(message.payload | {"attachments": [{"id": 0, "filename": name}]})
    parts = (('name="payload_json"', payload), (f'name="files[0]"; filename="{name}"', message.file.text.encode()))
    head = "--{}\r\nContent-Disposition: form-data; {}\r\nContent-Type: application/json\r\n\r\n"
    body = b"".join(head.format(boundary, what).encode() + content + b"\r\n" for what, content in parts)
    return f"multipart/form-data; boundary={boundary}", body + f"--{boundary}--\r\n".encode()
