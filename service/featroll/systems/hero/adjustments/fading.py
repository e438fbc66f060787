"""How the points of an Adjustment Power return."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import exactly_one
from featroll.core.judge import Judge
from featroll.core.model import Count, Model
from featroll.core.operation import mutation
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.systems.hero.adjustments.traits import Trait
from featroll.systems.hero.figures import ADJUSTMENT, SECONDS_PER_TURN
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import ChangedResult, OneCharacterInput, named
from featroll.systems.hero.sheet import ActiveAdjustment, Sheet


class FadeStep(Model):
    """An adjustment after one more period."""

    seconds: float
    """The time since the power was used."""
    points: int
    """The points that have yet to fade."""
    change: int | None
    """What they still do to the trait. Null if it has no cost multiplier."""


class Fade(Model):
    """How an adjustment fades."""

    period: str
    """The step of the Time Chart after which some points fade, such as `5 minutes`."""
    period_seconds: int
    """That period in seconds. A Turn is 12, and ends with the Post-Segment 12 Recovery."""
    points_per_period: int
    """How many points fade each time."""
    schedule: list[FadeStep]
    """The first trait after each period, until it is back to normal."""


def fade_schedule(judge: Judge, trait: Trait, points: int, period: str, seconds: int) -> Fade:
    """`points` is below zero for a loss."""
    rate, sign = look_up(judge, ADJUSTMENT, "fadePoints"), -1 if points < 0 else 1
    remaining = [max(before - rate, 0) for before in range(abs(points), 0, -rate)]
    judge.note(
        "{} points fade each time {} passes: {} for {}.", rate, period, counted(len(remaining), "time"), trait.name
    )
    schedule = [
        FadeStep(seconds=float(periods * seconds), points=left, change=trait.change(sign * left))
        for periods, left in enumerate(remaining, 1)
    ]
    return Fade(period=period, period_seconds=seconds, points_per_period=rate, schedule=schedule)


def faded(judge: Judge, adjustments: list[ActiveAdjustment], seconds: int) -> list[ActiveAdjustment]:
    """What is left of some adjustments once time has passed."""
    rate, remaining = look_up(judge, ADJUSTMENT, "fadePoints"), []
    for each in adjustments:
        periods, elapsed = divmod(each.elapsed_seconds + seconds, each.period_seconds)
        left = max(abs(each.points) - periods * rate, 0)
        points = left if each.points > 0 else -left
        judge.note("{}: {:+,} points fade to {:+,}.", each.characteristic or each.power, each.points, points)
        if left:
            remaining.append(each.but(points=points, elapsed_seconds=elapsed))
    return remaining


class FadeInput(OneCharacterInput):
    """A character, and the time that passes."""

    turns: Count | None = None
    """How many Post-Segment 12 Recoveries go by."""
    seconds: Annotated[int, Field(ge=0, le=2_000_000_000)] | None = None
    """The seconds that pass, in place of `turns`."""


class FadeResult(ChangedResult):
    """What is left of a character's adjustments."""

    points_faded: int
    """The points that faded, over all the adjustments."""
    adjustments: list[ActiveAdjustment]
    """The adjustments that remain."""


@mutation(
    example={
        "character": {"sheet": Sheet.example | {"adjustments": [{"characteristic": "STR", "points": -10}]}},
        "turns": 1,
    }
)
def fade(given: FadeInput, judge: Judge) -> FadeResult:
    """Let time pass, so that a character's adjustments fade."""
    exactly_one(turns=given.turns, seconds=given.seconds)
    sheet = judge.sheet(given.character)
    seconds = given.seconds or (given.turns or 0) * SECONDS_PER_TURN
    judge.note("The time that passes is {}.", counted(seconds, "second"))
    hero = Hero(judge, sheet)
    if hero.dying:
        judge.note("{} is dying. No BODY is lost here: `endTurn` takes it.", hero.name)
    remaining = faded(judge, sheet.adjustments, seconds)
    if hero.dead and not hero.but(adjustments=remaining).dead:
        judge.note("{} is dead, and fading does not bring them back. Their adjustments stay as they were.", hero.name)
        remaining = sheet.adjustments
    gone = sum(abs(each.points) for each in sheet.adjustments) - sum(abs(each.points) for each in remaining)
    return FadeResult(
        character=judge.keep(sheet.but(adjustments=remaining)),
        points_faded=gone,
        adjustments=remaining,
        **judge.report(
            f"{named(hero)}: {counted(gone, 'point')} faded, with {counted(len(remaining), 'adjustment')} left."
        ),
    )
