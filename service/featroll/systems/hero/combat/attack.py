"""The attack roll."""

from typing import Annotated

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import RuleViolation, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Shift
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.mechanics.participants import Participant
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import CombatValue
from featroll.systems.hero.combat.combat_values import AttackValues, Stance, attack_values, own_dcv, own_ocv
from featroll.systems.hero.combat.reach import check_longest_reach, check_reach
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import disregard_powers, hero_in, named, require_able
from featroll.systems.hero.powers.wielding import weapon_called
from featroll.systems.hero.results import AttackRoll, Chance, with_modifier
from featroll.systems.hero.sheet import Sheet

Range = Annotated[float, Field(ge=0, le=1_000_000_000)]


class AttackOddsInput(Input):
    """An attack to work out the odds of."""

    ocv: CombatValue | None = None
    """The attacker's OCV."""
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, in place of `ocv`."""
    power: Name | None = None
    """The attacker's power, or `STR` for a punch. It must reach the target."""
    dcv: CombatValue | None = None
    """The target's DCV."""
    target: CharacterInput[Sheet] | None = None
    """The target, in place of `dcv`. Their size counts, and so does being Stunned or knocked out."""
    range_inches: Range | None = None
    """The range in game inches, each 2 m. Without a range there is no penalty."""
    range_meters: Range | None = None
    """The range in meters, in place of `rangeInches`."""
    ocv_modifier: Shift = 0
    """Any other change to OCV, such as skill levels or a maneuver."""
    dcv_modifier: Shift = 0
    """Any other change to DCV."""
    half_dcv: bool = False
    """The target is at half DCV, as when moving at non-combat speed. It is halved after its modifiers."""
    dodging: bool = False
    """The target has taken the Dodge maneuver, or has aborted their next Phase to it."""
    prone: bool = False
    """The target is lying down, as after knockback."""
    recovering: bool = False
    """The target is taking a Recovery in this Segment."""


class AttackInput(AttackOddsInput, RollingInput):
    """An attack to make."""


class _Values(Model):
    ocv: int
    """The OCV, after range and modifiers."""
    dcv: int
    """The DCV, after size, modifiers and halving."""
    range_modifier: int
    """What range did to the OCV: 0 or less."""


class AttackOddsResult(Chance, _Values, Result):
    """An attack's exact odds."""


class AttackResult(AttackRoll, _Values, RolledResult):
    """How an attack turned out."""


def _stance(given: AttackOddsInput, target: Hero | None) -> Stance:
    condition = target.condition if target else None
    if target and condition and given.dodging:
        raise RuleViolation(f"{target.name} is {condition.in_words}, and cannot Dodge.", "dodging")
    if given.dodging and given.recovering:
        raise RuleViolation("A Recovery takes the whole Phase, so nobody can Dodge during one.", "dodging")
    return Stance(condition, given.dodging, given.prone, given.recovering, given.half_dcv)


def _range(given: AttackOddsInput, attacker: Hero | None) -> float:
    """The range in inches, which the attacker's weapon must reach."""
    at_most_one(rangeInches=given.range_inches, rangeMeters=given.range_meters)
    inches = given.range_inches or (given.range_meters or 0) / METERS_PER_INCH
    field = "rangeMeters" if given.range_meters else "rangeInches"
    if attacker is None:
        unwanted("without `attacker`", power=given.power)
    elif given.power:
        check_reach(attacker, weapon_called(attacker, given.power), inches, field)
    else:
        check_longest_reach(attacker, inches, field)
    return inches


def _take_aim(given: AttackOddsInput, judge: Judge) -> tuple[AttackValues, str]:
    """The roll to make, and what to call it."""
    attacker, target = Participant.of(judge, given.attacker, "attacker"), Participant.of(judge, given.target, "target")
    ocv = attacker.bare_or_own("ocv", given.ocv, lambda sheet: own_ocv(judge, Hero(judge, sheet, "attacker")))
    dcv = target.bare_or_own("dcv", given.dcv, lambda sheet: own_dcv(judge, Hero(judge, sheet, "target")))
    striker, struck = hero_in(judge, given.attacker, "attacker"), hero_in(judge, given.target, "target")
    inches = _range(given, striker)
    if given.ocv_modifier or given.dcv_modifier:
        judge.note("Other modifiers are {:+} OCV and {:+} DCV.", given.ocv_modifier, given.dcv_modifier)
    require_able(given, striker)
    disregard_powers(striker, "Skills", "Invisibility")
    disregard_powers(struck, "Skills", "Invisibility", "Darkness", "Desolidification", "Missile Deflection")
    shot = attack_values(judge, ocv + given.ocv_modifier, dcv + given.dcv_modifier, _stance(given, struck), inches)
    return shot, (
        f"{named(striker, after=' attacks') or 'Attack'}{named(struck, ' ' if striker else ' on ')}"
        f"{with_modifier(shot.ocv - ocv)}, OCV {shot.ocv} against DCV {shot.dcv}"
    )


@mutation(example={"ocv": 8, "dcv": 6, "rangeInches": 7, "rolls": [2, 4, 4]})
def attack(given: AttackInput, judge: Judge) -> AttackResult:
    """Roll to hit."""
    shot, title = _take_aim(given, judge)
    roll = shot.check.roll(judge, "attack roll")
    return AttackResult(
        ocv=shot.ocv,
        dcv=shot.dcv,
        range_modifier=shot.range_modifier,
        target=roll.target,
        odds=shot.check.odds,
        roll=roll.total,
        margin=roll.margin,
        hit=roll.success,
        **judge.report_roll(f"{title}: {roll}. {'Hit' if roll.success else 'Miss'}."),
    )


@query(example={"ocv": 8, "dcv": 6, "rangeInches": 7})
def attack_odds(given: AttackOddsInput, judge: Judge) -> AttackOddsResult:
    """Work out the exact chance to hit, without rolling."""
    shot, title = _take_aim(given, judge)
    check = shot.check
    return AttackOddsResult(
        ocv=shot.ocv,
        dcv=shot.dcv,
        range_modifier=shot.range_modifier,
        target=check.target,
        odds=check.odds,
        **judge.report(f"{title}: {check.odds:.1%} to hit, needing {check.target} or less."),
    )
