"""`POST /discord`. Discord sends no API key, so a signature admits a request in its place."""

import hmac
import secrets
from dataclasses import dataclass

import orjson
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response

from featroll.api.bodies import read_body
from featroll.api.discord.buttons import Roll, pressed
from featroll.api.discord.command import MOST_CHOICES, NAME
from featroll.api.discord.interactions import Interaction, Kind
from featroll.api.discord.messages import PONG, card_message, choices, refusal_message
from featroll.api.discord.signatures import Signatures
from featroll.api.endpoint import Endpoint
from featroll.api.engine import Engine
from featroll.api.http import Fresh, Unparsable
from featroll.api.work import Work
from featroll.core.errors import BadConfiguration, FeatrollError, InvalidInput
from featroll.core.model import Json
from featroll.core.text import listed
from featroll.runner.calls import Call
from featroll.runner.registry import find_operation, game_names, is_game


def discord_endpoint(engine: Engine, public_key: str) -> Endpoint:
    return Endpoint(access=None, post=_Discord(engine, public_key).post)


class _Discord:
    def __init__(self, engine: Engine, public_key: str) -> None:
        self._engine = engine
        self._signatures = Signatures(public_key)
        self._replies = _Replies(engine.settings.discord_game, secrets.token_bytes())
        if not is_game(self._replies.game):
            raise BadConfiguration(f"FEATROLL_DISCORD_GAME: should be {listed(game_names())}.")

    async def post(self, request: Request) -> Response:
        body = await read_body(request, self._engine.room, self._engine.ordinary_body)
        self._signatures.check(request.headers, body)
        return await self._engine.answer(self._replies.to, request, body)


@dataclass(frozen=True)
class _Replies:
    game: str
    secret: bytes

    def to(self, request: Request, body: bytes, work: Work) -> Response:
        try:
            interaction = Interaction.model_validate_json(body)
        except ValidationError:
            raise Unparsable("The body is not one of Discord's interactions.") from None
        if interaction.type == Kind.PING:
            return Fresh(orjson.dumps(PONG))
        reply = self._suggest if interaction.type == Kind.AUTOCOMPLETE else self._roll
        return Fresh(orjson.dumps(reply(interaction, work)))

    def _suggest(self, interaction: Interaction, work: Work) -> Json:
        options = interaction.options
        fields = {"game": options.get("game") or self.game, "text": options.get("text") or "", "limit": MOST_CHOICES}
        try:
            return choices(_call("chat.suggest", fields, work)["suggestions"])
        except FeatrollError:  # a list of choices has no place for a refusal, and the roll itself will give it
            return choices([])

    def _roll(self, interaction: Interaction, work: Work) -> Json:
        try:
            roll = self._asked(interaction)
            fields = {"game": roll.game, "text": roll.text}
            if interaction.id:
                # An interaction that comes twice rolls the same dice, and nobody can foresee them from its id.
                fields["seed"] = hmac.digest(self.secret, interaction.id.encode(), "sha256").hex()
            return card_message(_call("chat.roll", fields, work)["card"], roll)
        except FeatrollError as error:
            return refusal_message(error)

    def _asked(self, interaction: Interaction) -> Roll:
        data, options = interaction.data, interaction.options
        if interaction.type == Kind.BUTTON and data:
            roll = pressed(data.custom_id or "", interaction.footer)
            if not roll.user or roll.user != interaction.caller:
                raise InvalidInput("This button is for whoever made the roll.")
            return roll
        if interaction.type != Kind.COMMAND or not data or data.name != NAME:
            raise InvalidInput(f"featroll answers only /{NAME}. `featroll discord register` installs it.")
        game, text = options.get("game") or self.game, options.get("text") or ""
        return Roll(interaction.caller, bool(options.get("secret")), game, text)


def _call(operation: str, fields: Json, work: Work) -> Json:
    work.run([call := Call(find_operation(operation), fields)])
    if call.refusal:
        raise call.refusal
    result: Json = orjson.loads(call.rendered)
    return result
