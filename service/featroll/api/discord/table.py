"""Who plays a fight. It is cached, and never put in a message, since a snapshot's id opens every villain's sheet."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple, Self
from weakref import WeakValueDictionary

from pydantic import BaseModel

from featroll.api.discord.asking import Asking
from featroll.core.errors import CacheUnavailable, FeatrollError, InvalidInput, SnapshotNotFound
from featroll.core.model import Json

_MOST_EVENTS = 12
_TOKEN_LASTS = 14 * 60  # seconds, of the fifteen minutes that Discord gives
_PLAYERS_ID = re.compile("player-([0-9]{1,20})-[0-9]+")
_PRESS = re.compile("fight ([0-9a-f]{16}) ([0-9]{1,10}) ([a-z]+) ([0-9]{1,4})")
_GO_ON = "The Judge can go on from its file with `/fight resume`, or begin another with `/fight start`."

_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class Table(BaseModel):
    id: str
    game: str
    judge: str
    seed: str
    apart: str | None = None
    waiting: list[Json] = []  # the combatants, until the fight begins
    scene: str | None = None
    events: list[str] = []  # the latest, as anyone at the table saw them
    color: str | None = None
    judge_token: str = ""
    judge_seen: float = 0

    def take(self, played: Json) -> Json:
        """Move on to the scene in an operation's result, and return it."""
        scene: Json = played["scene"]
        if scene["snapshot"] is None:
            raise CacheUnavailable
        seen = [event for event in played.get("events", ()) if event["summary"]]
        self.scene, self.waiting = scene["snapshot"], []
        # All that has just happened stays, however much it is.
        self.events = [*self.events, *(event["summary"] for event in seen)][-max(_MOST_EVENTS, len(seen)) :][-100:]
        self.color = next((event["color"] for event in reversed(seen) if event["color"]), None)
        return scene

    def check_judge(self, user: str) -> None:
        if user != self.judge:
            raise InvalidInput("That is for the Judge, who is whoever started the fight.")

    @property
    def live_token(self) -> str | None:
        """A way to tell the Judge a secret, while Discord still honors it."""
        return self.judge_token if self.judge_token and time.time() - self.judge_seen < _TOKEN_LASTS else None


class Press(NamedTuple):
    """A button's id. `move` tells one that is out of date."""

    table: str
    move: int
    what: str
    number: int = 0

    def __str__(self) -> str:
        return f"fight {self.table} {self.move} {self.what} {self.number}"

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        found = _PRESS.fullmatch(custom_id)
        return cls(found[1], int(found[2]), found[3], int(found[4])) if found else None


def player_of(combatant: str | None) -> str | None:
    """A player's id is part of their combatant's, so a fight's file says who plays whom."""
    found = _PLAYERS_ID.fullmatch(combatant or "")
    return found[1] if found else None


def new_table(asking: Asking, game: str) -> Table:
    asked = asking.interaction
    if not (asked.caller and asked.seed):
        raise InvalidInput("Discord did not say who sent this.")
    return Table(id=asked.seed[:16], game=game, judge=asked.caller, seed=asked.seed[16:])


async def current_id(asking: Asking) -> str:
    """The fight that was last played in the channel."""
    if found := await _fetch(asking, f"channel_{asking.interaction.channel_id}"):
        return found.decode()
    raise InvalidInput(f"This channel has no fight, or it has expired. {_GO_ON}")


async def look_at(asking: Asking, id: str | None = None) -> Table:
    if found := await _fetch(asking, f"fight_{id or await current_id(asking)}"):
        return Table.model_validate_json(found)
    raise _expired()


@asynccontextmanager
async def seated(asking: Asking, id: str | None = None) -> AsyncIterator[Table]:
    """A table to change. It is saved unless something is refused."""
    id = id or await current_id(asking)
    async with _locks.setdefault(id, asyncio.Lock()):
        table = await look_at(asking, id)
        before = table.model_dump()
        try:
            yield table
        except SnapshotNotFound:
            raise _expired() from None
        except CacheUnavailable:
            raise _away() from None
        # Only to look must not undo a move that another replica makes meanwhile.
        if table.model_dump() != before:
            await save(asking, table)


async def save(asking: Asking, table: Table) -> None:
    asked = asking.interaction
    if asked.caller == table.judge:
        table.judge_token, table.judge_seen = asked.token, time.time()
    kept = {f"fight_{table.id}": table.model_dump_json(), f"channel_{asked.channel_id}": table.id}
    try:
        await asking.engine.store.put({f"discord_{key}": text.encode() for key, text in kept.items()}, {})
    except CacheUnavailable:
        raise _away() from None


async def _fetch(asking: Asking, key: str) -> bytes | None:
    try:
        return (await asking.engine.store.fetch([f"discord_{key}"]))[0]
    except CacheUnavailable:
        raise _away() from None


def _expired() -> FeatrollError:
    return InvalidInput(f"This fight has expired. {_GO_ON}")


def _away() -> FeatrollError:
    return InvalidInput("featroll cannot reach its cache just now, so nothing was played. Try again soon.")
