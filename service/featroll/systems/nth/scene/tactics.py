"""The suggested move: what a sensible player would do with that sheet. The ground decides where they go to do it."""

from typing import Any

from featroll.mechanics.powers.model import Inflicted
from featroll.scenes.fighters import Cover
from featroll.scenes.ground.impacts import cover_of
from featroll.scenes.ground.moves import Moves
from featroll.scenes.ground.moving import cover_against
from featroll.scenes.ground.rules import Threat
from featroll.scenes.prompts import Move
from featroll.systems.nth.combat.afflictions import has_a_mind_for
from featroll.systems.nth.combat.blows import ramming_damage
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.injury.harm import Guard
from featroll.systems.nth.injury.protection import PLAIN_HARM
from featroll.systems.nth.ranks import TYPICAL, USELESS, class_steps
from featroll.systems.nth.scene.afflicting import STATE_FOR, save_task
from featroll.systems.nth.scene.breaking import breaking
from featroll.systems.nth.scene.disarming import can_pick_up, held_weapons
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, ground_of, is_out
from featroll.systems.nth.scene.guarding import guard_of
from featroll.systems.nth.scene.kit import Attack, damage_rank, kit_of, points_left, rank_for
from featroll.systems.nth.scene.moving import range_of_weapon
from featroll.systems.nth.scene.options import (
    PICK_UP,
    STAND,
    attack_move,
    attack_plans,
    damage_of,
    escape_move,
    first_aid,
    maneuver_move,
    patients_of,
    ram_plan,
    throws_of,
)
from featroll.systems.nth.scene.plans import PASS, Plan, aimed, chance_of, plan_for, ramming_speed, zone_victims
from featroll.systems.nth.scene.rolling import odds_of, task_of
from featroll.systems.nth.scene.states import Held, Prone, Snared
from featroll.systems.nth.scene.things import gets_through
from featroll.systems.nth.scene.using import healing, phasing, restoring
from featroll.systems.nth.sheet import Track, size

# What an affliction that takes hold is worth, where 1 is the end of that foe's fight.
_WORTH = {
    Inflicted.CONTROLLED: 1.2,
    Inflicted.UNCONSCIOUS: 1.0,
    Inflicted.TRANSFORMED: 1.0,
    Inflicted.AFRAID: 0.45,
    Inflicted.POWERLESS: 0.7,
    Inflicted.BLIND: 0.55,
    Inflicted.CALMED: 0.3,
}
_SNARE_WORTH = 0.8
_WEARING_WORTH = 0.05  # wearing down cover or a force field is better than nothing
_RAM_RISK = 1.25  # a Ram may leave them prone, so it has to be that much better than a blow
_SPLIT_RISK = 1.3  # two wounded foes still hit back, and one who is Taken Out does not
_MOST_SPLIT = 4


def suggested(
    fight: NthFight, fighter: NthFighter, foes: list[NthFighter], weapons: list[Attack], hold: Hold
) -> Move[Any]:
    """Get free and armed, switch on a defense that is worth a Panel, attack, and failing all that help a friend."""
    if hold is Hold.FULL and (escape := phasing(fight, fighter) or escape_move(fight, fighter)) and escape.chance != 0:
        return escape
    if fighter.states and foes and hold is not Hold.FULL and _misses_a_weapon(fight, fighter, weapons):
        return PICK_UP
    plan = best_attack(fight, fighter, foes, weapons, hold)
    if fighter.sheet.powers and foes and (better := _better_than_attacking(fight, fighter, foes, plan)):
        return better
    if plan and plan.target:
        return attack_move(fight, fighter, plan) if plan.attack else maneuver_move(fight, fighter, plan, plan.target)
    if hold is not Hold.NONE:
        return escape if (escape := escape_move(fight, fighter)) and escape.chance else PASS
    if fighter.state(Prone) and (foes or fight.position.mapped):
        return STAND
    return _help(fight, fighter, weapons) or PASS


def best_attack(
    fight: NthFight, fighter: NthFighter, foes: list[NthFighter], weapons: list[Attack], hold: Hold
) -> Plan | None:
    """The attack that is worth most against the weakest foe whom any is worth making on."""
    throws = throws_of(fight, fighter, hold) if foes and (fight.position.things or len(foes) > 1) else []
    for foe in by_weakness(foes):
        best, most = None, 0.0
        for plan in attack_plans(fight, fighter, weapons, throws, foe):
            value = worth(fight, fighter, plan)
            # Damage past the last of their Health is Agony, which can kill.
            if value > most or (best and value == most and _is_lighter(fight, fighter, plan, best)):
                best, most = plan, value
        ram = ram_plan(fight, fighter, foe) if not best or best.to else None
        if ram and _ram_worth(fight, fighter, ram, foe) > most * _RAM_RISK:
            return ram
        if best and len(foes) > 1 and _overwhelms(fight, fighter, best):
            split = max(splits(fight, fighter, best, foes), key=lambda each: worth(fight, fighter, each), default=None)
            if split and worth(fight, fighter, split) > most * _SPLIT_RISK:
                return split
        if best:
            return best
    return None


