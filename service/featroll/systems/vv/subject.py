"""Whom an operation is about. Each value is the caller's, the sheet's or a house chart's, and never ours."""

from enum import auto
from fractions import Fraction
from functools import reduce
from math import ceil, prod
from typing import Any

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Choice, camel
from featroll.core.operation import Input
from featroll.core.text import one_line
from featroll.mechanics.participants import Participant
from featroll.systems.vv.charts import BASIC_HITS, BONUSES, CARRYING, HEALING, MULTIPLIERS, SECOND_EDITION, row_for
from featroll.systems.vv.sheet import Attributes, Multipliers, Points, Sheet
from featroll.systems.vv.status import status_of

MULTIPLIER_NAMES = [f"{name}_multiplier" for name in Multipliers.model_fields]

# An input with one of these names is a bare value, standing in for that place on a sheet.
_PLACES = {
    **{name: f"attributes.{name}" for name in Attributes.model_fields},
    **{f"{name}_bonus": f"bonuses.{name}" for name in Attributes.model_fields},
    **{f"{name}_multiplier": f"multipliers.{name}" for name in Multipliers.model_fields},
    **{name: name for name in ("attributes", "body_weight", "basic_hits", "healing_score", "lift", "max_press")},
    **{name: name for name in ("strength_facet", "heightened_defense", "lost", "rested")},
}


class SubjectInput(Input):
    character: CharacterInput[Sheet] | None = None
    """The character, in place of any bare value that a sheet holds."""


class LiftSource(Choice):
    """Where a lift came from: the caller or the sheet, a house chart, or the second edition's formula."""

    GIVEN = auto()
    HOUSE_CHART = auto()
    SECOND_EDITION = auto()


def exact(number: float) -> Fraction:
    """The decimal that was written, not the nearest binary one: 1.1 is 11/10."""
    return Fraction(repr(number))


class Subject:
    """Reads a character or the bare values in its place. `missing` names each input that was wanted and absent."""

    def __init__(self, judge: Judge, given: SubjectInput) -> None:
        self.judge = judge
        participant = Participant.of(judge, given.character)
        participant.refuse_beside_sheet(
            **{camel(name): value for name, value in given if name in _PLACES and value is not False}
        )
        self.sheet = participant.sheet
        self.missing: list[str] = []
        self._given = given
        self._charted: dict[str, Any] = {}

    @property
    def name(self) -> str:
        """Short enough to leave room in a summary for what they did."""
        return one_line(self.sheet.name, 60) if self.sheet else "The character"

    @property
    def incapacitated(self) -> bool:
        return bool(self.sheet and self.sheet.incapacitated)

    def check_can_act(self) -> None:
        if not self.sheet:
            return
        if reason := status_of(self.judge, self.sheet).reason:
            raise RuleViolation(reason, "character")
        if self.sheet.lost != Points():
            self.judge.note("The points already lost do not hinder this: the source has no rule for it.")

    def field(self, name: str) -> str:
        """The input to blame for a value."""
        return "character.sheet." + camel(_PLACES[name]) if self.sheet else camel(name)

    def own(self, name: str) -> Any:
        """A value as the caller or the sheet gives it, or None."""
        if self.sheet:
            return reduce(getattr, _PLACES[name].split("."), self.sheet)
        return getattr(self._given, name, None)

    def find(self, name: str) -> Any:
        """As `own`, but falling back on the house's charts."""
        if (value := self.own(name)) is not None:
            return value
        if name not in self._charted:
            self._charted[name] = value = self._chart(name)
            if value is not None:
                self.judge.note("The house chart gives {} for {}.", value, name.replace("_", " "))
        return self._charted[name]

    def want(self, *names: str) -> list[Any] | None:
        """All the values, or None with those that are absent added to `missing`."""
        values = [self.find(name) for name in names]
        absent = [self.field(name) for name, value in zip(names, values, strict=True) if value is None]
        self.missing += [field for field in absent if field not in self.missing]
        return None if absent else values

    def need(self, name: str) -> Any:
        if (value := self.find(name)) is None:
            field = self.field(name)
            charted = "" if name in (*Attributes.model_fields, "body_weight") else ", and no house chart gives it"
            raise InvalidInput(f"`{field}` is needed{charted}.", field)
        return value

    def _chart(self, name: str) -> Any:
        attribute, _, kind = name.partition("_")
        row: object = None
        if kind == "bonus":
            row, name = row_for(self.judge, BONUSES, self.own(attribute)), kind
        elif kind == "multiplier":
            row, name = row_for(self.judge, MULTIPLIERS, self.own(attribute)), attribute
        elif name == "healing_score":
            row = row_for(self.judge, HEALING, self.own("endurance"))
        elif name == "basic_hits" and (weight := self.own("body_weight")):
            row = row_for(self.judge, BASIC_HITS, ceil(weight.pounds))
        elif name in ("lift", "max_press") and self.judge.rows(CARRYING):
            row = row_for(self.judge, CARRYING, self.own("strength"), self.find("basic_hits"))
        return getattr(row, name, None)

    def hit_points(self) -> int | None:
        factors = self.want("basic_hits", *MULTIPLIER_NAMES)
        return ceil(prod(map(exact, factors))) if factors else None

    def fatigue_points(self) -> int | None:
        scores = self.want("strength", "endurance")
        return sum(scores) // 2 if scores else None

    def lift(self, *, second_edition: bool) -> tuple[Fraction, LiftSource] | None:
        """Lift in pounds. The second edition's formula, if asked for, stands in when nothing else gives one."""
        if lift := self.find("lift"):
            if second_edition:
                self.judge.note("The lift is known, so the second edition's stand-in is not used.")
            return lift.pounds, LiftSource.GIVEN if self.own("lift") else LiftSource.HOUSE_CHART
        if not second_edition:
            self.want("lift")
            return None
        by = {name: self.judge.read(SECOND_EDITION, f"{name}Divisor").value for name in ("strength", "endurance")}
        share = Fraction(self.need("strength"), by["strength"]) ** 3 + Fraction(self.need("endurance"), by["endurance"])
        self.judge.note("The second edition's carrying capacity stands in for lift. It is not a Variants rule.")
        pounds = share * self.need("body_weight").pounds / self.judge.read(SECOND_EDITION, "weightDivisor").value
        return pounds, LiftSource.SECOND_EDITION
