"""Throwing things and people, and breaking things and snares."""

from collections.abc import Iterator
from itertools import chain, islice

from featroll.mechanics.powers.model import PowerKind
from featroll.scenes.ground.impacts import a_few, things_at_hand
from featroll.scenes.ground.moving import spot_for
from featroll.scenes.points import Point
from featroll.scenes.prompts import Decision, Move
from featroll.scenes.scenery import Thing
from featroll.systems.nth.combat.weapons import Weapon
from featroll.systems.nth.feats.attempt import name_of, told
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.injury.harm import stopped_by
from featroll.systems.nth.powers.known import Known
from featroll.systems.nth.ranks import TYPICAL, Rank, rank_of
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, ground_of
from featroll.systems.nth.scene.kit import Attack, attack_with, damage_rank, kit_of, lacking, rank_for
from featroll.systems.nth.scene.moving import arms_reach, meters_of
from featroll.systems.nth.scene.plans import Plan, reach_of, task_for
from featroll.systems.nth.scene.rolling import make_feat, odds_of, tell_feat, with_decision
from featroll.systems.nth.scene.states import Held, Snared
from featroll.systems.nth.scene.things import areas_thrown, strength_of, strike_thing, weight_of
from featroll.systems.nth.sheet import Aiming, Power, Track, size


def _lifter(fight: NthFight, fighter: NthFighter) -> tuple[Rank | None, Known | None]:
    """The rank that they lift with, and the power behind it, if Telekinesis is better than their Might."""
    might, powers = rank_for(fight, fighter, "might"), kit_of(fight, fighter).powers.of_kind(PowerKind.TELEKINESIS)
    power = max(powers, key=lambda each: size(each.rank), default=None)
    return (power.rank, power) if power and not (might and size(might) >= size(power.rank)) else (might, None)


def hurling(fight: NthFight, fighter: NthFighter, missile: Thing | NthFighter) -> Attack | None:
    """A throw, if they can make it. A thing does its Body in damage, and a person the thrower's Might."""
    might, power = _lifter(fight, fighter)
    weight = weight_of(fight, missile) if isinstance(missile, Thing) else TYPICAL
    damage = strength_of(fight, missile) or weight if isinstance(missile, Thing) else might
    if not (damage and (areas := areas_thrown(fight, might, weight))):
        return None
    weapon = Weapon(Aiming.SHOOT, power=Power(name=missile.name, rank=damage), held=not power, areas=areas)
    attack = attack_with(fight.judge, missile.id, weapon)._replace(missile=missile, by=power)
    return None if lacking(fighter.sheet, attack) else attack


def missiles(fight: NthFight, fighter: NthFighter) -> list[tuple[Attack, Point]]:
    """The first two people or things that they could throw, and from where."""
    held = [each for each in fight.fighters if each.states and _is_held_by(each, fighter)]
    if not (held or fight.position.things):
        return []
    power = _lifter(fight, fighter)[1]
    reach = meters_of(fight, power.rank) if power else arms_reach(fight, fighter)
    people: list[tuple[Thing | NthFighter, Point]] = [(each, fighter.at) for each in held]
    at_hand = chain(people, things_at_hand(ground_of(fight), fighter, reach))
    return list(islice(((attack, spot) for each, spot in at_hand if (attack := hurling(fight, fighter, each))), 2))


def _is_held_by(victim: NthFighter, holder: NthFighter) -> bool:
    return bool(victim.state(Held, holder) or victim.state(Snared, holder))


def breaking(fight: NthFight, fighter: NthFighter, weapons: list[Attack]) -> Iterator[Move[Plan]]:
    """Their hardest attack is used on a friend's snare, and on the nearest things that it could damage."""
    snared = [each for each in fight.fighters if each.states and each.state(Snared) and each is not fighter]
    if not (snared or fight.position.things):
        return
    able = [
        each for each in weapons if each.weapon.hurts and each.weapon.track is Track.HEALTH and not each.weapon.is_zone
    ]
    if (attack := max(able, key=lambda each: size(damage_rank(fight, fighter, each)), default=None)) is None:
        return
    ground, damage, reach = ground_of(fight), damage_rank(fight, fighter, attack), reach_of(fight, fighter, attack)
    for friend in (each for each in snared if each.bystander or fight.side_of(each) == fight.side_of(fighter)):
        if spot := spot_for(ground, fighter, friend, reach):
            plan = Plan(
                "break",
                friend,
                None,
                rank_of(friend.get(Snared).strength),
                attack,
                None if spot == fighter.at else spot,
            )
            chance = odds_of(fight, task_for(fight, fighter, plan._replace(attack=None), damage)).success
            label = f"Break {friend} out of the snare"
            yield Move(
                f"break:{friend.id}", label, "break", plan, friend, chance, True, Effort, attack.power, to=plan.to
            )
    points = damage.number or 0
    near = things_at_hand(ground, fighter, reach)
    for thing, spot in a_few(
        each for each in near if (body := strength_of(fight, each[0])) and stopped_by(body, points) < points
    ):
        label = f"Smash {thing}" + (f" with {attack.weapon.name}" if attack.power else "")
        plan = Plan("break", attack=attack, thing=thing.id)
        yield Move(f"break:{thing.id}", label, "break", plan, power=attack.power, to=spot, thing=thing.id)


def play_break(fight: NthFight, fighter: NthFighter, decision: Decision[Plan], attack: Attack) -> None:
    plan, damage = decision.move.value, damage_rank(fight, fighter, attack)
    if friend := plan.target:
        task = with_decision(
            fight, fighter, task_for(fight, fighter, plan._replace(attack=None, to=None), damage), decision
        )
        feat = make_feat(fight, fighter, task, "FEAT to break a snare", None, decision.given(Effort))
        if feat.success:
            friend.lose(Snared)
        line = told(
            name_of(fighter.sheet), f"tears at {friend}'s snare", feat, "It breaks" if feat.success else "It holds"
        )
        tell_feat(fight, "break", fighter, feat, line, friend, power=attack.power)
        return
    thing = next(each for each in fight.position.things if each.id == plan.thing)
    _, broke = strike_thing(fight, thing, damage.number or 0)
    what = "{} smashes {}." if broke else "{} damages {}, but does not break it."
    fight.tell("break", fighter, what, fighter, thing, success=broke, power=attack.power)
