"""The operations that roll an attack and give its odds."""

from dataclasses import replace
from typing import NamedTuple

from featroll.core.characters import Character
from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.operation import RollingInput, mutation, query
from featroll.core.text import figure
from featroll.systems.aberrant.charts import Range
from featroll.systems.aberrant.combat.declaration import Attack, TargetState
from featroll.systems.aberrant.combat.inputs import AttackOddsInput, attacker_of, declared, participants, target_of
from featroll.systems.aberrant.combat.resolving import Plan, plan_attack, roll_attack
from featroll.systems.aberrant.combat.sides import with_weapon
from featroll.systems.aberrant.combat.wording import attack_in_words, strike_in_words
from featroll.systems.aberrant.dice import ThrownResult
from featroll.systems.aberrant.health import Track, take_hit, track_of
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.odds import OddsResult, at_least, chance_in_words, odds_of
from featroll.systems.aberrant.sheet import Sheet
from featroll.systems.aberrant.status import check_can_act
from featroll.systems.aberrant.wounds import Health


class AttackInput(AttackOddsInput, RollingInput):
    """An attack to roll. `rolls` are read as the pool, then rote re-rolls, then each added die."""


class AttackResult(ThrownResult):
    """How an attack went."""

    hit: bool
    """Whether there was a success."""
    damage: int
    """One point for each success. A touch does none."""
    range: Range
    """The range band it was made at."""
    defense: int
    """The dice that Defense took off the pool."""
    armor: int
    """The dice that armor took off the pool, after any piercing."""
    loses_defense: bool
    """Whether the attacker has no Defense for the turn."""
    weapon_damage: int | None
    """The successes above the weapon's durability. Null unless an armed blow's durability is known."""
    durability: int | None
    """The durability that the weapon has left, 0 at the least. Null as for `weaponDamage`."""
    bullets: int | None
    """The bullets fired, at all targets together. Null for other attacks, and for a full clip of unknown size."""
    ammo: int | None
    """The bullets left in a firearm, if known."""
    track: Track | None
    """The target's health afterward, if a character was struck."""
    attacker: Character[Sheet] | None
    """The attacker afterward, if one was given: less Willpower, durability and bullets."""
    target: Character[Sheet] | None
    """The target afterward, if one was given: damaged, and less Willpower."""


class AttackOddsResult(OddsResult):
    """The exact odds of an attack. A success is a hit, and a point of damage unless the attack is a touch."""

    mean_damage: float
    """The average damage."""
    damages_weapon: float | None
    """The chance that the weapon is damaged. Null unless an armed blow's durability is known."""
    fills_track: float | None
    """The chance that the target's last health box is marked. Null unless a character is struck."""


class _Ready(NamedTuple):
    """A planned attack. Both sides have spent their Willpower, and `health` is that of a character who can be hurt."""

    declaration: Attack
    plan: Plan
    attacker: Nova
    target: Nova
    health: Health | None


def _ready(judge: Judge, given: AttackOddsInput) -> _Ready:
    attacker, target = participants(judge, given)
    declaration, stance = declared(judge, given, attacker)
    check_can_act(judge, attacker)
    if stance.dodge or stance.willpower:
        check_can_act(judge, target, "dodge" if stance.dodge else "targetWillpower")
    if target.incapacitated:
        stance = replace(stance, state=TargetState.IMMOBILIZED)
        judge.note("The target is incapacitated, which counts as immobilized.")
    striking = attacker_of(judge, given, declaration, attacker)
    attacker = attacker.spending_willpower(given.willpower, "willpower")
    try:
        plan = plan_attack(judge, declaration, striking, stance, target_of(judge, given, declaration, stance, target))
    except RuleViolation as error:
        if error.field == "weapon" and not given.weapon:  # the bullets were given as a bare value
            error.field = "ammo"
        raise
    target = target.spending_willpower(given.target_willpower, "targetWillpower")
    return _Ready(declaration, plan, attacker, target, target.health if target.sheet and not given.touch else None)


_EXAMPLE = {"kind": "BRAWL", "attribute": 4, "skill": 3, "megaStrength": 1, "defense": 2, "armor": 1}


@mutation(example=_EXAMPLE | {"rolls": [8, 3, 10, 5, 2]})
def attack(given: AttackInput, judge: Judge) -> AttackResult:
    """Roll an attack, with each modifier itemized in its steps."""
    declaration, plan, attacker, target, health = _ready(judge, given)
    strike = roll_attack(judge, plan)
    thrown, damage, weapon = strike.thrown, strike.damage, strike.weapon
    if health:
        target, health = take_hit(judge, target, health, damage)
    what = attack_in_words(
        declaration,
        attacker.called("The attacker"),
        target.called("the target"),
        plan.weapon.name if given.weapon else None,
    )
    outcome = strike_in_words(judge, declaration, strike, health)
    if damage and target.incapacitated:
        outcome += f" {target.called('')} is incapacitated."
    return AttackResult(
        **thrown.fields,
        hit=thrown.successes > 0,
        damage=damage,
        range=plan.range,
        defense=plan.defense,
        armor=plan.armor,
        loses_defense=given.all_out,
        weapon_damage=strike.weapon_damage,
        durability=None if strike.weapon_damage is None else weapon.durability,
        bullets=plan.bullets,
        ammo=weapon.ammo if plan.bullets else None,
        track=track_of(judge, health) if health else None,
        attacker=judge.keep(with_weapon(attacker.sheet, plan.weapon, weapon)) if attacker.sheet else None,
        target=target.kept(judge),
        **judge.report_roll(f"{what}: {outcome}"),
    )


@query(example=_EXAMPLE)
def attack_odds(given: AttackOddsInput, judge: Judge) -> AttackOddsResult:
    """Give the exact odds of an attack, without rolling."""
    _, plan, _, _, health = _ready(judge, given)
    odds = odds_of(judge, plan.pool)
    mean_damage = 0.0 if given.touch else odds["mean_successes"]
    summary = f"{chance_in_words(plan.pool)} to hit on {plan.pool}, for {figure(mean_damage)} damage on average."
    return AttackOddsResult(
        **odds,
        mean_damage=mean_damage,
        damages_weapon=None if plan.durability is None else float(at_least(plan.pool, plan.durability + 1)),
        fills_track=float(at_least(plan.pool, health.remaining)) if health else None,
        **judge.report(summary),
    )
