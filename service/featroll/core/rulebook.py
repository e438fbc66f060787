"""A game once it is loaded: its sheet, its tables and its operations."""

import pkgutil
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from featroll.core.characters import BaseSheet
from featroll.core.common import character_operations, tables_operation
from featroll.core.errors import BadConfiguration
from featroll.core.game import Game, Topic
from featroll.core.operation import Operation
from featroll.core.tables import Table


@dataclass(frozen=True)
class Contents:
    """A topic's operations, by name."""

    name: str
    title: str
    operations: dict[str, Operation]


@dataclass(frozen=True)
class Rulebook(Contents):
    sheet: type[BaseSheet]
    tables: dict[str, Table[Any]]
    game: Game


def open_topic(topic: Topic) -> Contents:
    return Contents(topic.name, topic.title, _by_name(topic, _declared(topic)))


@cache
def open_rulebook(game: Game) -> Rulebook:
    declared = _declared(game)
    sheet = import_module(f"{game.package}.sheet").Sheet
    own = {table.id: table for table in declared if isinstance(table, Table) and table.game == game}
    tables = dict(sorted(own.items()))
    operations = _by_name(
        game, [*declared, *character_operations(game.name, sheet), tables_operation(game.name, tables)]
    )
    return Rulebook(game.name, game.title, operations, sheet, tables, game)


def open_operation(topic: Topic, name: str) -> Operation | None:
    """An operation that a topic declares. Only modules that have a function of its name are loaded to find it."""
    function = re.sub("([A-Z])", r"_\1", name).lower().encode()
    for folder in map(Path, import_module(topic.package).__path__):
        for file in folder.rglob("*.py"):
            if b"\ndef %s(" % function in file.read_bytes():
                module = import_module(".".join((topic.package, *file.relative_to(folder).with_suffix("").parts)))
                if isinstance(found := vars(module).get(function.decode()), Operation) and found.name == name:
                    return found
    return None


def _declared(topic: Topic) -> list[object]:
    """Import every module in a topic's package, and gather what they hold."""
    found = pkgutil.walk_packages(import_module(topic.package).__path__, topic.package + ".")
    return [value for module in found for value in vars(import_module(module.name)).values()]


def _by_name(topic: Topic, declared: Iterable[object]) -> dict[str, Operation]:
    by_name: dict[str, Operation] = {}
    for each in declared:
        if (
            isinstance(each, Operation)
            and each.system == topic.name
            and by_name.setdefault(each.name, each) is not each
        ):
            raise BadConfiguration(f"Two operations of {topic.name} are called {each.name}.")
    return dict(sorted(by_name.items()))
