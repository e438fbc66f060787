"""The Judge: all that a rule may touch besides its input."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict, cast

from featroll.core.characters import BaseSheet, Character, CharacterInput, S
from featroll.core.dice import Cup, Dice
from featroll.core.limits import Limits
from featroll.core.tables import DOUBTFUL, R, Row, Table
from featroll.core.text import one_line


@dataclass(frozen=True, eq=False)
class HouseRules:
    """A named set of changed tables. The nameless set changes nothing."""

    name: str | None = None
    tables: Mapping[Table[Any], Mapping[str, Any]] = field(default_factory=dict)

    def rows(self, table: Table[R]) -> Mapping[str, R]:
        return self.tables.get(table) or table.rows


class Budget:
    """What one request has used so far, across all its calls."""

    __slots__ = ("dice", "limits", "seconds")

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.dice = 0
        self.seconds = 0.0


class Report(TypedDict):
    summary: str
    steps: list[str]
    caveats: list[str]


class RolledReport(Report):
    dice: Dice


class Judge:
    """Rolls the dice, reads the tables in force, holds the characters and takes notes, for one call."""

    __slots__ = ("_budget", "_caveats", "_cup", "_snapshots", "_steps", "house", "kept")

    def __init__(self, cup: Cup, house: HouseRules, snapshots: Mapping[str, BaseSheet], budget: Budget) -> None:
        self.house = house
        self.kept: list[Character[Any]] = []
        self._cup = cup
        self._snapshots = snapshots
        self._budget = budget
        self._steps: list[str] = []
        self._caveats: set[str] = set()

    @property
    def limits(self) -> Limits:
        return self._budget.limits

    def roll(self, sides: int, purpose: str) -> int:
        """One die. `purpose` is a short fixed phrase, never a user's text."""
        self._spend_dice(1)
        return self._cup.roll(sides, purpose)

    def roll_many(self, count: int, sides: int, purpose: str) -> list[int]:
        """Dice thrown together, so that a caller who is short is asked for them all at once."""
        self._spend_dice(count)
        return [self._cup.roll(sides, purpose, count - done) for done in range(count)]

    def _spend_dice(self, count: int) -> None:
        budget = self._budget
        if budget.dice + count > budget.limits.max_dice:
            raise budget.limits.exceeded("max_dice", "Too many dice in one request")
        budget.dice += count

    def rows(self, table: Table[R]) -> Mapping[str, R]:
        """The whole table in force. `cite` each row that the result rests on."""
        return self.house.rows(table)

    def cite(self, table: Table[Any], *rows: Row) -> None:
        """Give the result the table's caveat if any of `rows` is reconstructed or unconfirmed."""
        for row in rows:
            if row.status in DOUBTFUL:
                self._caveats.add(table.id)

    def read(self, table: Table[R], key: str) -> R:
        """One row of the table in force, cited."""
        row = (self.house.tables.get(table) or table.rows)[key]
        if row.status in DOUBTFUL:
            self._caveats.add(table.id)
        return row

    def sheet(self, character: CharacterInput[S]) -> S:
        """The sheet behind a character, whichever form it came in."""
        return character.sheet or cast("S", self._snapshots[cast("str", character.snapshot)])

    def keep(self, sheet: S) -> Character[S]:
        """A sheet as a character to return. The runner stores it, and only then gives it a snapshot id."""
        document = sheet.to_document()
        if len(document.encode()) > self.limits.max_sheet_bytes:
            raise self.limits.exceeded("max_sheet_bytes", "The character's document has too many bytes")
        kind: type[Character[S]] = Character[type(sheet)]  # type: ignore[misc,assignment]
        self.kept.append(character := kind(snapshot=None, sheet=sheet, document=document))
        return character

    def note(self, step: str) -> None:
        """Add a sentence to the result's `steps`."""
        self._steps.append(step if len(step) <= 500 and step.isprintable() else one_line(step, 500))

    def report(self, summary: str) -> Report:
        """The fields that every result has. Call it last: `Result(..., **judge.report(summary))`."""
        return {"summary": one_line(summary), "steps": self._steps, "caveats": sorted(self._caveats)}

    def report_roll(self, summary: str) -> RolledReport:
        """As `report`, for a `RolledResult`."""
        return {
            "summary": one_line(summary),
            "steps": self._steps,
            "caveats": sorted(self._caveats),
            "dice": self._cup.record(),
        }
