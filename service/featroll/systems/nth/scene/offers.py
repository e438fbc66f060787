"""The options on a fighter's Panel, with the suggested one first."""

from collections.abc import Iterator

from featroll.scenes.prompts import Move
from featroll.systems.nth.combat.holds import Hold
from featroll.systems.nth.drama.points import point_cost
from featroll.systems.nth.ranks import class_steps
from featroll.systems.nth.scene.breaking import breaking
from featroll.systems.nth.scene.challenges import challenges, feat_move, obstacles
from featroll.systems.nth.scene.disarming import can_pick_up, unready
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, can_act, hold_of
from featroll.systems.nth.scene.kit import Attack, damage_rank
from featroll.systems.nth.scene.options import (
    PICK_UP,
    STAND,
    attack_move,
    attack_plans,
    defenses,
    escape_move,
    first_aid,
    maneuvers,
    throws_of,
    weapons_of,
)
from featroll.systems.nth.scene.plans import COLUMNS, PASS, Plan, plan_for
from featroll.systems.nth.scene.states import PUSHED, Prone
from featroll.systems.nth.scene.tactics import by_weakness, splits, suggested, worth
from featroll.systems.nth.scene.using import healing, phasing, restoring, shielding, stunting
from featroll.systems.nth.sheet import Aiming

_READY: Move[Plan] = Move("ready", "Ready what they have Grabbed", "ready", Plan("ready"))


def offers(fight: NthFight, fighter: NthFighter) -> Iterator[Move[Plan]]:
    foes, hold = fight.foes(fighter), hold_of(fight, fighter)[0]
    weapons = weapons_of(fight, fighter, hold)
    yield suggested(fight, fighter, foes, weapons, hold)
    moves = []
    for move in _actions(fight, fighter, foes, weapons, hold):  # one by one, since a replay stops at its answer
        moves.append(move)
        yield move
    yield from _pushes(fight, fighter, moves)
    if moves or not fight.over:
        yield feat_move()
    yield PASS


def _actions(
    fight: NthFight, fighter: NthFighter, foes: list[NthFighter], weapons: list[Attack], hold: Hold
) -> Iterator[Move[Plan]]:
    yield from _attacks(fight, fighter, foes, weapons, hold)
    yield from filter(None, [escape_move(fight, fighter)])
    if hold is not Hold.FULL:
        for foe in foes:
            yield from maneuvers(fight, fighter, foe)
        yield from defenses(fight, fighter, foes)
        yield from first_aid(fight, fighter)
        yield from [STAND] if fighter.state(Prone) and (foes or fight.position.mapped) else []
    if hold is not Hold.FULL and not fight.over:
        yield from (*challenges(fight, fighter, foes), *obstacles(fight, fighter), *breaking(fight, fighter, weapons))
        yield from [_READY] * bool(unready(fight, fighter)) + [PICK_UP] * can_pick_up(fight, fighter)
        yield from healing(fight, fighter)
    if fighter.sheet.powers and not fight.over:
        yield from filter(None, (restoring(fight, fighter), phasing(fight, fighter), stunting(fight, fighter)))
        yield from shielding(fight, fighter)


def _attacks(
    fight: NthFight, fighter: NthFighter, foes: list[NthFighter], weapons: list[Attack], hold: Hold
) -> Iterator[Move[Plan]]:
    throws, plans = throws_of(fight, fighter, hold) if foes else [], []
    for foe in foes:
        for plan in attack_plans(fight, fighter, weapons, throws, foe):
            if plan.attack and plan.attack.weapon.is_zone and fight.position.mapped:  # one option takes in everyone
                weapons = [each for each in weapons if each is not plan.attack]
            if (move := attack_move(fight, fighter, plan)).chance != 0 or not plan.shot.shift:  # or it is out of range
                plans.append(plan)
                yield move
    yield from _split(fight, fighter, plans, foes)


def _split(fight: NthFight, fighter: NthFighter, attacks: list[Plan], foes: list[NthFighter]) -> list[Move[Plan]]:
    """One split is ready made: of their hardest attack, between the two weakest. `also` makes any other."""
    weakest = by_weakness(foes)[0] if len(foes) > 1 else None
    plans = [plan for plan in attacks if plan.target is weakest]
    by_damage = sorted(plans, key=lambda plan: -(damage_rank(fight, fighter, plan.attack).index if plan.attack else 0))
    shared = next((split for plan in by_damage for split in splits(fight, fighter, plan, foes, 2)), None)
    return [attack_move(fight, fighter, shared)] if shared else []


def further_attacks(fight: NthFight, fighter: NthFighter, only: NthFighter | None = None) -> Iterator[Move[Plan]]:
    """Attacks from where they stand, the best first. After a Red Grapple, they are close ones on `only` that foe."""
    weapons = weapons_of(fight, fighter, hold_of(fight, fighter)[0]) if can_act(fighter) else []
    able = [each for each in weapons if not only or each.weapon.aimed_with is Aiming.FIGHTING]
    plans = (
        plan_for(fight, fighter, each, foe, fighter.at)
        for foe in ([only] if only else fight.foes(fighter))
        for each in able
    )
    valued = sorted(((worth(fight, fighter, plan), plan) for plan in plans if plan), key=lambda each: -each[0])
    if not (valued and valued[0][0] > 0):
        yield PASS
    yield from (attack_move(fight, fighter, plan) for _, plan in valued)
    if valued and not only:
        yield feat_move()
    yield PASS


def _uses(plan: Plan, name: str) -> bool:
    """Whether a plan rolls an attribute, or does that attribute's damage."""
    return plan.action in COLUMNS and (
        name in (plan.rolls, plan.attack and plan.attack.force) or (name == "might" and plan.action in ("ram", "shove"))
    )


def _can_push(fight: NthFight, fighter: NthFighter, name: str) -> bool:
    rank, points = attribute(fighter, name), fighter.sheet.drama_points
    rested = rank and not class_steps(rank) and not fighter.state(PUSHED[name])
    return bool(rested) and points is not None and points >= point_cost(fight.judge)


def pushed_actions(fight: NthFight, fighter: NthFighter, name: str) -> Iterator[Move[Plan]]:
    """What an attribute may be Pushed for. PASS stands for nothing, if the Judge's edit has left nothing."""
    moves = [
        move
        for move in offers(fight, fighter)
        if isinstance(move.value, Plan) and move.id != "feat" and _uses(move.value, name)
    ]
    yield from [*moves, feat_move(name)] if moves and _can_push(fight, fighter, name) else [PASS]


def _pushes(fight: NthFight, fighter: NthFighter, moves: list[Move[Plan]]) -> Iterator[Move[Plan]]:
    for name in PUSHED:
        if _can_push(fight, fighter, name) and any(_uses(move.value, name) for move in moves):
            label = f"Spend a Drama Point to Push {name.title()}, and then act"
            yield Move(f"push:{name}", label, "push", Plan("push", rolls=name), spends=True)
