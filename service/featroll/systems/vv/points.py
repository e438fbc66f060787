"""Losing Hit, Fatigue and Wound Points, and resting to get them back."""

from collections.abc import Callable
from typing import TypedDict

from featroll.core.characters import Character
from featroll.core.errors import exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model
from featroll.core.operation import Input, Result, mutation, query
from featroll.core.text import counted, listed
from featroll.systems.vv.charts import constant
from featroll.systems.vv.sheet import Points, Score, Sheet
from featroll.systems.vv.subject import Subject, SubjectInput


class PointsLeft(Model):
    """The points a character has left, which can be below zero. One whose full value is unknown is null."""

    hit_points: int | None
    """Hit Points."""
    fatigue_points: int | None
    """Fatigue Points."""
    wound_points: int | None
    """Wound Points."""


class ChangedResult(Result):
    left: PointsLeft | None
    """The character's points afterward, if a character was given."""
    character: Character[Sheet] | None
    """The character afterward, if one was given."""


class CostResult(ChangedResult):
    """Points lost."""

    cost: Points
    """The points that this call took."""


def in_words(points: Points) -> str:
    amounts = [counted(amount, name.split("_")[0].title() + " Point") for name, amount in points if amount]
    return listed(amounts, "and") if amounts else "nothing"


class CostFields(TypedDict):
    cost: Points
    left: PointsLeft | None
    character: Character[Sheet] | None


def points_by_kind(amount: Callable[[str], int]) -> Points:
    """Points, given the amount of each kind by its name."""
    return Points(
        hit_points=amount("hit_points"), fatigue_points=amount("fatigue_points"), wound_points=amount("wound_points")
    )


def _less(full: int | None, lost: int) -> int | None:
    return None if full is None else full - lost


def points_left(subject: Subject, lost: Points) -> PointsLeft:
    return PointsLeft(
        hit_points=_less(subject.hit_points(), lost.hit_points),
        fatigue_points=_less(subject.fatigue_points(), lost.fatigue_points),
        wound_points=_less(subject.find("endurance"), lost.wound_points),
    )


def pay(subject: Subject, cost: Points) -> CostFields:
    if not (sheet := subject.sheet):
        return {"cost": cost, "left": None, "character": None}
    lost = points_by_kind(lambda kind: getattr(sheet.lost, kind) + getattr(cost, kind))
    left = points_left(subject, lost)
    spent = [kind.replace("_", " ").title() for kind, amount in left if amount is not None and amount <= 0]
    if spent and not sheet.incapacitated:
        subject.judge.note(
            "No {} are left. The source does not say what follows: if they are out, set `incapacitated`.", listed(spent)
        )
    return {"cost": cost, "left": left, "character": subject.judge.keep(sheet.but(lost=lost))}


class TakeDamageInput(SubjectInput):
    """One hit, and who takes it."""

    endurance: Score | None = None
    """Endurance, which is the wound threshold."""
    damage: Count
    """The Hit Points that the hit does."""


@mutation(example={"character": {"sheet": Sheet.example}, "damage": 14})
def take_damage(given: TakeDamageInput, judge: Judge) -> CostResult:
    """Take one hit: its Hit Points, and a Wound Point for each above the wound threshold."""
    subject = Subject(judge, given)
    threshold = subject.need("endurance")
    cost = Points(hit_points=given.damage, wound_points=max(given.damage - threshold, 0))
    judge.note(
        "{:,} damage against a threshold of {}: {}.", given.damage, threshold, counted(cost.wound_points, "wound")
    )
    return CostResult(**pay(subject, cost), **judge.report(f"{subject.name} loses {in_words(cost)}."))


class FatigueCostInput(Input):
    """A power's cost in the standard game."""

    power_cost: Count
    """The Power points that it would cost."""


class FatigueCostResult(Result):
    """A power's cost in Variants."""

    fatigue_points: int
    """The Fatigue Points that it costs."""


def _fatigue_for(judge: Judge, power_cost: int) -> int:
    divisor = constant(judge, "powerCostDivisor")
    judge.note("A power cost of {:,} divided by {}, rounded down, is {:,}.", power_cost, divisor, power_cost // divisor)
    return power_cost // divisor


@query(example={"powerCost": 12})
def fatigue_cost(given: FatigueCostInput, judge: Judge) -> FatigueCostResult:
    """Turn a power cost into Fatigue Points."""
    fatigue = _fatigue_for(judge, given.power_cost)
    return FatigueCostResult(fatigue_points=fatigue, **judge.report(f"It costs {counted(fatigue, 'Fatigue Point')}."))


class SpendFatigueInput(SubjectInput):
    """A character, and what tires them."""

    fatigue_points: Count | None = None
    """The Fatigue Points to spend."""
    power_cost: Count | None = None
    """A power cost to turn into Fatigue Points, in place of `fatiguePoints`."""


@mutation(example={"character": {"sheet": Sheet.example}, "powerCost": 12})
def spend_fatigue(given: SpendFatigueInput, judge: Judge) -> CostResult:
    """Spend a character's Fatigue Points."""
    need(given.character, "character")
    exactly_one(fatiguePoints=given.fatigue_points, powerCost=given.power_cost)
    subject = Subject(judge, given)
    subject.check_can_act()
    fatigue = (given.fatigue_points or 0) if given.power_cost is None else _fatigue_for(judge, given.power_cost)
    cost = Points(fatigue_points=fatigue)
    judge.note("The sheet's lost Fatigue Points rise by {:,}.", fatigue)
    return CostResult(**pay(subject, cost), **judge.report(f"{subject.name} spends {in_words(cost)}."))
