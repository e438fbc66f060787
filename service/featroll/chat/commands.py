"""Lines for the time between fights: making a hero, growing them, and looking things up."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from featroll.chat.line import Line, Misread
from featroll.chat.party import Member
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.model import Json
from featroll.core.shapes import members

COST = r"(?P<cost>(?:advance )?cost (?:to |of )?|how much to )?"
RAISE = rf"{COST}(?:raise|raising|advance|improve|(?<=cost )(?=.+ to ))(?: ?my)? ?(?P<trait>.+?)(?: to (?P<to>.+))?"
_NEW_HERO = (
    r"(?:roll ?up(?: me)?(?: an?)?(?: new)?(?: hero| character)?|(?:create|make|generate|new)(?: me)?(?: an?)?(?: new)?"
    r" (?:hero|character))(?:(?: called| named)? (?P<name>.+))?"
)


class Command(NamedTuple):
    """A pattern for all of a line's words. Its groups are the operation's fields, unless it has a `read`."""

    pattern: str
    operation: str
    example: str
    what: str
    read: Callable[[Json, Seat], Request] | None = None


def _new_hero(said: Json, seat: Seat) -> Request:
    if "createCharacter" not in seat.book.operations:
        raise Misread("This game's source has no rules for rolling up a character.", "text", ["stock thug"])
    return Request("createCharacter", {"name": "New Hero", **said})


def _look_up(said: Json, seat: Seat) -> Request:
    field = "query" if "query" in members(seat.operation("powers").input) else "search"
    return Request("powers", {field: said["name"]})


_ANY_GAME = (
    Command(_NEW_HERO, "createCharacter", "roll up Night Heron", "a new character", _new_hero),
    Command(r"(?:stock|npc) (?:an? )?(?P<name>.+)", "stock", "stock thug", "a ready character; `stock` lists them"),
    Command(r"(?:powers?|look ?up|what is|what's) (?P<name>.+?)\??", "powers", "power flight", "what it is", _look_up),
)


def commands_of(own: Sequence[Command], seat: Seat) -> Iterator[Command]:
    return (each for each in (*own, *_ANY_GAME) if each.operation in seat.book.operations or each.read is _new_hero)


def read_command(own: Sequence[Command], line: Line, seat: Seat) -> Request | None:
    """Names keep their every word, so this reads the words as they were typed."""
    typed = " ".join(text.strip('"“”') for field, text in line.typed if not field)
    for command in () if line.purpose else commands_of(own, seat):
        if found := re.fullmatch(command.pattern, typed, re.IGNORECASE):
            said = {key: value for key, value in found.groupdict().items() if value is not None}
            return command.read(said, seat) if command.read else Request(command.operation, said)
    return None


def speaker(seat: Seat) -> Member:
    if not seat.party.first:
        raise Misread("That changes a sheet, so send a character with the line.", "text")
    return seat.party.first


def advance(said: Json, seat: Seat, fields: Json) -> Request:
    return Request("advanceCost" if "cost" in said else "advance", {"character": speaker(seat), **fields})


def new_number(said: Json, next_one: int | None = None) -> int:
    """What follows `to`. Points are never spent on a guess."""
    if not re.fullmatch("[0-9]{1,6}", said.get("to", "")):
        offered = [f"to {next_one}"] if next_one and "to" not in said else []
        raise Misread("Say to what number it rises, as in `to 21`.", "text", offered)
    return int(said["to"])
