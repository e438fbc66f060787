"""An attack as a call declares it, and reading it into a plan and a target."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Name
from featroll.core.operation import Input
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.participants import Participant
from featroll.mechanics.powers.model import Save
from featroll.mechanics.unused import unwanted
from featroll.systems.faserip.combat.actions import defense_of
from featroll.systems.faserip.combat.afflictions import saving_rank
from featroll.systems.faserip.combat.blows import (
    ATTACKS,
    THROWN,
    Blow,
    Target,
)
from featroll.systems.faserip.combat.defenses import Defense
from featroll.systems.faserip.combat.means import AIMED, Means, of_known, of_power, of_weapon
from featroll.systems.faserip.combat.planning import Attack, Plan, plan_attack
from featroll.systems.faserip.feats.acting import Shifts, acting_rank, whose
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.karma import declare_karma
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.stunts import stunt_called
from featroll.systems.faserip.form import Form, form_of, switched_on
from featroll.systems.faserip.injury.armor import Armor, armor_worn
from featroll.systems.faserip.injury.body import full_health
from featroll.systems.faserip.injury.damage import Protection, armor_of, health_of
from featroll.systems.faserip.known_powers import as_stunt
from featroll.systems.faserip.ranks import Rank, RankText, number_of
from featroll.systems.faserip.sheet import Condition, Power, PowerAttack, Sheet
from featroll.systems.faserip.status import called, check_alive, check_can_act, note_target
from featroll.systems.faserip.world.movement import DistanceText

Switched = Annotated[list[Name], Field(max_length=10)]


class AttackOddsInput(Protection, Shifts, Input):
    """An attack to work out the odds of."""

    action: Action | None = None
    """The kind of attack: BLUNT, EDGED, SHOOTING, THROWING_EDGED, THROWING_BLUNT, ENERGY, FORCE or CHARGING.

    Without it, it is the kind that the `power` makes, or with no power BLUNT.
    """
    attacker: CharacterInput[Sheet] | None = None
    """The attacker, in place of `rank`."""
    rank: RankText | None = None
    """The rank that rolls to hit, in place of an attacker."""
    ability: Name | None = None
    """Which of the attacker's ranks rolls to hit. Without it, the one that the action uses."""
    strength: RankText | None = None
    """With `rank`: the attacker's Strength, for blunt damage, throwing range and a Grand Slam."""
    power: Name | None = None
    """The attacker's power that is used. Its rank sets the range, and its number the damage.

    Its row in `powers` gives the `action`, or makes it a stun, a snare, a drain or control of a mind.
    """
    stunt: Name | None = None
    """With `power`: one of its stunts, which `powerStunt` has allowed or which is mastered."""
    weapon: Name | None = None
    """One of the `weapons` on the attacker's sheet, in place of `power`. A throwing `action` throws it."""
    using: Switched = []
    """The attacker's powers that are switched on: Invisibility, Phasing, Growth or Shrinking."""
    target_using: Switched = []
    """The same for the target."""
    damage: Count | None = None
    """The damage of a hit, before armor. Without it or a power, a BLUNT attack does the Strength number.

    A charge with `areasMoved` adds its damage for the distance to this.
    """
    damage_rank: RankText | None = None
    """The rank of the weapon or power, in place of `damage`. It deals its number."""
    areas_moved: Annotated[int, Field(ge=1, le=1000)] | None = None
    """For CHARGING: the areas crossed. They set the shift and the damage, and the blow can rebound.

    Without it, an `attacker` crosses one, unless the call gives the charge's damage.
    """
    attacker_armor: RankText | None = None
    """With `areasMoved` and `rank`: the attacker's Body Armor."""
    target_defense: Defense | None = None
    """The `defense` that the target's `dodge`, `evade` or `block` returned this round."""
    distance: DistanceText | None = None
    """How far off the target is, for a throw, a power or a weapon: `3 areas`."""
    karma: Count = 0
    """Karma that the attacker adds to the roll to hit, 10 or more."""
    target: CharacterInput[Sheet] | None = None
    """The target, in place of `endurance` and `health`."""
    endurance: RankText | None = None
    """The target's Endurance, in place of a character. With neither, any check is left for `resist`."""
    target_karma: Count = 0
    """Karma that the target adds to their check or their save, if they have to make one."""
    blindsided: bool = False
    """The target is taken unawares, and so can spend no Karma. Any bonus to hit goes in `columnShift`."""


class Declared(NamedTuple):
    """An attack that is ready to roll, and the sheets that it will change. A charge can rebound on its `charger`."""

    attempt: Attempt
    blow: Blow
    target: Target
    attacker_sheet: Sheet | None
    target_sheet: Sheet | None
    charger: Target | None
    blindsided: bool
    words: str


def declare(given: AttackOddsInput, judge: Judge) -> Declared:
    if given.action and given.action not in ATTACKS:
        detail = (
            f"{given.action.label} deals no damage: call its own operation, such as `grapple`, `dodge` or `resist`."
        )
        raise InvalidInput(detail, "action")
    attacker, victim = Participant.of(judge, given.attacker, "attacker"), Participant.of(judge, given.target, "target")
    attacker.refuse_beside_sheet(strength=given.strength, attackerArmor=given.attacker_armor)
    victim.refuse_beside_sheet(endurance=given.endurance, health=given.health)
    sheet = attacker.sheet
    check_can_act(sheet, "attacker", moves=True)
    check_alive(victim.sheet, "target")
    note_target(judge, victim.sheet)
    form, foe = _form(judge, attacker, given.using, "using"), _form(judge, victim, given.target_using, "targetUsing")
    attack, defense = _attack(given, judge, attacker), defense_of(victim.sheet, given.target_defense)
    plan = plan_attack(judge, form, attack, defense, armor_of(judge, victim, given, foe), foe)
    _declare_target_karma(given, judge, victim.sheet, blindsided=plan.blindsided)
    charger = _charger(judge, sheet, form, attack) if plan.rebounds else None
    endurance = victim.sheet.abilities.endurance if victim.sheet else given.endurance
    health, full = health_of(victim, given)
    saves_on = _saves_on(judge, plan, foe, endurance)
    target = Target(health, plan.armor, endurance, given.target_karma, full, given.field_damage, saves_on)
    what = plan.name if plan.blow.only_lands else f"{plan.name} attack"
    words = f"{whose(sheet, what)}{f' on {called(victim.sheet)}' if victim.sheet else ''} at {plan.column}"
    return Declared(plan.attempt, plan.blow, target, sheet, victim.sheet, charger, plan.blindsided, words)


