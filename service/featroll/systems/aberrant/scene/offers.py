"""The attacks that a combatant is offered, and the one that is suggested."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from featroll.core.errors import LimitExceeded, RuleViolation
from featroll.core.text import counted, one_line
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.scenes.prompts import Move
from featroll.systems.aberrant.charts import AttackKind
from featroll.systems.aberrant.combat.declaration import Attack, Attacker, Stance, Target
from featroll.systems.aberrant.combat.resolving import Plan, plan_attack
from featroll.systems.aberrant.dice import Pool
from featroll.systems.aberrant.odds import at_least, mean
from featroll.systems.aberrant.scene.circumstances import Circumstances, RangedCircumstances
from featroll.systems.aberrant.scene.kit import Means, kit_of
from featroll.systems.aberrant.scene.states import Aiming, DefenseWorn, stance_of
from featroll.systems.aberrant.sheet import Sheet


class Offer(NamedTuple):
    means: Means
    attack: Attack
    stance: Stance
    plan: Plan


def plan_for(fight: Fight[Sheet], attack: Attack, attacker: Attacker, stance: Stance, target: Target) -> Plan | None:
    """None for an attack that cannot be made, such as a burst with too few bullets."""
    try:
        return plan_attack(fight.silent_judge, attack, attacker, stance, target)
    except (RuleViolation, LimitExceeded):
        return None


def chance_to_hit(fight: Fight[Sheet], pool: Pool) -> float:
    if pool not in fight.memo:
        fight.memo[pool] = float(at_least(pool, 1))
    chance: float = fight.memo[pool]
    return chance


def pool_in_words(pool: Pool) -> str:
    return str(pool) + (
        f" and {counted(pool.automatic, 'automatic success', 'automatic successes')}" if pool.automatic else ""
    )


def _aim(fighter: Fighter[Sheet], foe: Fighter[Sheet]) -> int:
    return max(fighter.get(Aiming, foe).turns, 0)


def _plain(means: Means, aim: int) -> Attack:
    return replace(means.attack, aiming=aim) if aim and not means.attack.kind.melee else means.attack


def suggested_attack(fight: Fight[Sheet], fighter: Fighter[Sheet], foes: list[Fighter[Sheet]]) -> Move[Offer] | None:
    """The plain attack with the most damage on average, on the foe with the fewest boxes left."""
    foe = foes[0] if len(foes) == 1 else min(foes, key=lambda each: kit_of(fight, each).health.remaining)
    kit, target, stance, aim = kit_of(fight, fighter), kit_of(fight, foe).as_target, stance_of(foe), _aim(fighter, foe)
    key = ("best", kit, target, stance, aim)
    if key not in fight.memo:
        offers = []
        for means in kit.means:
            if plan := plan_for(fight, attack := _plain(means, aim), means.attacker, stance, target):
                offers.append(Offer(means, attack, stance, plan))
        fight.memo[key] = max(offers, key=lambda offer: mean(offer.plan.pool), default=None)
    best: Offer | None = fight.memo[key]
    if best is None:
        return None
    return Move("", "", "attack", best, foe) if fighter.auto else _move(fight, best, foe)


def every_attack(fight: Fight[Sheet], fighter: Fighter[Sheet], foes: list[Fighter[Sheet]]) -> Iterator[Move[Offer]]:
    # Defense that has been used this turn cannot then be given up.
    may_go_all_out = not fighter.state(DefenseWorn)
    for foe in foes:
        target, stance, aim = kit_of(fight, foe).as_target, stance_of(foe), _aim(fighter, foe)
        for means in kit_of(fight, fighter).means:
            attacks = [plain := _plain(means, aim)]
            if plain.kind.melee and may_go_all_out:
                attacks.append(replace(plain, all_out=True))
            if plain.kind is AttackKind.FIREARM:
                attacks += [replace(plain, fire_mode=mode) for mode in means.attacker.weapon.known_modes]
            for attack in attacks:
                if plan := plan_for(fight, attack, means.attacker, stance, target):
                    yield _move(fight, Offer(means, attack, stance, plan), foe)


def _move(fight: Fight[Sheet], offer: Offer, foe: Fighter[Sheet]) -> Move[Offer]:
    attack, weapon = offer.attack, offer.means.weapon_name
    manner = "all-out" if attack.all_out else attack.fire_mode.lower().replace("_", "-") if attack.fire_mode else ""
    verb = (
        "Shoot" if attack.kind is AttackKind.FIREARM else "Throw at" if attack.kind is AttackKind.THROWN else "Strike"
    )
    label = f"{verb} {one_line(foe.name, 60)}" + (f" with {one_line(weapon, 60)}" if weapon else "")
    return Move(
        f"attack:{offer.means.id}{'-' * bool(manner)}{manner}:{foe.id}",
        f"{label}{', ' * bool(manner)}{manner}: {pool_in_words(offer.plan.pool)}",
        "attack",
        offer,
        foe,
        chance_to_hit(fight, offer.plan.pool),
        shifts=True,
        takes=Circumstances if attack.kind.melee else RangedCircumstances,
        power=weapon or None,
    )
