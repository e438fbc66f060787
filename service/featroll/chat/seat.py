"""What a line is read against, and calling the game's public operations, just as any client would."""

from dataclasses import dataclass
from typing import Any

from featroll.chat import plain_dice
from featroll.chat.line import unreadable
from featroll.chat.party import Party
from featroll.chat.request import as_input
from featroll.core.common import SnapshotInput
from featroll.core.dice import Cup
from featroll.core.errors import FeatrollError, InvalidInput, RuleViolation
from featroll.core.judge import HouseRules, Judge
from featroll.core.model import Json
from featroll.core.operation import Operation, Result, snapshots_in
from featroll.core.rulebook import Rulebook
from featroll.core.shapes import members
from featroll.core.text import one_line
from featroll.core.validation import validate


@dataclass(frozen=True)
class Seat:
    """A game, the tables in force, and the characters."""

    judge: Judge
    book: Rulebook
    party: Party

    def operation(self, name: str) -> Operation:
        """One of the game's, or the plain dice that every game has."""
        return self.book.operations.get(name) or {"dice": plain_dice.dice}[name]

    def allows(self, operation: str, **fields: Any) -> bool:
        """Whether one of the game's queries takes these fields."""
        try:
            self.run(self.book.operations[operation], as_input(fields), Cup())
        except (InvalidInput, RuleViolation):
            return False
        return True

    def ask(self, operation: str, **fields: Any) -> Json:
        """The result of one of the game's queries. Keywords are its fields, by their names in the API."""
        return self.run(self.book.operations[operation], as_input(fields), Cup()).model_dump(mode="json")

    def house(self, name: str | None) -> HouseRules:
        """The house rules that a line names, or else the call's."""
        return self.judge.installed.house(name) if name else self.judge.house

    def run(self, operation: Operation, data: Json, cup: Cup, house: HouseRules | None = None) -> Result:
        judge = self.judge
        try:
            given = validate(operation.input, data)
            if isinstance(given, SnapshotInput) or snapshots_in(given):
                raise unreadable("A line cannot read a snapshot. Send it in `characters`, and name the character.")
            return operation.rule(given, judge.for_another_call(cup, house or self.house(given.house_rules)))
        except FeatrollError as error:
            lacking = members(operation.input).get(error.field or "")
            if lacking and lacking.key not in data and lacking.shape.kind == "enum" and not error.suggestions:
                error.suggestions = [f"{lacking.key}={each.value}" for each in lacking.shape.of]
            raise _blaming_text(error) from None


def _blaming_text(error: FeatrollError) -> FeatrollError:
    """An operation's refusal, told of the line. The caller's own dice keep their blame."""
    field = error.field or ""
    if field != "text" and field.partition(".")[0] != "rolls":
        if field and isinstance(error, InvalidInput | RuleViolation) and f"`{field}`" not in error.detail:
            error.detail = one_line(f"`{field}`: {error.detail}", 600)
        error.field = "text"
    return error
