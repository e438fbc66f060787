"""The games that are installed, and their operations by name. A game is loaded only when something asks for it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points

from featroll.core.errors import BadConfiguration, FeatrollError, InvalidInput
from featroll.core.game import Game, Topic
from featroll.core.model import camel
from featroll.core.operation import Operation
from featroll.core.rulebook import Contents, Rulebook, open_operation, open_rulebook, open_topic
from featroll.core.shapes import Shape, members, type_name
from featroll.core.text import nearest, quoted

_OUR_GAMES = ("aberrant", "faserip", "hero", "nth", "vv")
_TOPICS = {"chat": "featroll.chat", "scene": "featroll.scenes"}  # these serve every game
# Routes and commands that a game's name would hide.
_RESERVED = ("batch", "call", "chat", "discord", "help", "roll", "scene", "serve")

_found: dict[tuple[str, str], Operation] = {}
_searched: set[str] = set()


@cache
def _plugins() -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for plugin in sorted(entry_points(group="featroll.games")):
        if plugin.name in (*_OUR_GAMES, *_RESERVED, *found):
            raise _broken(plugin, "that name is taken")
        found[plugin.name] = plugin
    return found


def _broken(plugin: EntryPoint, why: str) -> BadConfiguration:
    return BadConfiguration(f"The game plugin {plugin.name} ({plugin.value}) cannot be loaded: {why.rstrip('.')}.")


@contextmanager
def _blaming(plugin: EntryPoint) -> Iterator[None]:
    """A plugin's code can fail in any way, and whoever installed it needs its name more than a traceback."""
    try:
        yield
    except Exception as error:
        why = str(error) if isinstance(error, FeatrollError) else f"{type(error).__name__}: {error}"
        raise _broken(plugin, why) from error


def game_names() -> list[str]:
    return [*_OUR_GAMES, *_plugins()]


def is_game(name: str) -> bool:
    """Our own games are known without searching the installed packages, which is slow."""
    return name in _OUR_GAMES or name in _plugins()


def topic_names() -> list[str]:
    """Every name that starts a route: the games', and then the others."""
    return [*game_names(), *_TOPICS]


def is_topic(name: str) -> bool:
    return name in _TOPICS or is_game(name)


def topic(name: str) -> Topic:
    return import_module(_TOPICS[name]).TOPIC if name in _TOPICS else declaration(name)


@cache
def contents(name: str) -> Contents:
    return open_topic(topic(name)) if name in _TOPICS else rulebook(name)


def declaration(name: str) -> Game:
    """A game's name and title, without loading its rules."""
    if name in _OUR_GAMES:
        game: Game = import_module(f"featroll.systems.{name}").GAME
        return game
    with _blaming(_plugins()[name]):
        game = _plugins()[name].load()
        if not isinstance(game, Game) or game.name != name:
            raise BadConfiguration(f"its entry point should be a Game called {name}")
        return game


@cache
def rulebook(name: str) -> Rulebook:
    game = declaration(name)
    if name in _OUR_GAMES:
        return open_rulebook(game)
    with _blaming(_plugins()[name]):
        book = open_rulebook(game)
        _check(book)
        return book


def _check(book: Rulebook) -> None:
    """Find at the start the faults that would otherwise wait for a request. Tests do this for our own games."""
    for table in book.tables.values():
        _ = table.rows
    named: dict[str, type] = {}

    def visit(shape: Shape, as_input: bool) -> None:
        if shape.kind in ("object", "enum"):
            name = type_name(shape.of, as_input=as_input)
            if named.setdefault(name, shape.of) is not shape.of:
                raise BadConfiguration(f"two of its types are called {name}")
        for member in members(shape.of).values() if shape.kind == "object" else ():
            visit(member.shape.item, as_input)

    for operation in book.operations.values():
        visit(Shape("object", operation.input), as_input=True)
        visit(Shape("object", operation.result), as_input=False)


def check_plugins() -> None:
    for name in _plugins():
        rulebook(name)


def all_rulebooks() -> list[Rulebook]:
    return [rulebook(name) for name in game_names()]


def all_contents() -> list[Contents]:
    return [contents(name) for name in topic_names()]


def all_operations() -> list[Operation]:
    return [operation for each in all_contents() for operation in each.operations.values()]


def topic_of_field(field: str) -> str | None:
    """`nth` for `nthPayDebt`, if that is an operation."""
    name = re.split("[A-Z]", field)[0]
    return name if is_topic(name) and field in (each.field for each in contents(name).operations.values()) else None


def operation_named(topic_name: str, name: str) -> Operation | None:
    """As little of its game is loaded as will do, since loading is most of a command's time."""
    if (found := _found.get((topic_name, name))) or not is_topic(topic_name):
        return found
    if topic_name not in _searched and (topic_name in _OUR_GAMES or topic_name in _TOPICS):
        _searched.add(topic_name)  # whoever wants a second operation will want more
        found = open_operation(topic(topic_name), name)
    if found := found or contents(topic_name).operations.get(name):
        _found[topic_name, name] = found
    return found


def operation_at(topic_name: str, slug: str) -> Operation | None:
    """By the name that it has in a path or a command, such as `pay-debt`."""
    operation = operation_named(topic_name, camel(slug.replace("-", "_")))
    return operation if operation and operation.slug == slug else None


def find_operation(name: str) -> Operation:
    """The operation called `nth.payDebt`."""
    game, _, short = name.partition(".")
    if operation := operation_named(game, short):
        return operation
    known = [operation.id for operation in all_operations()]
    raise InvalidInput(f"There is no operation {quoted(name)}.", "op", nearest(name, known))
