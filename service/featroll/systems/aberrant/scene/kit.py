"""What a sheet brings to a fight, worked out once, and the changes that a fight makes to it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from featroll.core.errors import InvalidInput, LimitExceeded, RuleViolation
from featroll.core.judge import Judge
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.systems.aberrant.charts import AttackKind
from featroll.systems.aberrant.combat.declaration import Attack, Attacker, Stance, Target
from featroll.systems.aberrant.combat.order import Entrant, entrant_from
from featroll.systems.aberrant.combat.resolving import Plan, plan_attack
from featroll.systems.aberrant.combat.sides import attacker_from, usual_attack, with_weapon
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.scene.states import fall
from featroll.systems.aberrant.sheet import Sheet, Weapon
from featroll.systems.aberrant.wounds import Health, incapacitates, mark

MOST_WEAPONS = 10  # each is offered against every foe
FISTS = Weapon(name="Fists")


@dataclass(frozen=True, eq=False)
class Means:
    """One way to attack: bare hands, or a weapon. `id` is its part of an option's id."""

    id: str
    attack: Attack
    attacker: Attacker

    @property
    def weapon_name(self) -> str | None:
        return None if self.attacker.weapon is FISTS else self.attacker.weapon.name

    @property
    def usable(self) -> bool:
        weapon, kind = self.attacker.weapon, self.attack.kind
        broken = kind is AttackKind.ARMED and weapon.durability == 0
        return not (broken or (kind is AttackKind.FIREARM and weapon.ammo == 0))


@dataclass(frozen=True, eq=False)
class Kit:
    sheet: Sheet
    health: Health
    entrant: Entrant
    as_target: Target
    judge: Judge

    @cached_property
    def means(self) -> tuple[Means, ...]:
        """Most calls need these for only one of the combatants."""
        return tuple(each for each in every_means(self.judge, self.sheet) if each.usable)


def plan_for(fight: Fight[Sheet], attack: Attack, attacker: Attacker, stance: Stance, target: Target) -> Plan | None:
    """None for an attack that cannot be made, such as a burst with too few bullets."""
    try:
        return plan_attack(fight.silent_judge, attack, attacker, stance, target)
    except (RuleViolation, LimitExceeded):
        return None


def kit_of(fight: Fight[Sheet], fighter: Fighter[Sheet]) -> Kit:
    """The kit holds its sheet, so that no other sheet can come to have the same `id`."""
    sheet = fighter.sheet
    kit: Kit | None = fight.memo.get(id(sheet))
    if kit is None:
        nova = Nova(sheet)
        kit = Kit(
            sheet, nova.health, entrant_from(nova, sheet.name), Target(nova.defense, sheet.armor), fight.silent_judge
        )
        fight.memo[id(sheet)] = kit
    return kit


def every_means(judge: Judge, sheet: Sheet) -> Iterator[Means]:
    """The attacks that a sheet has the traits for."""
    with suppress(InvalidInput):
        yield means_of(judge, sheet, "brawl", None)
    for position, weapon in enumerate(sheet.weapons[:MOST_WEAPONS]):
        with suppress(InvalidInput):
            yield means_of(judge, sheet, f"weapon{position}", weapon)


def means_of(judge: Judge, sheet: Sheet, id: str, weapon: Weapon | None) -> Means:
    attack = usual_attack(sheet, weapon)
    return Means(id, attack, attacker_from(judge, Nova(sheet), attack, weapon or FISTS))


def _key(fighter: Fighter[Sheet], damage: int, incapacitated: bool, weapons: list[Weapon]) -> tuple[object, ...]:
    """All of a sheet that a fight can change. A simulation meets each such sheet many times, and makes it once."""
    wear = tuple([(weapon.ammo, weapon.durability) for weapon in weapons])
    return "sheet", fighter.id, damage, incapacitated, fighter.sheet.willpower, wear


def hurt(fight: Fight[Sheet], fighter: Fighter[Sheet], damage: int) -> Health:
    """Mark damage, and give the track afterward."""
    sheet, health = fighter.sheet, kit_of(fight, fighter).health
    if not damage:
        return health
    health = mark(fight.judge, health, damage)
    falls = sheet.incapacitated or incapacitates(fight.judge, health)
    key = _key(fighter, health.damage, falls, sheet.weapons)
    if key not in fight.memo:
        fight.memo[key] = sheet.but(damage=health.damage, incapacitated=falls)
    fighter.sheet = fight.memo[key]
    if falls:
        fall(fighter)
    return health


def use_up(fight: Fight[Sheet], fighter: Fighter[Sheet], before: Weapon, after: Weapon) -> None:
    sheet = fighter.sheet
    weapons = [after if each is before else each for each in sheet.weapons]
    key = _key(fighter, sheet.damage, sheet.incapacitated, weapons)
    if key not in fight.memo:
        fight.memo[key] = with_weapon(sheet, before, after)
    fighter.sheet = fight.memo[key]


def spend_willpower(fighter: Fighter[Sheet]) -> None:
    fighter.sheet = fighter.sheet.but(willpower=(fighter.sheet.willpower or 0) - 1)
