"""A game's declaration: its name, its title and the package that holds its rules."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from featroll.core.errors import BadConfiguration

_BY_PACKAGE: dict[str, "Topic"] = {}


@dataclass(frozen=True)
class Topic:
    """A named group of operations: a game, or something that serves every game, as scenes do.

    `name` starts its routes, its commands and the names of its types. Every operation, model and enum in `package`
    belongs to it.
    """

    name: str
    title: str
    package: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[a-z][a-z0-9]{0,29}", self.name):
            raise BadConfiguration(f"A game's name is lower-case letters and digits, which {self.name!r} is not.")
        _BY_PACKAGE[self.package] = self


class Game(Topic):
    """Declares a game, in its package's `__init__.py`: `GAME = Game("caper", "Caper", package=__name__)`.

    Its sheet is the class `Sheet` in the package's module `sheet`, and its tables are in the folder `tables`.
    """

    def part(self, module: str, name: str) -> Any:
        """Something that a game may supply, by its module and its name there. None if it has no such module."""
        loaded = _module(f"{self.package}.{module}")
        return getattr(loaded, name) if loaded else None


@cache
def _module(name: str) -> ModuleType | None:
    return import_module(name) if find_spec(name) else None


def topic_of(thing: object) -> Topic | None:
    """The topic that a class or function belongs to. `Character[Sheet]` goes with its sheet, and `Dice` with none."""
    arguments = getattr(thing, "__pydantic_generic_metadata__", {}).get("args")
    package: str = (arguments[0] if arguments else thing).__module__
    while package and package not in _BY_PACKAGE:
        package = package.rpartition(".")[0]
    return _BY_PACKAGE.get(package)


def name_of_game(thing: object) -> str:
    """The name of the game that a sheet or a rule belongs to, as each must."""
    if game := topic_of(thing):
        return game.name
    raise BadConfiguration(f"{thing!r} is in no game's package: declare a Game in that package's __init__.py.")
