"""The commands, as Discord is told of them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from featroll.chat.line import LONGEST
from featroll.core.model import Json
from featroll.core.rulebook import open_operation
from featroll.runner.registry import declaration, game_names, is_game

_SLASH_COMMAND = _SUBCOMMAND = 1
_STRING, _INTEGER, _BOOLEAN, _ATTACHMENT = 3, 4, 5, 11


def has_fights(game: str) -> bool:
    return is_game(game) and bool(declaration(game).part("scene", "RULES"))


@cache
def has_new_heroes(game: str) -> bool:
    return bool(open_operation(declaration(game), "createCharacter"))


def commands() -> list[Json]:
    secret = _option(_BOOLEAN, "secret", "Show the result only to you")
    what = "What to roll: amazing vs good +1cs, or help"
    text = _option(_STRING, "text", what, required=True, autocomplete=True, max_length=LONGEST)
    hero = [
        _option(_STRING, "name", "What they are called", required=True, max_length=100),
        _game(filter(has_new_heroes, game_names())),
        _option(_STRING, "origin", "In the Advanced Set: Altered Human, Mutant, Hi-Tech, Robot or Alien"),
        secret,
    ]
    return [
        _option(_SLASH_COMMAND, "roll", "Roll for a superhero game", options=[text, _game(game_names()), secret]),
        _option(_SLASH_COMMAND, "fight", "Play a whole fight in this channel", options=_fight()),
        _option(_SLASH_COMMAND, "hero", "Roll up a character, and get their file", options=hero),
    ]


def _fight() -> list[Json]:
    who = [
        _option(_STRING, "character", "A stock character, or one of those in the file", autocomplete=True),
        _option(_ATTACHMENT, "file", "A character's file, stat block or roster"),
        _option(_STRING, "side", "Their side, if not the usual one", max_length=40),
    ]
    foes = [
        _option(_INTEGER, "count", "How many of them", min_value=1, max_value=50),
        _option(_BOOLEAN, "auto", "They play themselves"),
        _option(_BOOLEAN, "hidden", "Nobody sees them until they act"),
    ]
    orders = [
        _choice("react", "How to answer an attack", {"Ask me": "ASK", "The best way": "BEST", "Never": "NEVER"}),
        _choice("spend", "Whether to spend Karma or the like", {"Ask me": "ASK", "Never": "NEVER"}),
    ]
    apart = _option(_STRING, "apart", "How far apart the sides begin, such as 3 areas or 40 m", max_length=100)
    subcommands = {
        "start": ("Open a fight, as its Judge", [_game(filter(has_fights, game_names())), apart]),
        "join": ("Bring in your character", who),
        "add": ("The Judge brings in foes", [*who, *foes]),
        "orders": ("Give standing orders, which spare you questions", orders),
        "show": ("Show the fight again, as it stands", []),
        "save": ("The Judge gets the fight as a file", []),
        "end": ("The Judge ends the fight", []),
        "resume": (
            "Go on from a file, as the Judge",
            [_option(_ATTACHMENT, "file", "The fight's file", required=True)],
        ),
    }
    return [_option(_SUBCOMMAND, name, what, options=options) for name, (what, options) in subcommands.items()]


def _option(kind: int, name: str, description: str, **more: Any) -> Json:
    return {"type": kind, "name": name, "description": description, **more}


def _choice(name: str, description: str, values: dict[str, str]) -> Json:
    choices = [{"name": label[:100], "value": value} for label, value in values.items()]
    return _option(_STRING, name, description, choices=choices[:25])


def _game(names: Iterable[str]) -> Json:
    return _choice("game", "Whose rules, if not the usual game's", {declaration(name).title: name for name in names})
