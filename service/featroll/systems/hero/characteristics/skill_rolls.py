"""A roll against a number that the player already knows, such as 11-."""

from typing import Annotated

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.core.operation import Input, RollingInput, mutation, query
from featroll.systems.hero.checks import Check, check_against
from featroll.systems.hero.results import RollOddsResult, RollResult, odds_result, roll_result, with_modifier


class SkillRollOddsInput(Input):
    """A Skill Roll to work out the odds of."""

    target: Annotated[int, Field(ge=0, le=1000)]
    """The number to roll at or under: 11 for a roll of 11-."""
    modifier: Shift = 0
    """A bonus or penalty to the roll."""


class SkillRollInput(SkillRollOddsInput, RollingInput):
    """A Skill Roll to make."""


def _check(given: SkillRollOddsInput, judge: Judge) -> tuple[Check, str]:
    judge.note("The roll is {} or less, with {:+} to that.", given.target, given.modifier)
    title = f"A roll of {given.target}-{with_modifier(given.modifier)}"
    return check_against(judge, given.target + given.modifier), title


@mutation(example={"target": 11, "rolls": [3, 3, 5]})
def skill_roll(given: SkillRollInput, judge: Judge) -> RollResult:
    """Roll 3d6 at or under a number, as for a Skill or an Activation Roll."""
    check, title = _check(given, judge)
    roll = check.roll(judge, "Skill Roll")
    return roll_result(judge, check, roll, title, "Success" if roll.success else "Failure")


@query(example={"target": 11})
def skill_roll_odds(given: SkillRollOddsInput, judge: Judge) -> RollOddsResult:
    """Work out the exact chance of rolling at or under a number on 3d6."""
    return odds_result(judge, *_check(given, judge), "succeed")
