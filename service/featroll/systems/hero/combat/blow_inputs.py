"""Reading a blow, and the defenses that it meets, from the input of a damage operation."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import Input
from featroll.core.text import one_line
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import MOST_POINTS, NO_REPEATS, MultiplierBonus, Points, Score
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.combat.defenses import Defenses, Guard, Percent, guard, own_guard
from featroll.systems.hero.combat.harm import Victim
from featroll.systems.hero.combat.knockback import Footing, KnockbackCondition, footing, own_knockback_resistance
from featroll.systems.hero.combat.plans import Plan
from featroll.systems.hero.combat.screens import Screen, wall_on, wall_screen
from featroll.systems.hero.combat.senses import check_touches
from featroll.systems.hero.combat.strikes import Strike
from featroll.systems.hero.combat.victims import VictimInput, read_victim
from featroll.systems.hero.dice import DiceText
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_ATTACKER, FROM_TARGET, disregard_powers, hero_in, named, require_able
from featroll.systems.hero.powers.catalog import DamageKind
from featroll.systems.hero.powers.wielding import means_called, own_plan
from featroll.systems.hero.sheet import DamageType, OwnedPower, Sheet

KnockbackConditions = Annotated[list[KnockbackCondition], Field(max_length=4), NO_REPEATS]


class Snare(Model):
    """An Entangle that holds someone, as `entangle` gave it."""

    defense: Points
    """Its DEF."""
    body: Annotated[int, Field(ge=1, le=MOST_POINTS)]
    """The BODY that it has left."""

    @property
    def screen(self) -> Screen:
        return Screen(self.defense, self.body)


class DamageOddsInput(VictimInput, Input):
    """A blow to work out the odds of."""

    damage: DiceText | None = None
    """The dice: `8d6`, `2.5d6`, `2½d6`, `3D6+1`. With an attacker's power, only for using less than all of it."""
    kind: DamageKind | None = None
    """How the dice are read. Without it or a power, NORMAL."""
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, whose `power` gives the dice and their kind."""
    power: Name | None = None
    """The attacker's power or maneuver, or `STR` for a punch. STR adds to a Hand-to-Hand Attack and to an HKA."""
    velocity_inches: Points | None = None
    """The inches a Phase of a `Move Through`."""
    armor_piercing: bool = False
    """Bare dice meet only half of the defense. An attacker's power states its own."""
    strength_used: Score | None = None
    """How much of the attacker's STR goes into the blow, when not all of it."""
    stun_multiplier_bonus: MultiplierBonus | None = None
    """What to add to the STUN multiplier of killing damage. An attacker's power states its own."""
    damage_type: DamageType | None = None
    """PHYSICAL or ENERGY: which of a `target`'s defenses the blow meets. Only bare dice need it."""
    defense: Points | None = None
    """The target's whole PD or ED, with any that is resistant."""
    resistant_defense: Points | None = None
    """The part of `defense` that is resistant. Given alone, it is the whole defense."""
    damage_reduction: Percent | None = None
    """The percentage taken off whatever gets past defense."""
    entangle: Snare | None = None
    """An Entangle that takes the blow first. To break out of one, strike it with no target."""
    knockback: bool = False
    """Work out knockback too. Its dice come last."""
    knockback_conditions: KnockbackConditions | None = None
    """What changes the number of knockback dice. Killing damage adds its own die."""
    knockback_resistance: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)] | None = None
    """The inches of knockback that the target resists: below zero for one who has shrunk."""


class Clash(NamedTuple):
    """`title` says who hits whom with what."""

    blow: Blow
    guard: Guard
    victim: Victim
    footing: Footing | None
    title: str
    wall: OwnedPower | None
    screens: list[Screen]
    plan: Plan[OwnedPower | None] | None


