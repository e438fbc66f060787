"""`POST /discord`. Discord sends no API key, so a signature admits a request in its place."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import orjson
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.bodies import read_body
from featroll.api.discord import fights, presses, rolls
from featroll.api.discord.asking import Asking
from featroll.api.discord.characters import stock_names
from featroll.api.discord.client import Client
from featroll.api.discord.interactions import Interaction, Kind
from featroll.api.discord.messages import LONGEST_CHOICE, MOST_CHOICES, ONLY_TO_THE_CALLER, Reply, refusal, secret, size
from featroll.api.discord.signatures import Signatures
from featroll.api.discord.table import Press
from featroll.api.endpoint import Endpoint
from featroll.api.engine import Engine
from featroll.api.http import Fresh, Unparsable
from featroll.api.logs import report_bug
from featroll.core.errors import BadConfiguration, FeatrollError, InvalidInput
from featroll.core.model import Json
from featroll.core.text import listed
from featroll.runner.calls import as_refusal
from featroll.runner.registry import game_names, is_game

IN_TIME = 2.0  # seconds, of the three that Discord waits

_PONG, _MESSAGE, _MESSAGE_LATER, _UPDATE_LATER, _UPDATE, _CHOICES = 1, 4, 5, 6, 7, 8
_COMMANDS = {"roll": rolls.roll, "hero": rolls.hero, **fights.COMMANDS}


def discord_endpoint(engine: Engine, public_key: str) -> Endpoint:
    return Endpoint(access=None, post=_Discord(engine, public_key).post)


class _Discord:
    def __init__(self, engine: Engine, public_key: str) -> None:
        self._engine = engine
        self._signatures = Signatures(public_key)
        self._tasks: set[asyncio.Task[Any]] = set()  # the event loop does not keep them alive
        if not is_game(engine.settings.discord_game):
            raise BadConfiguration(f"FEATROLL_DISCORD_GAME: should be {listed(game_names())}.")

    async def post(self, request: Request) -> Response:
        body = await read_body(request, self._engine.room, self._engine.ordinary_body)
        self._signatures.check(request.headers, body)
        try:
            interaction = Interaction.model_validate_json(body)
        except ValidationError:
            raise Unparsable("The body is not one of Discord's interactions.") from None
        client = Client(self._engine.settings.discord_api_url, interaction.application_id)
        return Fresh(orjson.dumps(await self._answer(Asking(interaction, self._engine, client, request.scope))))

    async def _answer(self, asking: Asking) -> Json:
        kind = asking.interaction.type
        if kind == Kind.PING:
            return {"type": _PONG}
        if kind == Kind.AUTOCOMPLETE:
            return {"type": _CHOICES, "data": {"choices": await _choices(asking)}}
        replying = self._start(_reply(asking))
        await asyncio.wait([replying], timeout=IN_TIME)
        if not replying.done():
            self._start(_reply_late(asking, replying))
            # Whether it is a secret cannot be changed later, and is not known yet.
            later = {"type": _MESSAGE_LATER, "data": {"flags": ONLY_TO_THE_CALLER}}
            return {"type": _UPDATE_LATER} if kind == Kind.PRESS else later
        reply = replying.result()
        if reply.after:
            self._start(_follow_up(asking, reply))
        message = reply.message._replace(is_secret=False) if reply.replaces else reply.message
        return {"type": _UPDATE if reply.replaces else _MESSAGE, "data": message.payload}

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task


async def _reply(asking: Asking) -> Reply:
    interaction = asking.interaction
    try:
        if interaction.type == Kind.PRESS:
            press = Press.read(interaction.pressed)
            return await (presses.answer(asking, press) if press else rolls.press(asking))
        if interaction.type != Kind.COMMAND or interaction.command not in _COMMANDS:
            raise InvalidInput("featroll answers /roll, /fight and /hero. `featroll discord register` installs them.")
        return await _COMMANDS[interaction.command](asking)
    except FeatrollError as error:
        return Reply(refusal(error))
    except Exception as error:
        report_bug(bug := as_refusal(error), Request(asking.scope))
        return Reply(refusal(bug))


async def _reply_late(asking: Asking, replying: asyncio.Task[Reply]) -> None:
    reply, token, is_press = await replying, asking.interaction.token, asking.interaction.type == Kind.PRESS
    if reply.replaces or (reply.message.is_secret and not is_press):
        await asking.discord.edit(token, reply.message)
    else:
        if not is_press:  # or Discord would put the next message in the place of the secret one that is waiting
            await asking.discord.edit(token, secret("Done."))
        await asking.discord.post(token, reply.message)
    await _follow_up(asking, reply)


async def _follow_up(asking: Asking, reply: Reply) -> None:
    for message in reply.after:
        if token := message.token or asking.interaction.token:
            await asking.discord.post(token, message)


async def _choices(asking: Asking) -> list[Json]:
    """A choice's name is its value, since Discord sends the name when a user edits what they picked."""
    try:
        found = await (stock_names(asking) if asking.interaction.command.startswith("fight") else rolls.suggest(asking))
    except FeatrollError:  # a list of choices has no place for a refusal, and the command itself will give it
        return []
    return [{"name": each, "value": each} for each in found if size(each) <= LONGEST_CHOICE][:MOST_CHOICES]