def by_weakness(foes: list[NthFighter]) -> list[NthFighter]:
    return sorted(foes, key=lambda foe: points_left(foe, Track.HEALTH) or 0) if len(foes) > 1 else foes


def splits(
    fight: NthFight, fighter: NthFighter, plan: Plan, foes: list[NthFighter], most: int = _MOST_SPLIT
) -> list[Plan]:
    """An attack shared among two and up to `most`: its target, and the weakest others that it reaches from there."""
    attack = plan.attack
    if attack is None or attack.missile or attack.weapon.is_zone or not attack.weapon.hurts:
        return []
    if class_steps(damage_rank(fight, fighter, attack)) or any(
        class_steps(attribute(fighter, name) or USELESS) for name in (attack.rolls, "fighting", "shoot")
    ):
        return []
    others: list[NthFighter] = []
    for foe in by_weakness(foes):
        if (
            len(others) < most - 1
            and foe is not plan.target
            and plan_for(fight, fighter, attack, foe, plan.to or fighter.at)
        ):
            others.append(foe)
    return [plan._replace(others=tuple(others[: n + 1])) for n in range(len(others))]


def worth(fight: NthFight, fighter: NthFighter, plan: Plan) -> float:
    """The part of a foe's fight that an attack ends on average, summed over all whom it takes in."""
    attack, foe = plan.attack, plan.target
    if attack is None or foe is None:
        return 0.0
    if not (plan.others or (attack.weapon.is_zone and fight.position.mapped)):
        share = _share(fight, fighter, plan, attack, foe)
        return share and share * chance_of(fight, fighter, plan)
    victims = (foe, *plan.others) if plan.others else zone_victims(fight, fighter, attack, plan.to or fighter.at)
    total = 0.0
    for each in victims:
        if each.bystander:
            return 0.0
        on_them = aimed(fight, fighter, attack, each, plan.shot)._replace(to=plan.to, others=plan.others)
        value = _share(fight, fighter, on_them, attack, each) * chance_of(fight, fighter, on_them)
        if fight.side_of(each) == fight.side_of(fighter):
            total -= 2 * (value or is_out(each))  # a fallen friend could die of it
        elif not is_out(each):
            total += value
    return total


def _share(
    fight: NthFight, fighter: NthFighter, plan: Plan, attack: Attack, foe: NthFighter, guard: Guard | None = None
) -> float:
    """What a hit is worth. With `guard`, their cover and what already ails them do not count."""
    weapon, force = attack.weapon, damage_of(fight, fighter, plan, attack)
    if weapon.affliction:
        state, save = weapon.affliction
        is_wasted = state in STATE_FOR and guard is None and foe.has(STATE_FOR[state])
        if is_wasted or (state is Inflicted.POWERLESS and not kit_of(fight, foe).powers.known):
            return 0.0
        return _WORTH[state] * (1 - odds_of(fight, save_task(fight, foe, weapon, save, force)).success)
    if weapon.snares:
        struggle = task_of(fight, foe, rank_for(fight, foe, "might", "escape") or TYPICAL, force, Action.ESCAPE)
        return 0.0 if foe.has(Held, Snared) else _SNARE_WORTH * (1 - odds_of(fight, struggle).success)
    damage, left = force.number or 0, points_left(foe, weapon.track)
    if (
        guard is None
        and foe.cover is Cover.FULL
        and not weapon.is_close
        and (thing := cover_of(fight, foe))
        and cover_against(ground_of(fight), plan.to or fighter.at, foe) is Cover.FULL
    ):
        before, (damage, after) = gets_through(fight, thing, 0)[1], gets_through(fight, thing, damage)
        if not damage:
            return _WEARING_WORTH * (after != before)
    guard = guard or guard_of(fight, foe, weapon.harm)
    if taken := guard.lets_through(damage):
        return min(taken / left, 1) if left else 0.0
    return _WEARING_WORTH * (guard.field is not None and _could_breach(fight, fighter, guard, damage))


