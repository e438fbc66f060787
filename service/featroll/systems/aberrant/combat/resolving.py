"""Working out an attack's pool, and rolling it."""

from dataclasses import dataclass

from featroll.core.judge import Judge
from featroll.systems.aberrant.charts import ATTACKS, AttackKind, Range
from featroll.systems.aberrant.combat.declaration import Attack, Attacker, Stance, Target
from featroll.systems.aberrant.combat.defense import subtract_armor, subtract_defense
from featroll.systems.aberrant.combat.modifiers import add_fire, add_position, add_tactics, range_band
from featroll.systems.aberrant.dice import Pool, Tally, Throw, throw
from featroll.systems.aberrant.sheet import Weapon


@dataclass(frozen=True)
class Plan:
    """An attack up to the moment of rolling. `durability` is None unless the attack can wear the weapon."""

    pool: Pool
    touch: bool
    range: Range
    defense: int
    armor: int
    weapon: Weapon
    durability: int | None
    bullets: int | None


@dataclass(frozen=True)
class Strike:
    """An attack once it is rolled, with the weapon as it leaves it."""

    thrown: Throw
    damage: int
    weapon: Weapon
    weapon_damage: int | None


def plan_attack(judge: Judge, attack: Attack, attacker: Attacker, stance: Stance, target: Target) -> Plan:
    """Add up the pool of an attack that has passed `check_declaration`."""
    row, weapon, tally = judge.read(ATTACKS, attack.kind), attacker.weapon, Tally(judge)
    for name, dots in attacker.traits:
        tally.add(name, dots)
    tally.add_any(weapon.name, weapon.bonus)
    attack.effort.add_to(judge, tally, attacker.wounds)
    add_tactics(judge, tally, attack, attacker.mega_dexterity * row.mega_dexterity_aims)
    bullets = add_fire(judge, tally, attack, weapon) if attack.kind is AttackKind.FIREARM else None
    band = range_band(judge, attack, attacker.mega_strength)
    add_position(judge, tally, attack, stance, band)
    defense = subtract_defense(judge, tally, attack, stance, target.defense)
    armor = subtract_armor(judge, tally, attack, target.armor, weapon.armor_piercing)
    automatic = 0
    if attack.touch:
        judge.note("A touch rolls Dexterity, gains nothing from Mega-Strength and does no damage.")
    elif automatic := attacker.mega_strength * row.successes_per_mega_strength:
        judge.note("Mega-Strength {} gives {} automatic successes.", attacker.mega_strength, automatic)
    durability = weapon.durability if attack.kind is AttackKind.ARMED and not attack.touch else None
    return Plan(attack.effort.pool(tally, automatic), attack.touch, band, defense, armor, weapon, durability, bullets)


def roll_attack(judge: Judge, plan: Plan) -> Strike:
    thrown = throw(judge, plan.pool)
    weapon, weapon_damage = _wear(judge, plan, thrown.successes)
    return Strike(thrown, 0 if plan.touch else thrown.successes, weapon, weapon_damage)


def _wear(judge: Judge, plan: Plan, successes: int) -> tuple[Weapon, int | None]:
    """The weapon after the attack, and the durability damage that it took."""
    weapon = plan.weapon
    if plan.bullets and weapon.ammo is not None:
        return weapon.but(ammo=weapon.ammo - plan.bullets), None
    if plan.durability is None:
        return weapon, None
    excess = max(successes - plan.durability, 0)
    left = max(plan.durability - excess, 0)
    if excess:
        judge.note("That is {} above the weapon's durability of {}, which falls to {}.", excess, plan.durability, left)
    return weapon.but(durability=left) if excess else weapon, excess
