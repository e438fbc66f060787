"""One interaction, and the means to answer it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Scope

from featroll.api import logs
from featroll.api.discord.client import Client
from featroll.api.discord.interactions import Interaction
from featroll.api.engine import Engine
from featroll.api.room import leave_room
from featroll.api.work import Work
from featroll.core.model import Json
from featroll.runner.calls import Call
from featroll.runner.registry import find_operation


@dataclass(frozen=True)
class Asking:
    interaction: Interaction
    engine: Engine
    discord: Client
    scope: Scope

    @property
    def game(self) -> str:
        return self.interaction.text("game") or self.engine.settings.discord_game

    async def call(self, operation: str, **fields: Any) -> Json:
        """An operation's result, as any client would get it. Fields that are None are left out."""
        body = orjson.dumps({key: value for key, value in fields.items() if value is not None})
        with self._request() as request:
            result: Json = orjson.loads((await self.engine.answer(partial(_run, operation), request, body)).body)
        return result

    @contextmanager
    def _request(self) -> Iterator[Request]:
        """The work may outlast Discord's own request, so it has one of its own, whose client never leaves."""
        scope = {key: self.scope[key] for key in ("type", "method", "headers", "query_string", logs.REQUEST_ID)}
        try:
            yield Request(scope, _nothing)
        finally:
            leave_room(scope)


async def _nothing() -> Message:
    return await asyncio.Future[Message]()


def _run(operation: str, request: Request, body: bytes, work: Work) -> Response:
    work.run([call := Call(find_operation(operation), orjson.loads(body))])
    if call.refusal:
        raise call.refusal
    return Response(call.rendered)
