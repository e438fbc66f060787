"""A line that has been played, and the lines that may follow from it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from featroll.chat.dice import LineCup
from featroll.chat.line import Line, written
from featroll.chat.party import Member, Party
from featroll.chat.request import Request
from featroll.chat.seat import Seat
from featroll.core.characters import BaseSheet
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import members


@dataclass(frozen=True)
class Played:
    """`input` and `result` are the JSON of the line's operation."""

    seat: Seat
    line: Line
    request: Request
    operation: Operation
    input: Json
    result: Json
    cup: LineCup
    changed: Sequence[tuple[Member | None, BaseSheet]]
    purse: str | None  # the sheet's field for the points that better a roll
    held: int | None  # how many of those the spender had before the line

    def find(self, *keys: str) -> Any:
        """The first of these fields that the result has, or else its `feat` has."""
        places = (self.result, self.result.get("feat"))
        return next((each[key] for each in places if isinstance(each, dict) for key in keys if key in each), None)

    @property
    def success(self) -> bool | None:
        found = self.find("success", "hit", "purchased")
        return found if isinstance(found, bool) else None

    @property
    def color(self) -> str | None:
        found = self.find("color")
        return found if isinstance(found, str) else None

    def takes(self, key: str) -> bool:
        return key in members(self.operation.input)

    def house_rules(self) -> list[str]:
        """The part that carries the line's own house rules into a line that follows from it."""
        return [written("houseRules", self.input["houseRules"])] if "houseRules" in self.input else []

    def afterward(self) -> Seat:
        """The seat that the next line finds, once the host has saved the characters."""
        new = {member.index: sheet for member, sheet in self.changed if member}
        return replace(self.seat, party=Party(new.get(each.index, each.sheet) for each in self.seat.party.members))

    def again(self, part: str, replacing: Collection[str] = ()) -> str | None:
        """This line with one more part, keeping its dice and its label, and saying what has been paid.

        None if it changed more than the actor's purse, since playing it again would do that twice.
        """
        paid, purse, actor = self.line.paid or 0, self.purse, self.request.spender
        for member, sheet in self.changed:
            if not (purse and actor and member is actor):
                return None
            before = getattr(actor.sheet, purse)
            if sheet.but(**{purse: before}) != actor.sheet:
                return None
            paid += (self.held or 0) - getattr(sheet, purse)
        parts = [*self.line.without([*replacing, "paid", "rolled"]), part, *([f"paid {paid}"] if paid else [])]
        faces = ",".join(str(die.value) for die in self.cup.rolled)
        return self.line.labeled([*parts, f"rolled {faces}"] if faces else parts)


# How a line would play next, on dice that count for nothing. None if it would be refused.
Rehearse = Callable[[str], Played | None]
