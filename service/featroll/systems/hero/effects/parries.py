"""Missile Deflection, and a martial Block, which makes the same roll."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, exactly_one
from featroll.core.judge import Judge
from featroll.core.model import Name, Shift
from featroll.core.operation import RollingInput, mutation
from featroll.mechanics.figures import look_up
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import CombatValue, Levels
from featroll.systems.hero.checks import Check, to_hit
from featroll.systems.hero.combat.combat_values import own_ocv
from featroll.systems.hero.combat.maneuvers import skill_with
from featroll.systems.hero.combat.strikes import damage_type_of
from featroll.systems.hero.figures import EFFECTS
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import hero_in, named, require_able
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.powers.wielding import means_called
from featroll.systems.hero.results import RollResult, roll_result, with_modifier
from featroll.systems.hero.sheet import DamageType, Missile, OwnedPower, Sheet


def missile_of(weapon: OwnedPower | None) -> Missile | None:
    """What a ranged attack sends, if that can be deflected at all."""
    if weapon is None or not weapon.is_ranged or weapon.area or weapon.kind not in (Kind.BLOW, Kind.FLASH, Kind.DRAIN):
        return None
    solid = weapon.kind is Kind.BLOW and damage_type_of(weapon) is DamageType.PHYSICAL
    return weapon.missile or (Missile.BULLET if solid else Missile.BEAM)


def deflects(deflection: OwnedPower, missile: Missile | None) -> bool:
    """Each option of Missile Deflection covers one more kind of missile than the last."""
    covered = deflection.power.row.options.index(deflection.option or "")
    return missile is not None and list(Missile).index(missile) <= covered


def parry_check(judge: Judge, ocv: int, attacker_ocv: int, earlier: int = 0) -> Check:
    """`earlier` is how many attacks they have already turned aside since their Phase."""
    penalty = earlier * look_up(judge, EFFECTS, "furtherParryPenalty")
    return to_hit(judge, ocv - penalty, attacker_ocv, ("OCV", "the attacker's OCV"))


class DeflectInput(RollingInput):
    """A try at Missile Deflection. The first takes a Phase, which may be aborted to."""

    ocv: CombatValue | None = None
    """The deflector's OCV."""
    character: CharacterInput[Sheet] | None = None
    """The deflector, in place of `ocv`."""
    attacker_ocv: CombatValue | None = None
    """The attacker's OCV."""
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, in place of `attackerOcv`."""
    power: Name | None = None
    """The attacker's power. The deflector's Missile Deflection must cover it."""
    earlier: Levels = 0
    """How many attacks they have already deflected since their Phase."""
    modifier: Shift = 0
    """Any other change to the deflector's OCV."""


def _own_deflection(hero: Hero) -> OwnedPower:
    owned = [each for each in hero.sheet.powers if each.kind is Kind.DEFLECTION]
    if not owned:
        raise InvalidInput(f"{hero.name} has no Missile Deflection.", "character")
    return max(owned, key=lambda each: each.power.row.options.index(each.option or ""))


@mutation(example={"ocv": 8, "attackerOcv": 6, "earlier": 1, "rolls": [3, 4, 4]})
def deflect(given: DeflectInput, judge: Judge) -> RollResult:
    """Roll Missile Deflection: OCV against the attacker's OCV."""
    exactly_one(ocv=given.ocv, character=given.character)
    exactly_one(attackerOcv=given.attacker_ocv, attacker=given.attacker)
    hero, attacker = hero_in(judge, given.character), hero_in(judge, given.attacker, "attacker")
    require_able(given, hero)
    own = _own_deflection(hero) if hero else None
    ocv = own_ocv(judge, hero) + skill_with(judge, hero, own) if hero else given.ocv or 0
    theirs = own_ocv(judge, attacker) if attacker else given.attacker_ocv or 0
    if attacker is None:
        unwanted("without `attacker`", power=given.power)
    elif given.power:
        weapon, maneuver = means_called(attacker, given.power)
        if missile_of(weapon) is None or (own and not deflects(own, missile_of(weapon))):
            raise RuleViolation("This Missile Deflection does not work against that attack.", "power")
        theirs += skill_with(judge, attacker, weapon, maneuver)
    check = parry_check(judge, ocv + given.modifier, theirs, given.earlier)
    roll = check.roll(judge, "Missile Deflection")
    title = named(hero, after="'s ") + "Missile Deflection" + with_modifier(given.modifier)
    return roll_result(judge, check, roll, title, "Deflected" if roll.success else "Not deflected")
