"""Resting, to get points back."""

from fractions import Fraction
from math import ceil, floor
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count
from featroll.core.operation import mutation
from featroll.core.text import counted, figure, listed
from featroll.systems.vv.charts import constant
from featroll.systems.vv.points import ChangedResult, PointsLeft, in_words, points_by_kind, points_left
from featroll.systems.vv.sheet import MOST_MINUTES, Points, Rested
from featroll.systems.vv.subject import Subject, SubjectInput, exact


class Healing(NamedTuple):
    """How one kind of points comes back: `rate` of them for each whole `period` of minutes."""

    rate: Fraction
    period: int
    lost: int
    rested: int

    def _earned(self, minutes: int) -> int:
        return floor(self.rate * (minutes // self.period))

    def after(self, minutes: int) -> "Healing":
        rested = self.rested + minutes
        lost = max(self.lost - self._earned(rested) + self._earned(self.rested), 0)
        # After this many minutes the points earned are whole again, and the count can start over.
        cycle = self.period * self.rate.denominator
        return self._replace(lost=lost, rested=min(rested % cycle, MOST_MINUTES) if lost and self.rate else 0)

    def minutes_to_full(self) -> int | None:
        if not self.lost:
            return 0
        if not self.rate:
            return None
        return ceil((self.lost + self._earned(self.rested)) / self.rate) * self.period - self.rested


class HealInput(SubjectInput):
    """Who rests, and for how long. The four lengths of time are added together."""

    healing_rate: Annotated[float, Field(ge=0, le=100_000)] | None = None
    """Basic hits times the healing score, in place of a character."""
    lost: Points | None = None
    """The points lost so far, in place of a character."""
    rested: Rested | None = None
    """The `rested` that the last rest returned, in place of a character."""
    minutes: Count = 0
    """Minutes of rest."""
    hours: Count = 0
    """Hours of rest."""
    days: Count = 0
    """Days of rest."""
    weeks: Count = 0
    """Weeks of rest."""


class HealResult(ChangedResult):
    """What a rest restored."""

    healed: Points
    """The points that came back."""
    lost: Points
    """The points still lost."""
    rested: Rested
    """The rest that counts toward the next points. A character keeps it; with bare values, send it to the next rest."""
    minutes_to_full: float | None
    """How much longer this same rest must last to restore them all. Null if it never will."""


@mutation(example={"healingRate": 2.5, "lost": {"hitPoints": 14, "fatiguePoints": 6, "woundPoints": 2}, "hours": 3})
def heal(given: HealInput, judge: Judge) -> HealResult:
    """Rest, to restore Fatigue Points each five minutes, Hit Points each hour and Wound Points each week."""
    at_most_one(character=given.character, healingRate=given.healing_rate)
    subject = Subject(judge, given)
    if sheet := subject.sheet:
        rate = subject.need("basic_hits") * exact(subject.need("healing_score"))
        before, earlier = sheet.lost, sheet.rested
    else:
        rate = exact(need(given.healing_rate, "healingRate"))
        before, earlier = need(given.lost, "lost"), given.rested or Rested()
    rest = given.minutes + 60 * (given.hours + 24 * (given.days + 7 * given.weeks))
    after = {}
    for kind, period in _periods(judge).items():
        start = Healing(rate, period, getattr(before, kind), getattr(earlier, kind))
        after[kind] = start.after(rest)
        _note(judge, kind, start, rest, after[kind])
    lost = points_by_kind(lambda kind: after[kind].lost)
    healed = points_by_kind(lambda kind: getattr(before, kind) - after[kind].lost)
    rested = Rested(
        hit_points=after["hit_points"].rested,
        fatigue_points=after["fatigue_points"].rested,
        wound_points=after["wound_points"].rested,
    )
    left, character, comes_round = None, None, False
    if sheet:
        left = points_left(subject, lost)
        comes_round = sheet.incapacitated and rest > 0 and _all_above_zero(left, lost)
        character = judge.keep(
            sheet.but(lost=lost, rested=rested, incapacitated=sheet.incapacitated and not comes_round)
        )
    outcome = f"recovers {in_words(healed)}{'. They can act again' * comes_round}"
    return HealResult(
        healed=healed,
        lost=lost,
        rested=rested,
        minutes_to_full=_longest([each.minutes_to_full() for each in after.values()]),
        left=left,
        character=character,
        **judge.report(f"{subject.name} rests for {_length_in_words(given)}, and {outcome}."),
    )


def _periods(judge: Judge) -> dict[str, int]:
    return {
        "hit_points": 60 * constant(judge, "hitPointRestHours"),
        "fatigue_points": constant(judge, "fatigueRestMinutes"),
        "wound_points": 24 * 60 * constant(judge, "woundRestDays"),
    }


def _note(judge: Judge, kind: str, start: Healing, rest: int, end: Healing) -> None:
    whole = counted((start.rested % start.period + rest) // start.period, "whole period")
    earlier = ", counting earlier rest," * bool(start.rested)
    restored = f"at a rate of {figure(float(start.rate))} restore {start.lost - end.lost:,}"
    judge.note("{}: {}{} {}.", kind.replace("_", " ").title(), whole, earlier, restored)


def _all_above_zero(left: PointsLeft, lost: Points) -> bool:
    """Where the full points are unknown, only having lost none shows that some are left."""
    return all(not getattr(lost, kind) or (amount or 0) > 0 for kind, amount in left)


def _longest(waits: list[int | None]) -> float | None:
    longest = max(wait or 0 for wait in waits)
    return None if None in waits or longest >= 10**300 else float(longest)  # a rate next to zero would overflow


def _length_in_words(given: HealInput) -> str:
    lengths = {"week": given.weeks, "day": given.days, "hour": given.hours, "minute": given.minutes}
    return listed([counted(count, unit) for unit, count in lengths.items() if count] or ["no time"], "and")
