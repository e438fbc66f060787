"""The operations that stop bleeding and heal BODY."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import RuleViolation, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import counted
from featroll.systems.hero.bounds import SkillRoll
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.injury.wounds import MOST_DAYS, own_paramedics, paramedics_check, rest
from featroll.systems.hero.inputs import (
    ChangedResult,
    OneCharacterInput,
    disregard_powers,
    hero_in,
    named,
    require_able,
)
from featroll.systems.hero.results import Rolled, with_modifier
from featroll.systems.hero.sheet import Sheet


class StabilizeInput(RollingInput):
    """A try at saving someone who is dying. It takes the medic's Phase."""

    character: CharacterInput[Sheet]
    """The one who is dying."""
    medic: CharacterInput[Sheet] | None = None
    """The one who treats them."""
    paramedics: SkillRoll | None = None
    """The medic's Paramedics roll, in place of `medic`. With neither, it is the roll that everyone has."""
    modifier: Shift = 0
    """Any other bonus or penalty to the roll."""


class StabilizeResult(Rolled, RolledResult):
    """How the Paramedics roll turned out."""

    success: bool
    """Whether the bleeding stopped."""
    character: Character[Sheet]
    """The patient afterward."""


@mutation(example={"character": {"sheet": Sheet.example | {"bodyTaken": 14}}, "paramedics": 12, "rolls": [2, 3, 4]})
def stabilize(given: StabilizeInput, judge: Judge) -> StabilizeResult:
    """Make the Paramedics roll that stops a dying character from losing BODY."""
    at_most_one(medic=given.medic, paramedics=given.paramedics)
    patient, medic = Hero(judge, judge.sheet(given.character)), hero_in(judge, given.medic, "medic")
    require_able(given, medic)
    patient.check_alive()
    if not patient.dying:
        raise RuleViolation(f"{patient.name} is not dying.", "character")
    check = paramedics_check(judge, patient, given.paramedics or own_paramedics(judge, medic), given.modifier)
    roll = check.roll(judge, "Paramedics roll")
    title = f"{named(medic, after=' tries ')}Paramedics on {named(patient)}{with_modifier(given.modifier)}"
    return StabilizeResult(
        target=check.target,
        odds=check.odds,
        roll=roll.total,
        margin=roll.margin,
        success=roll.success,
        character=judge.keep(patient.with_points(stabilized=roll.success).sheet),
        **judge.report_roll(f"{title}: {roll}. {'The bleeding stops' if roll.success else 'Still dying'}."),
    )


class HealInput(OneCharacterInput):
    """A character who rests."""

    days: Annotated[int, Field(ge=1, le=MOST_DAYS)]
    """How many days they rest."""


class HealResult(ChangedResult):
    """What the rest did."""

    body_healed: int
    """The BODY that came back."""
    body_left: int
    """Their BODY now."""


@mutation(example={"character": {"sheet": Sheet.example | {"stunTaken": 30, "bodyTaken": 6}}, "days": 14})
def heal(given: HealInput, judge: Judge) -> HealResult:
    """Rest for days: BODY heals slowly, all STUN and END come back, and adjustments fade."""
    hero = Hero(judge, judge.sheet(given.character))
    disregard_powers(hero, "Regeneration")
    after = rest(judge, hero, given.days)
    healed = hero.sheet.body_taken - after.sheet.body_taken
    summary = f"{named(hero)} rests for {counted(given.days, 'day')}, and heals {healed:,} BODY to {after.body_left:,}."
    return HealResult(
        character=judge.keep(after.sheet), body_healed=healed, body_left=after.body_left, **judge.report(summary)
    )
