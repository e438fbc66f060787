"""An attack as a call declares it, and reading it into a plan and a target."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Name
from featroll.core.operation import Input
from featroll.mechanics.participants import Participant
from featroll.mechanics.unused import unwanted
from featroll.systems.faserip.combat.actions import defense_of
from featroll.systems.faserip.combat.blows import (
    ATTACKS,
    Blow,
    Target,
)
from featroll.systems.faserip.combat.defenses import Defense
from featroll.systems.faserip.combat.planning import Attack, plan_attack
from featroll.systems.faserip.feats.acting import Shifts, acting_rank, whose
from featroll.systems.faserip.feats.attempt import Attempt
from featroll.systems.faserip.feats.karma import declare_karma
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.injury.armor import Armor, armor_worn
from featroll.systems.faserip.injury.damage import Protection, armor_of, health_of
from featroll.systems.faserip.ranks import RankText, number_of
from featroll.systems.faserip.sheet import Condition, Power, PowerAttack, Sheet
from featroll.systems.faserip.status import called, check_alive, check_can_act, note_target
from featroll.systems.faserip.world.movement import DistanceText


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

    Its `attack` on the sheet, or else its name, gives the `action`. An `attack` also takes the place of BLUNT.
    """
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
    """How far off the target is, for a throw or a power: `3 areas`."""
    karma: Count = 0
    """Karma that the attacker adds to the roll to hit, 10 or more."""
    target: CharacterInput[Sheet] | None = None
    """The target, in place of `endurance` and `health`."""
    endurance: RankText | None = None
    """The target's Endurance, in place of a character. With neither, any check is left for `resist`."""
    target_karma: Count = 0
    """Karma that the target adds to their check, if they have to make one."""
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
    attack, defense = _attack(given, judge, attacker), defense_of(victim.sheet, given.target_defense)
    _declare_target_karma(given, judge, victim.sheet)
    plan = plan_attack(judge, sheet, attack, defense, armor_of(judge, victim, given))
    charger = _charger(judge, sheet, attack) if plan.rebounds else None
    endurance = victim.sheet.abilities.endurance if victim.sheet else given.endurance
    target = Target(health_of(victim, given), plan.armor, endurance, given.target_karma)
    words = f"{whose(sheet, f'{plan.name} attack')}{f' on {called(victim.sheet)}' if victim.sheet else ''}"
    return Declared(plan.attempt, plan.blow, target, sheet, victim.sheet, charger, f"{words} at {plan.column}")


def _attack(given: AttackOddsInput, judge: Judge, attacker: Participant[Sheet]) -> Attack:
    at_most_one(damage=given.damage, damageRank=given.damage_rank)
    if given.action is not Action.CHARGING:
        unwanted("unless the action is CHARGING", areasMoved=given.areas_moved)
    if given.areas_moved is None:
        unwanted("without `areasMoved`", attackerArmor=given.attacker_armor)
    left_to_the_sheet = attacker.sheet and not (given.rank or given.ability)
    return Attack(
        aim=None if left_to_the_sheet else acting_rank(judge, attacker, given.rank, given.ability),
        power=_power(need(attacker.sheet, "attacker", "to name a power"), given.power) if given.power else None,
        action=given.action,
        damage=number_of(given.damage_rank, "damageRank") if given.damage_rank else given.damage,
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


def _power(attacker: Sheet, name: str) -> Power:
    """An ability such as Strength may stand for a power too."""
    rank = attacker.ability(name, "attacker", "power")
    return attacker.power(name) or Power(name=name, rank=rank, attack=PowerAttack.BLUNT)


def _charger(judge: Judge, attacker: Sheet | None, attack: Attack) -> Target:
    if attacker is None:
        return Target(armor=attack.armor)
    if Condition.PARTIALLY_HELD in attacker.conditions:
        raise RuleViolation(f"{called(attacker)} is partially held, and cannot charge.", "attacker")
    return Target(attacker.points("health", "attacker"), armor_worn(judge, attacker))


def _declare_target_karma(given: AttackOddsInput, judge: Judge, target: Sheet | None) -> None:
    if given.target_karma:
        need(target or given.endurance, "endurance", "for the check that `targetKarma` is spent on")
        barred = "a blindsided roll" if given.blindsided else None
        declare_karma(judge, given.target_karma, target, at="target", field="targetKarma", barred=barred)
