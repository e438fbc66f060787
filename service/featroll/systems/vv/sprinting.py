"""Sprinting."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import RuleViolation, at_most_one
from featroll.core.judge import Judge
from featroll.core.operation import RollingInput, mutation, query
from featroll.core.text import figure
from featroll.systems.vv.charts import constant
from featroll.systems.vv.checks import CareerInput, Check, CheckOddsResult, CheckResult, check_in_words, target_of
from featroll.systems.vv.derived import kph, run_mph
from featroll.systems.vv.points import CostResult, in_words, pay
from featroll.systems.vv.sheet import Attribute, Points, Score
from featroll.systems.vv.subject import Subject, exact


class SprintOddsInput(CareerInput):
    """The save to sprint: a Career, Hobby or Control, with the Endurance or Willpower bonus."""


class SprintInput(SprintOddsInput, RollingInput):
    """A sprint to attempt."""

    endurance: Score | None = None
    """Endurance, which sets the running speed."""
    base_mph: Annotated[float, Field(ge=0, le=1e9)] | None = None
    """The usual speed of another form of movement, in place of a run."""
    turns: Annotated[int, Field(ge=1, le=1000)] = 1
    """How many turns the sprint lasts."""


class SprintResult(CheckResult, CostResult):
    """How a sprint went."""

    mph: float
    """The speed in miles an hour: doubled on a success."""
    kph: float
    """The speed in kilometers an hour."""
    winded_minutes: int
    """How long before they can try again: a minute after a failure."""


def _save(subject: Subject, given: SprintOddsInput) -> Check:
    subject.check_can_act()
    if given.bonus_from not in (None, Attribute.ENDURANCE, Attribute.WILLPOWER):
        raise RuleViolation("A sprint takes its bonus from Endurance or Willpower.", "bonusFrom")
    if subject.sheet and given.bonus is None and given.bonus_from is None:
        better = max(Attribute.ENDURANCE, Attribute.WILLPOWER, key=lambda each: subject.need(f"{each.lower()}_bonus"))
        subject.judge.note("Of the two bonuses that a sprint may use, {}'s is taken.", better.label)
        given = given.but(bonus_from=better)
    die, what = constant(subject.judge, "sprintDie"), check_in_words("the save to sprint", given)
    return Check("sprint save", die, target_of(subject, given), subject.name, what)


@mutation(example={"endurance": 14, "score": 11, "bonus": 1, "turns": 3, "rolls": [9]})
def sprint(given: SprintInput, judge: Judge) -> SprintResult:
    """Roll the save to sprint: double speed, for a Fatigue Point a turn."""
    at_most_one(endurance=given.endurance, baseMph=given.base_mph)
    subject = Subject(judge, given)
    speed = run_mph(judge, subject.need("endurance")) if given.base_mph is None else exact(given.base_mph)
    attempt = _save(subject, given).roll(judge)
    if attempt.success:
        speed *= constant(judge, "sprintMultiplier")
        cost, winded = Points(fatigue_points=given.turns * constant(judge, "sprintFatigue")), 0
        summary = f"{attempt}. They sprint at {figure(float(speed))} mph, for {in_words(cost)}."
    else:
        cost, winded = Points(), constant(judge, "windedMinutes")
        summary = f"{attempt}. They are out of breath, and stay at {figure(float(speed))} mph."
    return SprintResult(
        **attempt.fields,
        mph=float(speed),
        kph=kph(speed),
        winded_minutes=winded,
        **pay(subject, cost),
        **judge.report_roll(summary),
    )


@query(example={"score": 11, "bonus": 1})
def sprint_odds(given: SprintOddsInput, judge: Judge) -> CheckOddsResult:
    """Give the exact odds of the save to sprint, without rolling."""
    return _save(Subject(judge, given), given).odds(judge)