def _could_breach(fight: NthFight, fighter: NthFighter, guard: Guard, damage: int) -> bool:
    """Whether a force field would give way if everyone on their side hit it as hard in one Page."""
    side = fight.side_of(fighter)
    friends = sum(fight.side_of(each) == side and not is_out(each) for each in fight.contenders)
    return guard.against(damage)[2] * friends > (guard.field or 0)


def _overwhelms(fight: NthFight, fighter: NthFighter, plan: Plan) -> bool:
    return bool(plan.attack and plan.target and _share(fight, fighter, plan, plan.attack, plan.target) >= 1)


def _is_lighter(fight: NthFight, fighter: NthFighter, plan: Plan, other: Plan) -> bool:
    mine, theirs = (size(damage_of(fight, fighter, each, each.attack)) if each.attack else () for each in (plan, other))
    return mine < theirs


def _ram_worth(fight: NthFight, fighter: NthFighter, plan: Plan, foe: NthFighter) -> float:
    """The harm that it does, less that of its rebound."""
    might = rank_for(fight, fighter, "might") or USELESS
    damage = ramming_damage(fight.silent_judge, might, ramming_speed(fight, fighter, foe), "might")
    taken = guard_of(fight, foe).lets_through(damage)
    gain, left = taken - guard_of(fight, fighter).lets_through(damage - taken), points_left(foe, Track.HEALTH)
    return chance_of(fight, fighter, plan) * min(gain / left, 1) if left and gain > 0 else 0.0


def _misses_a_weapon(fight: NthFight, fighter: NthFighter, weapons: list[Attack]) -> bool:
    """Whether they could pick up a weapon that does more damage than any attack that they have left."""

    def most(among: list[Attack]) -> int:
        return max((damage_rank(fight, fighter, each).number or 0 for each in among), default=0)

    return can_pick_up(fight, fighter) and most(held_weapons(fight, fighter)) > most(weapons)


def _better_than_attacking(
    fight: NthFight, fighter: NthFighter, foes: list[NthFighter], plan: Plan | None
) -> Move[Plan] | None:
    """A field that no one hit breaches, phasing that need not stop them attacking, or healing a fallen friend."""
    field, phase = restoring(fight, fighter), phasing(fight, fighter)
    if field or phase:
        theirs = [(foe, each) for foe in foes for each in kit_of(fight, foe).attacks]
        hardest = max(
            (damage_rank(fight, foe, each).number or 0 for foe, each in theirs if each.weapon.hurts), default=0
        )
        if field and (plan is None or hardest <= (kit_of(fight, fighter).guard(PLAIN_HARM).field or 0)):
            return field
        stays_phased = plan and plan.attack and not plan.attack.weapon.harm.passes_through
        if phase and stays_phased and all(each.weapon.harm.passes_through for _, each in theirs):
            return phase
    fallen = (move for move in healing(fight, fighter) if move.target and not points_left(move.target, Track.HEALTH))
    return next(fallen, None)


def _help(fight: NthFight, fighter: NthFighter, weapons: list[Attack]) -> Move[Any] | None:
    freeing = (move for move in breaking(fight, fighter, weapons) if move.target and not fight.over)
    for moves in (first_aid(fight, fighter), freeing, () if fight.over else healing(fight, fighter)):
        if move := next((each for each in moves if each.chance), None):
            return move
    patient = next(patients_of(fight, fighter), None) if fight.over and fight.position.mapped else None
    return Moves(ground_of(fight), fighter).toward(patient) if patient else None


def threat_of(fight: NthFight, fighter: NthFighter, foe: NthFighter) -> Threat:
    """Only what can end a fight counts, since snaring someone who cannot be hurt gets nowhere."""
    best = Threat(0.0)
    if fight.over or is_out(foe):
        return best
    for attack in kit_of(fight, fighter).attacks:
        weapon = attack.weapon
        if weapon.snares or (
            weapon.affliction
            and (_WORTH[weapon.affliction.state] < 1 or not has_a_mind_for(foe.sheet, weapon.affliction.save))
        ):
            continue
        plan = aimed(fight, fighter, attack, foe)
        share = _share(fight, fighter, plan, attack, foe, kit_of(fight, foe).guard(weapon.harm))
        value = share and share * chance_of(fight, fighter, plan)
        best = best._replace(near=max(best.near, value))
        if not weapon.is_close and value > best.far:
            best = Threat(best.near, value, *range_of_weapon(fight, weapon, damage_rank(fight, fighter, attack)))
    return best
