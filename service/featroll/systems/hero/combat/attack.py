"""The attack roll."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import RuleViolation, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Shift
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.mechanics.participants import Participant
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import CombatValue, Points
from featroll.systems.hero.combat.areas import Area, area_of, hex_dcv, scatter
from featroll.systems.hero.combat.combat_values import AttackValues, Stance, attack_values, own_dcv, own_ocv
from featroll.systems.hero.combat.maneuvers import skill_with
from featroll.systems.hero.combat.reach import check_longest_reach, check_reach
from featroll.systems.hero.combat.senses import Sensing, Sight, check_touches, sees
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import disregard_powers, hero_in, named, require_able
from featroll.systems.hero.powers.wielding import means_called
from featroll.systems.hero.results import AttackRoll, Chance, with_modifier
from featroll.systems.hero.sheet import OwnedPower, Sheet

Range = Annotated[float, Field(ge=0, le=1_000_000_000)]


class AttackOddsInput(Input):
    """An attack to work out the odds of."""

    ocv: CombatValue | None = None
    """The attacker's OCV."""
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, in place of `ocv`."""
    power: Name | None = None
    """The attacker's power or maneuver, or `STR` for a punch. It must reach, and their levels with it count."""
    velocity_inches: Points | None = None
    """The inches a Phase of a `Move Through`."""
    dcv: CombatValue | None = None
    """The target's DCV."""
    target: CharacterInput[Sheet] | None = None
    """The target, in place of `dcv`. Their size counts, and so does being Stunned or knocked out."""
    range_inches: Range | None = None
    """The range in game inches, each 2 m. Without a range there is no penalty."""
    range_meters: Range | None = None
    """The range in meters, in place of `rangeInches`."""
    ocv_modifier: Shift = 0
    """Any other change to OCV, such as surprise."""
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
    entangled: bool = False
    """The target is held by an Entangle."""
    attacker_senses: Sensing | None = None
    """How well the attacker senses the target, as after a Flash or in Darkness. Without it, the sheets decide."""
    target_senses: Sensing | None = None
    """How well the target senses the attacker."""


class AttackInput(AttackOddsInput, RollingInput):
    """An attack to make."""


class _Values(Model):
    ocv: int
    """The OCV, after range and modifiers."""
    dcv: int
    """The DCV, after size, modifiers and halving."""
    range_modifier: int
    """What range did to the OCV: 0 or less."""
    area_inches: int | None
    """The radius or the length of the power's area. Null if it has none."""


class AttackOddsResult(Chance, _Values, Result):
    """An attack's exact odds."""


class AttackResult(AttackRoll, _Values, RolledResult):
    """How an attack turned out."""

    scatter_inches: int | None
    """How far off an area attack that missed has landed. Null for any other."""


def _stance(given: AttackOddsInput, target: Hero | None) -> Stance:
    condition = target.condition if target else None
    if target and condition and given.dodging:
        raise RuleViolation(f"{target.name} is {condition.in_words}, and cannot Dodge.", "dodging")
    if given.dodging and given.recovering:
        raise RuleViolation("A Recovery takes the whole Phase, so nobody can Dodge during one.", "dodging")
    return Stance(condition, given.dodging, given.prone, given.recovering, given.half_dcv, given.entangled)


def _range(given: AttackOddsInput, attacker: Hero | None, weapon: OwnedPower | None) -> float:
    """The range in inches, which the attacker's weapon must reach."""
    at_most_one(rangeInches=given.range_inches, rangeMeters=given.range_meters)
    inches = given.range_inches or (given.range_meters or 0) / METERS_PER_INCH
    field = "rangeMeters" if given.range_meters else "rangeInches"
    if attacker is None:
        unwanted("without `attacker`", power=given.power)
    elif given.power:
        check_reach(attacker, weapon, inches, field)
    else:
        check_longest_reach(attacker, inches, field)
    return inches


def _sensing(stated: Sensing | None, looker: Hero | None, other: Hero | None) -> Sensing:
    return stated or (Sensing.SEEN if sees(looker, other) else Sensing.UNSEEN)


