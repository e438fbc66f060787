"""What an Adjustment Power that has hit does to the traits that it reaches."""

from dataclasses import dataclass
from typing import NamedTuple

from featroll.core.errors import LimitExceeded
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.systems.hero.adjustments.traits import Trait, sharing_a_control
from featroll.systems.hero.combat.defenses import own_power_defense
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Unit
from featroll.systems.hero.sheet import MOST_ADJUSTMENTS, ActiveAdjustment, OwnedPower


class Change(NamedTuple):
    """`points` is below zero for a loss."""

    trait: Trait
    points: int


class Adjusted(NamedTuple):
    """The roll, what it did to each trait that it reached, and what a Transfer gave."""

    roll: int
    changes: list[Change]
    gain: Change | None


def takes_points(power: Build) -> bool:
    return power.power.name in ("Drain", "Transfer")


def dice_on(hero: Hero, power: OwnedPower) -> DiceCode | None:
    """The dice of an Absorption that is on at part strength. None for any other power."""
    return hero.as_used(power).rolled if power.power.name == "Absorption" and power.amount_used is not None else None


@dataclass(frozen=True)
class Aim:
    """An Adjustment Power and the traits that it reaches. `ceiling` is the most that Absorption can give."""

    power: Build
    traits: list[Trait]
    power_defense: int = 0
    ceiling: int | None = None

    @property
    def sign(self) -> int:
        return -1 if takes_points(self.power) else 1

    def past_defenses(self, rolled: int) -> int:
        points = max(rolled - self.power_defense, 0)
        return points if self.ceiling is None else min(points, self.ceiling)

    def roll(self, judge: Judge, into: Trait | None = None) -> Adjusted:
        """`into` is the attacker's trait that a Transfer adds to."""
        roll = self.power.rolled.roll(judge, "effect").total
        points = self.past_defenses(roll)
        limit = "Power Defense" if takes_points(self.power) else "The attack's BODY"
        judge.note(
            f"{self.power.text} rolls {roll:,}." + (f" {limit} makes that {points:,}." if points != roll else "")
        )
        changes = [Change(trait, self.sign * trait.reached_by(judge, points)) for trait in self.traits]
        most = max(abs(change.points) for change in changes)
        return Adjusted(roll, changes, Change(into, min(most, into.reached_by(judge, points))) if into else None)


def aim_at(judge: Judge, power: Build, traits: list[Trait], subject: Hero) -> Aim:
    """A loss meets the subject's Power Defense, and is shared by an Elemental Control."""
    if not takes_points(power):
        return Aim(power, traits)
    return Aim(power, _with_their_control(judge, subject, traits), own_power_defense(judge, subject))


def _with_their_control(judge: Judge, hero: Hero, traits: list[Trait]) -> list[Trait]:
    """The traits that a loss reaches: these, and the other powers of any Elemental Control that holds one."""
    named = {trait.owned.label for trait in traits if trait.owned}
    others = [each for each in sharing_a_control(judge, hero, traits) if each.name not in named]
    if others:
        judge.note("A loss reaches every power in the Elemental Control.")
    return traits + others


def adjust(hero: Hero, changes: list[Change], period_seconds: int) -> Hero:
    """A character with these changes on their sheet, ready to fade."""
    adjustments = hero.sheet.adjustments + [
        ActiveAdjustment(
            characteristic=trait.characteristic,
            power=trait.name if trait.owned else None,
            points=points,
            period_seconds=period_seconds,
        )
        for trait, points in changes
        if points
    ]
    if len(adjustments) > MOST_ADJUSTMENTS:
        raise LimitExceeded(f"A sheet holds at most {MOST_ADJUSTMENTS} adjustments: let some `fade`.", hero.at)
    return hero.but(adjustments=adjustments)


def change_in_words(change: Change, sign: int) -> str:
    trait, units = change.trait, change.trait.change(change.points)
    in_units = "" if units is None else f" ({units:+,}{'d6' if trait.unit is Unit.DIE else ''})"
    return f"{trait.name} {'loses' if sign < 0 else 'gains'} {counted(abs(change.points), 'point')}{in_units}"