def _form(judge: Judge, who: Participant[Sheet], using: list[str], field: str) -> Form | None:
    if using:
        need(who.sheet, who.at, f"with `{field}`")
    return form_of(judge, who.sheet, switched_on(judge, who.sheet, using, who.at, field)) if who.sheet else None


def _saves_on(judge: Judge, plan: Plan, foe: Form | None, endurance: Rank | None) -> Rank | None:
    """A target who is given as a character must be able to save. Only a bare one leaves it for `feat`."""
    effect = plan.blow.means.effect if plan.blow.means else None
    if effect is None or effect.save is None:
        return None
    if foe is None:
        return endurance if effect.save is Save.ENDURANCE else None
    rank = saving_rank(judge, effect, plan.blow.harm, foe, plan.armor)
    return need(rank, f"target.sheet.abilities.{effect.save.lower()}", "and the sheet lacks it")


def _attack(given: AttackOddsInput, judge: Judge, attacker: Participant[Sheet]) -> Attack:
    at_most_one(damage=given.damage, damageRank=given.damage_rank)
    if given.action is not Action.CHARGING:
        unwanted("unless the action is CHARGING", areasMoved=given.areas_moved)
    if given.areas_moved is None:
        unwanted("without `areasMoved`", attackerArmor=given.attacker_armor)
    left_to_the_sheet = attacker.sheet and not (given.rank or given.ability)
    aim = None if left_to_the_sheet else acting_rank(judge, attacker, given.rank, given.ability)
    means = _means(given, judge, attacker.sheet)
    return Attack(
        aim=aim,
        means=means,
        action=given.action if means is None or given.action is Action.CHARGING else None,
        damage=number_of(given.damage_rank, "damageRank") if given.damage_rank else given.damage,
        damage_type=given.damage_type,
        talents=given.talents,
        shift=given.column_shift,
        distance=given.distance,
        areas_moved=given.areas_moved,
        armor_piercing=given.armor_piercing,
        blindsided=given.blindsided,
        karma=declare_karma(judge, given.karma, attacker.sheet, at="attacker"),
        strength=given.strength,
        armor=Armor(given.attacker_armor),
    )


def _means(given: AttackOddsInput, judge: Judge, sheet: Sheet | None) -> Means | None:
    at_most_one(power=given.power, weapon=given.weapon)
    if given.weapon:
        return _weapon(judge, need(sheet, "attacker", "to name a weapon"), given.weapon, given.action)
    if given.power is None:
        unwanted("without `power`", stunt=given.stunt)
        return None
    sheet = need(sheet, "attacker", "to name a power")
    rank = sheet.ability(given.power, "attacker", "power")
    # An ability such as Strength may stand for a power too.
    power = sheet.power(given.power) or Power(name=given.power, rank=rank, attack=PowerAttack.BLUNT)
    if given.stunt is None:
        return of_power(judge, power, given.action)
    stunt = as_stunt(power, rank, stunt_called(judge, power, given.stunt))
    if stunt.effect.kind not in AIMED:
        raise RuleViolation(f"{quoted(given.stunt)} is no attack.", "stunt")
    means = of_known(stunt)
    _check_action(means, given.action)
    return means


def _weapon(judge: Judge, sheet: Sheet, name: str, action: Action | None) -> Means:
    position = next((n for n, each in enumerate(sheet.weapons) if fold(each.name) == fold(name)), None)
    if position is None:
        near = nearest(name, [each.name for each in sheet.weapons])
        raise InvalidInput(f"The sheet has no weapon called {quoted(name)}.", "weapon", near)
    weapon = sheet.weapons[position]
    means = (action in THROWN and of_weapon(judge, weapon, thrown=True)) or of_weapon(judge, weapon)
    means = need(means, f"attacker.sheet.weapons.{position}.damage", "for a weapon that is not in the table")
    _check_action(means, action)
    return means


def _check_action(means: Means, action: Action | None) -> None:
    """Forms and generated clients send BLUNT unasked."""
    if action not in (None, Action.BLUNT, means.action):
        raise InvalidInput(f"{quoted(means.title)} attacks on the {means.action.label} column.", "action")


def _charger(judge: Judge, attacker: Sheet | None, form: Form | None, attack: Attack) -> Target:
    if attacker is None or form is None:
        return Target(armor=attack.armor)
    if Condition.PARTIALLY_HELD in attacker.conditions:
        raise RuleViolation(f"{called(attacker)} is partially held, and cannot charge.", "attacker")
    return Target(attacker.points("health", "attacker"), armor_worn(judge, form), full_health=full_health(attacker))


def _declare_target_karma(given: AttackOddsInput, judge: Judge, target: Sheet | None, *, blindsided: bool) -> None:
    if given.target_karma:
        need(target or given.endurance, "endurance", "for the check that `targetKarma` is spent on")
        barred = "a blindsided roll" if blindsided else None
        declare_karma(judge, given.target_karma, target, at="target", field="targetKarma", barred=barred)
