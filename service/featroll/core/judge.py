"""The Judge: all that a rule may touch besides its input."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypedDict, cast

from featroll.core.budget import Budget
from featroll.core.characters import (
    CAN_ACT,
    BaseSheet,
    Character,
    CharacterInput,
    CharacterStatus,
    Kept,
    S,
    snapshot_id,
)
from featroll.core.dice import Cup, Dealer, Dice
from featroll.core.errors import FeatrollError
from featroll.core.game import Game, name_of_game
from featroll.core.limits import Limits
from featroll.core.tables import DOUBTFUL, R, Row, Table
from featroll.core.text import one_line, worded

_MOST_STEPS = 1000


@dataclass(frozen=True, eq=False)
class HouseRules:
    """A named set of changed tables. The nameless set changes nothing."""

    name: str | None = None
    tables: Mapping[Table[Any], Mapping[str, Any]] = field(default_factory=dict)

    def rows(self, table: Table[R]) -> Mapping[str, R]:
        return self.tables.get(table) or table.rows


NO_HOUSE_RULES = HouseRules()  # one object, since caches go by the house's identity


class Installed(Protocol):
    """The games and house rules that this service has."""

    def game(self, name: str, field: str) -> Game:
        """An installed game. Any other name is an error that blames `field`."""

    def house(self, name: str | None) -> HouseRules:
        """A set of house rules, or the default one."""


Stored = BaseSheet | str  # what a snapshot holds: a character's sheet, or a scene's document


class NewSnapshot(NamedTuple):
    """Something that a call has made for the cache, and the part of its result that shows the id."""

    snapshot: str
    document: str
    value: Stored
    shown: Kept


class Report(TypedDict):
    summary: str
    steps: list[str]
    caveats: list[str]


class RolledReport(Report):
    dice: Dice


class Judge:
    """Rolls the dice, reads the tables in force, holds the characters and takes notes, for one call."""

    def __init__(
        self, cup: Cup, house: HouseRules, snapshots: Mapping[str, Stored], budget: Budget, installed: Installed
    ) -> None:
        self.cup = cup
        self.house = house
        self.installed = installed
        self.new_snapshots: list[NewSnapshot] = []
        self.takes_notes = True
        self._dealer: Dealer = cup
        self._snapshots = snapshots
        self._budget = budget
        self._steps: list[str] = []
        self._caveats: set[str] = set()

    def copy(self, dealer: Dealer, *, takes_notes: bool) -> "Judge":
        """A Judge for part of this call, with the same tables, caveats and steps. `dealer` limits its own dice."""
        other = Judge(self.cup, self.house, self._snapshots, self._budget, self.installed)
        other.new_snapshots, other._steps, other._caveats = self.new_snapshots, self._steps, self._caveats
        other._dealer, other.takes_notes = dealer, takes_notes
        return other

    def for_another_call(self, cup: Cup, house: HouseRules) -> "Judge":
        """A Judge for an operation that this call runs. It shares the budget, and keeps its own notes."""
        return Judge(cup, house, self._snapshots, self._budget, self.installed)

    @property
    def limits(self) -> Limits:
        return self._budget.limits

    def share_of_time_used(self) -> float:
        return self._budget.seconds_used() / self.limits.max_work_seconds

    def check_time(self) -> None:
        """A rule that may be long calls this as it goes. It stops here when its time is up."""
        self._budget.check_time()

    def progress(self, done: int, total: int) -> None:
        """Say how far a long rule has come, for a caller who shows that."""
        if self._budget.on_progress:
            self._budget.on_progress(done, total)

    def count_simulated(self, steps: int) -> bool:
        """Count a simulated fight's steps, and say whether the request may have more."""
        self._budget.simulated_steps += steps
        return self._budget.simulated_steps < self.limits.max_simulation_steps

    def roll(self, sides: int, purpose: str) -> int:
        """One die. `purpose` is a short fixed phrase, never a user's text."""
        if self._dealer is self.cup:
            self._spend_dice(1)
        return self._dealer.roll(sides, purpose)

    def roll_many(self, count: int, sides: int, purpose: str) -> list[int]:
        """Dice thrown together, so that a caller who is short is asked for them all at once."""
        if self._dealer is self.cup:
            self._spend_dice(count)
        return [self._dealer.roll(sides, purpose, count - done) for done in range(count)]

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

    def snapshot(self, id: str) -> Stored:
        """What is behind a snapshot that the input names."""
        return self._snapshots[id]

    def keep(self, sheet: S) -> Character[S]:
        """A sheet as a character to return."""
        kind: type[Character[S]] = Character[type(sheet)]  # type: ignore[misc,assignment]
        character = kind(snapshot=None, sheet=sheet, document=self.document_of(sheet), status=self.status_of(sheet))
        self.store(name_of_game(type(sheet)), character.document, sheet, character)
        return character

    def status_of(self, sheet: BaseSheet) -> CharacterStatus:
        """By the function `status_of` in the game's module `status`. In a game with none, everyone can act."""
        own = self.installed.game(name_of_game(type(sheet)), "").part("status", "status_of")
        status: CharacterStatus = own(self.copy(self.cup, takes_notes=False), sheet) if own else CAN_ACT
        return status

    def check(self, sheet: BaseSheet, field: str) -> None:
        """Refuse what these house rules do not allow, by `check_sheet` in the game's module `checking`, if any."""
        if check := self.installed.game(name_of_game(type(sheet)), "").part("checking", "check_sheet"):
            try:
                check(self.house, sheet)
            except FeatrollError as error:
                raise error.under(field) from None

    def document_of(self, sheet: BaseSheet) -> str:
        document = sheet.to_document()
        if len(document.encode()) > self.limits.max_sheet_bytes:
            raise self.limits.exceeded("max_sheet_bytes", "The character's document has too many bytes")
        return document

    def store(self, system: str, document: str, value: Stored, shown: Kept) -> None:
        """Have the runner cache a document. Only once it has does `shown` get its snapshot id."""
        self.new_snapshots.append(NewSnapshot(snapshot_id(system, document), document, value, shown))

    def note(self, template: str, *values: object) -> None:
        """Add a sentence to the result's `steps`. As in `logging`, its `{}`s are filled only if it will be read."""
        if not self.takes_notes:
            return
        if len(self._steps) < _MOST_STEPS:
            self._steps.append(one_line(worded(template, values), 500))
        elif len(self._steps) == _MOST_STEPS:
            self._steps.append("The rest of the steps are left out.")

    def report(self, summary: str) -> Report:
        """The fields that every result has. Call it last: `Result(..., **judge.report(summary))`."""
        return {"summary": one_line(summary), "steps": self._steps, "caveats": sorted(self._caveats)}

    def report_roll(self, summary: str) -> RolledReport:
        """As `report`, for a `RolledResult`."""
        return {
            "summary": one_line(summary),
            "steps": self._steps,
            "caveats": sorted(self._caveats),
            "dice": self.cup.record(),
        }