def read_clash(given: DamageOddsInput, judge: Judge) -> Clash:
    attacker, target = hero_in(judge, given.attacker, "attacker"), hero_in(judge, given.target, "target")
    plan = _plan(given, attacker, target) if attacker else None
    strike = plan.strike if plan else None
    blow = strike.blow if strike else _bare_blow(given)
    require_able(given, attacker)
    disregard_powers(attacker, "Density Increase")
    disregard_powers(target, "Density Increase", "Absorption", "Clinging", *([] if plan else ["Desolidification"]))
    screens, wall = [given.entangle.screen] if given.entangle else [], wall_on(target) if target else None
    if target:
        unwanted(FROM_TARGET, **_bare_defenses(given))
        kind = _damage_type(given, judge, strike)
        defenses = own_guard(judge, target, kind, killing=blow.killing, piercing=blow.piercing)
        screens[:0] = [wall_screen(judge, target, wall, kind, piercing=blow.piercing)] if wall else []
    else:
        defenses = _bare_guard(given, judge, blow)
    victim, stance = read_victim(given, judge, target), _footing(given, judge, target, blow, strike)
    what = f"{named(attacker)}'s {one_line(strike.label, 60)} ({blow})" if strike else str(blow)
    return Clash(blow, defenses, victim, stance, what + named(target, " on "), wall, screens, plan)


def _bare_blow(given: DamageOddsInput) -> Blow:
    unwanted(
        "without `attacker`", power=given.power, strengthUsed=given.strength_used, velocityInches=given.velocity_inches
    )
    dice, killing = need(given.damage, "damage", "without an attacker"), given.kind is DamageKind.KILLING
    if not killing:
        unwanted("for normal damage", stunMultiplierBonus=given.stun_multiplier_bonus)
    return Blow(dice, killing, given.stun_multiplier_bonus or 0, given.armor_piercing)


def _plan(given: DamageOddsInput, attacker: Hero, target: Hero | None) -> Plan[OwnedPower | None]:
    bare = {"stunMultiplierBonus": given.stun_multiplier_bonus, "armorPiercing": given.armor_piercing}
    unwanted(FROM_ATTACKER, kind=given.kind, **bare)
    name = need(given.power, "power", "with an attacker: name one of theirs, or `STR`")
    weapon, maneuver = means_called(attacker, name, given.velocity_inches)
    plan = own_plan(attacker, weapon, given.damage, given.strength_used, maneuver)
    if plan.strike is None:
        raise InvalidInput(f"{attacker.owned(name).power} does neither normal nor killing damage.", "power")
    check_touches(attacker, weapon, target)
    return plan


def _damage_type(given: DamageOddsInput, judge: Judge, strike: Strike | None) -> DamageType:
    wanted = given.damage_type
    if wanted is DamageType.MENTAL:
        raise InvalidInput("Give PHYSICAL or ENERGY. An EGO Attack is made with `mentalAttack`.", "damageType")
    if strike is None:
        return need(wanted, "damageType", "with a target and bare dice, to choose PD or ED")
    if wanted not in (None, strike.damage_type) and not strike.assumed:
        raise RuleViolation(f"{strike.label} does {strike.damage_type.lower()} damage.", "damageType")
    if wanted is None and strike.assumed:
        judge.note("{} states no `damageType`: it is {}.", strike.label, strike.damage_type)
    return wanted or strike.damage_type


def _bare_defenses(given: DamageOddsInput) -> dict[str, int | None]:
    return {
        "defense": given.defense,
        "resistantDefense": given.resistant_defense,
        "damageReduction": given.damage_reduction,
    }


def _bare_guard(given: DamageOddsInput, judge: Judge, blow: Blow) -> Guard:
    unwanted("without `target`", damageType=given.damage_type)
    resistant = given.resistant_defense or 0
    if given.defense is not None and resistant > given.defense:
        raise InvalidInput("`defense` is the whole defense, so it includes the resistant part.", "resistantDefense")
    defenses = Defenses(given.defense or resistant, resistant)
    if blow.piercing:
        defenses = defenses.pierced(judge)
    return guard(judge, defenses.total, defenses.resistant, given.damage_reduction or 0, killing=blow.killing)


def _footing(
    given: DamageOddsInput, judge: Judge, target: Hero | None, blow: Blow, strike: Strike | None
) -> Footing | None:
    conditions, resistance = given.knockback_conditions, given.knockback_resistance
    if not given.knockback:
        unwanted("without `knockback`", knockbackConditions=conditions or None, knockbackResistance=resistance)
        return None
    if target:
        unwanted(FROM_TARGET, knockbackResistance=resistance)
        resistance = own_knockback_resistance(target)
    return footing(
        judge, resistance or 0, conditions or (), killing=blow.killing, martial=bool(strike and strike.martial)
    )