class _Aim(NamedTuple):
    values: AttackValues
    title: str
    inches: float
    area: Area | None


def _take_aim(given: AttackOddsInput, judge: Judge) -> _Aim:
    attacker, target = Participant.of(judge, given.attacker, "attacker"), Participant.of(judge, given.target, "target")
    bare = ocv = attacker.bare_or_own("ocv", given.ocv, lambda sheet: own_ocv(judge, Hero(judge, sheet, "attacker")))
    striker, struck = hero_in(judge, given.attacker, "attacker"), hero_in(judge, given.target, "target")
    weapon = area = None
    if striker and given.power:
        weapon, maneuver = means_called(striker, given.power, given.velocity_inches)
        check_touches(striker, weapon, struck)
        ocv += skill_with(judge, striker, weapon, maneuver)
        area = area_of(striker, weapon, striker.adjusted(weapon)) if weapon else None
    else:
        unwanted("without an attacker's `power`", velocityInches=given.velocity_inches)
        if striker and striker.sheet.combat_levels:
            judge.note("Combat Skill Levels count only when the attack's `power` is named.")
        disregard_powers(struck, "Desolidification")
    inches = _range(given, striker, weapon)
    if given.ocv_modifier or given.dcv_modifier:
        judge.note("Other modifiers are {:+} OCV and {:+} DCV.", given.ocv_modifier, given.dcv_modifier)
    require_able(given, striker)
    disregard_powers(striker, "Skills")
    disregard_powers(struck, "Skills", "Darkness", "Missile Deflection")
    ranged = weapon.is_ranged if weapon else not given.power and inches > 1
    sight = Sight(
        _sensing(given.attacker_senses, striker, struck), _sensing(given.target_senses, struck, striker), ranged
    )
    if area:
        judge.note("It covers a {}, so the target's own DCV does not count.", area)
        dcv, stance, sight = hex_dcv(judge, inches), Stance(), sight._replace(of_attacker=Sensing.SEEN)
    else:
        dcv = target.bare_or_own("dcv", given.dcv, lambda sheet: own_dcv(judge, Hero(judge, sheet, "target")))
        stance = _stance(given, struck)
    shot = attack_values(judge, ocv + given.ocv_modifier, dcv + given.dcv_modifier, stance, inches, sight)
    title = (
        f"{named(striker, after=' attacks') or 'Attack'}{named(struck, ' ' if striker else ' on ')}"
        f"{with_modifier(shot.ocv - bare)}, OCV {shot.ocv} against DCV {shot.dcv}"
    )
    return _Aim(shot, title, inches, area)


@mutation(example={"ocv": 8, "dcv": 6, "rangeInches": 7, "rolls": [2, 4, 4]})
def attack(given: AttackInput, judge: Judge) -> AttackResult:
    """Roll to hit."""
    shot, title, inches, area = _take_aim(given, judge)
    roll = shot.check.roll(judge, "attack roll")
    return AttackResult(
        ocv=shot.ocv,
        dcv=shot.dcv,
        range_modifier=shot.range_modifier,
        area_inches=area.inches if area else None,
        target=roll.target,
        odds=shot.check.odds,
        roll=roll.total,
        margin=roll.margin,
        hit=roll.success,
        scatter_inches=scatter(-roll.margin, inches) if area and not roll.success else None,
        **judge.report_roll(f"{title}: {roll}. {'Hit' if roll.success else 'Miss'}."),
    )


@query(example={"ocv": 8, "dcv": 6, "rangeInches": 7})
def attack_odds(given: AttackOddsInput, judge: Judge) -> AttackOddsResult:
    """Work out the exact chance to hit, without rolling."""
    shot, title, _, area = _take_aim(given, judge)
    check = shot.check
    return AttackOddsResult(
        ocv=shot.ocv,
        dcv=shot.dcv,
        range_modifier=shot.range_modifier,
        area_inches=area.inches if area else None,
        target=check.target,
        odds=check.odds,
        **judge.report(f"{title}: {check.odds:.1%} to hit, needing {check.target} or less."),
    )
