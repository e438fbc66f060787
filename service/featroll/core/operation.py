"""What an operation is: a typed rule from an Input to a Result, declared once for every transport."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, TypeVar, get_type_hints

from pydantic import Field

from featroll.core.characters import BaseSheet, Reference, SheetOrDocument
from featroll.core.dice import Dice
from featroll.core.game import Game, name_of_game, topic_of
from featroll.core.judge import Judge
from featroll.core.model import Json, Model, Name, camel
from featroll.core.shapes import Member, describe, members

Seed = Annotated[str, Field(max_length=200)]


class Input(Model):
    listed_last: ClassVar[Collection[str]] = ("house_rules",)

    house_rules: Name | None = None
    """The set of house tables to play by. Without it, the server's default set applies, if it has one."""


class RollingInput(Input):
    listed_last: ClassVar[Collection[str]] = ("rolls", "seed")

    rolls: Annotated[list[Annotated[int, Field(ge=1, le=1000)]], Field(max_length=5000)] | None = None
    """Your own dice, in order. A d100 is 1 to 100. Too few is MORE_ROLLS_NEEDED; spares come back unused."""
    seed: Seed | None = None
    """Text that fixes the dice, in place of `rolls`. With neither, the operating system rolls."""


class Result(Model):
    listed_last: ClassVar[Collection[str]] = ("summary", "steps", "caveats")

    summary: str
    """The outcome in one line of plain text. Escape it for your own markup."""
    steps: list[str]
    """How it was worked out, a sentence a step."""
    caveats: list[str]
    """The ids of the tables whose reconstructed or unconfirmed values it used."""


class RolledResult(Result):
    listed_last: ClassVar[Collection[str]] = ("dice",)

    dice: Dice
    """The dice that were rolled."""


@dataclass(frozen=True, eq=False)
class Operation:
    system: str
    name: str
    rule: Callable[[Any, Judge], Result]
    input: type[Input]
    result: type[Result]
    example: Json
    mutation: bool
    upload: str | None = None  # the field that may be a whole file: it gets a bigger body, and more time
    needs_cache: bool = False  # its whole point is the cache, so it fails when that is down
    always_long: bool = False  # it is a simulation, which a server does not even try on its event loop
    any_game: bool = False  # it belongs to a topic that serves every game

    @cached_property
    def id(self) -> str:
        """`nth.payDebt`"""
        return f"{self.system}.{self.name}"

    @cached_property
    def slug(self) -> str:
        """`pay-debt`"""
        return re.sub("([A-Z])", r"-\1", self.name).lower()

    @cached_property
    def path(self) -> str:
        """`/v1/nth/pay-debt`"""
        return f"/v1/{self.system}/{self.slug}"

    @cached_property
    def field(self) -> str:
        """`nthPayDebt`"""
        return self.system + self.name[0].upper() + self.name[1:]

    @cached_property
    def description(self) -> str:
        return describe(self.rule)

    @cached_property
    def rolls(self) -> bool:
        return issubclass(self.input, RollingInput)

    @cached_property
    def takes_several(self) -> bool:
        """Whether its input may hold more than one character, as a scene does."""
        return self.any_game or _holds_several(self.input)

    @cached_property
    def time_limit(self) -> str:
        if self.upload:
            return "max_import_seconds"
        return "max_simulation_seconds" if self.always_long else "max_work_seconds"

    def may_read(self, snapshot: str) -> bool:
        """Whether a snapshot's id is of a game that this operation serves."""
        return self.any_game or snapshot.startswith(self.system + "_")


def snapshots_in(model: Model, path: str = "") -> list[tuple[str, str]]:
    """The dotted path and id of each snapshot that an input needs read, however deep."""
    found = []
    for member in _reference_members(type(model)):
        if (value := model.__dict__[member.name]) is None:
            continue
        here = path + member.key
        items = [(f"{here}.{n}", each) for n, each in enumerate(value)] if type(value) is list else [(here, value)]
        for where, item in items:
            if not isinstance(item, Reference):
                found += snapshots_in(item, where + ".")
            elif (snapshot := item.to_fetch()) is not None:
                found.append((where + ".snapshot", snapshot))
    return found


def sheets_in(model: Model, path: str = "") -> Iterator[tuple[str, BaseSheet]]:
    """The dotted path of each sheet that an input holds itself, however deep, and the sheet."""
    if isinstance(model, SheetOrDocument):
        if model.sheet is not None:
            yield f"{path}{'document.' if model.document else ''}sheet", model.sheet
        return
    for member in _reference_members(type(model)):
        value = model.__dict__[member.name]
        if type(value) is list:
            for n, each in enumerate(value):
                yield from sheets_in(each, f"{path}{member.key}.{n}.")
        elif value is not None:
            yield from sheets_in(value, f"{path}{member.key}.")


@cache
def _reference_members(model: type[Model]) -> tuple[Member, ...]:
    """The fields of `model` that hold a character or a scene, or hold something that does."""
    return tuple(
        member
        for member in members(model).values()
        if (shape := member.shape.item).kind == "object"
        and (issubclass(shape.of, Reference) or _reference_members(shape.of))
    )


def _holds_several(model: type[Model]) -> bool:
    shapes = [member.shape for member in _reference_members(model)]
    return len(shapes) > 1 or any(shape.kind == "array" or _holds_several(shape.of) for shape in shapes)


In = TypeVar("In", bound=Input)
Declaration = Callable[[Callable[[In, Judge], Result]], Operation]


def query(*, example: Json, upload: str | None = None) -> Declaration[Any]:
    """Declare a rule that neither rolls nor stores. Its name and docstring are the operation's."""
    return lambda rule: _declare(rule, example, mutation=False, upload=upload)


def mutation(*, example: Json, always_long: bool = False) -> Declaration[Any]:
    """Declare a rule that rolls dice or returns a character. Its name and docstring are the operation's."""
    return lambda rule: _declare(rule, example, mutation=True, always_long=always_long)


def _declare(
    rule: Any, example: Json, *, mutation: bool, upload: str | None = None, always_long: bool = False
) -> Operation:
    given, _, result = get_type_hints(rule).values()
    names, any_game = (name_of_game(rule), camel(rule.__name__)), not isinstance(topic_of(rule), Game)
    return Operation(*names, rule, given, result, example, mutation, upload, always_long=always_long, any_game=any_game)
