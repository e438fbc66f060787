"""What a fighter means to do with their Panel: from where, with what FEAT, and at what odds."""

from math import dist
from typing import NamedTuple

from featroll.core.model import Model
from featroll.scenes.fighters import Cover
from featroll.scenes.ground.impacts import caught_in
from featroll.scenes.ground.moving import cover_against, spot_for
from featroll.scenes.points import SLACK, Point
from featroll.scenes.prompts import Move
from featroll.systems.nth.combat.afflictions import has_a_mind_for
from featroll.systems.nth.combat.aiming import Shot
from featroll.systems.nth.combat.blows import set_bonus
from featroll.systems.nth.combat.edges import edges
from featroll.systems.nth.combat.splitting import share_of
from featroll.systems.nth.feats.attempt import Shifts
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.universal import Color
from featroll.systems.nth.figures import degree_of, figure_of
from featroll.systems.nth.ranks import TYPICAL, USELESS, Rank
from featroll.systems.nth.scene.fighters import (
    NthFight,
    NthFighter,
    attribute,
    can_move,
    defense,
    ground_of,
    shifts_against,
)
from featroll.systems.nth.scene.kit import Attack, attack_with, damage_rank, kit_of, points_left, rank_for
from featroll.systems.nth.scene.moving import AREA, arms_reach, field_figure, free_pace, range_of_weapon, shot_from
from featroll.systems.nth.scene.rolling import Task, odds_of, task_of
from featroll.systems.nth.scene.states import Dazzled, Gripped, Phased, Set
from featroll.systems.nth.sheet import TalentUse


class Plan(NamedTuple):
    """`action` is the option's. `rolls` names the attribute of its FEAT, which is against `intensity`."""

    action: str
    target: NthFighter | None = None
    rolls: str | None = None
    intensity: Rank = USELESS
    attack: Attack | None = None
    to: Point | None = None  # where it is made from, if they must move first
    shot: Shot = Shot()
    others: tuple[NthFighter, ...] = ()  # who shares a split attack with the target
    thing: str | None = None


PASS: Move[Plan] = Move("pass", "Do nothing", "pass", Plan("pass"))

_TALENT_USES = {use.lower(): use for use in TalentUse} | {"firstAid": TalentUse.FIRST_AID}
CONTESTS = frozenset({"attack", "throw", "grapple", "trip", "ram", "grab", "shove"})
COLUMNS = {
    "attack": Action.ATTACK,
    "throw": Action.ATTACK,
    "grapple": Action.GRAPPLE,
    "escape": Action.ESCAPE,
    "trip": Action.TRIP,
    "ram": Action.RAM,
    "grab": Action.GRAB,
    "shove": None,
    "dodge": Action.DODGE,
    "feat": None,
    "advantage": Action.GENERAL,
    "overcome": Action.GENERAL,
}


def task_for(fight: NthFight, fighter: NthFighter, plan: Plan, rank: Rank | None = None) -> Task:
    """A plan's FEAT, before the range and the target's own Dodge or blunder shift it. `rank` is a power's own."""
    shifts = [(fighter.get(Gripped).shift, "Gripped")] if plan.action == "escape" else []
    if (fighter.moved or plan.to) and plan.action != "ram":
        shifts.append((-figure_of(fight.judge, "free-action"), "Moving as a Free Action"))
    if plan.target and plan.action in CONTESTS:
        shifts += _contest_shifts(fight, fighter, plan, plan.target)
    rank = rank or rank_for(fight, fighter, plan.rolls or "", plan.action) or USELESS
    weapon = plan.attack.weapon if plan.attack else None
    use, power = (weapon.use, weapon.power) if weapon else (_TALENT_USES.get(plan.action), None)
    return task_of(fight, fighter, rank, plan.intensity, COLUMNS.get(plan.action), shifts, use, power)


def _contest_shifts(fight: NthFight, fighter: NthFighter, plan: Plan, target: NthFighter) -> Shifts:
    attack, shifts = plan.attack, []
    close, dazzled = attack is None or attack.weapon.is_close, bool(fighter.states) and fighter.has(Dazzled)
    if attack and fighter.states and not plan.to and (steady := fighter.state(Set, target)):
        shifts.append((set_bonus(fight.judge, steady.panels), "Setting"))
    if attack and attack.missile:
        shifts.append((-figure_of(fight.judge, "improvised-throw"), "A weapon not made for throwing"))
    if (
        not close
        and target.cover is not Cover.NONE
        and cover_against(ground_of(fight), plan.to or fighter.at, target) is Cover.PARTIAL
    ):
        shifts.append((-field_figure(fight, "partial-cover"), "Cover"))
    unwary = bool(target.states) and target.has(Dazzled)
    if dazzled or unwary or fighter.sheet.powers or target.sheet.powers:
        mine, theirs = kit_of(fight, fighter).powers, kit_of(fight, target).powers
        shifts += edges(fight.silent_judge, mine, theirs, close=close, dazzled=dazzled, unwary=unwary)
    return shifts


def can_affect(attack: Attack, target: NthFighter) -> bool:
    """Whether they have what it works on, and it would not pass through them."""
    weapon = attack.weapon
    if target.states and weapon.harm.passes_through and target.state(Phased):
        return False
    if weapon.affliction:
        return has_a_mind_for(target.sheet, weapon.affliction.save)
    return points_left(target, weapon.track) is not None


def reach_of(fight: NthFight, fighter: NthFighter, attack: Attack) -> float | None:
    """The farthest that it goes. None for an ordinary blow."""
    if attack.weapon.is_close:
        return arms_reach(fight, fighter)
    return range_of_weapon(fight, attack.weapon, damage_rank(fight, fighter, attack))[1]


def plan_for(
    fight: NthFight, fighter: NthFighter, attack: Attack, target: NthFighter, start: Point | None = None
) -> Plan | None:
    """An attack, after any move that it needs. None if it cannot be made. One from `start` allows no other move."""
    if not can_affect(attack, target):
        return None
    spot, ground = start or fighter.at, ground_of(fight)
    if fight.position.mapped or spot.z != target.at.z:
        reach = reach_of(fight, fighter, attack)
        if start and start != fighter.at:
            found = (
                start
                if dist(start, target.at) <= (reach or ground.reach) + SLACK or not fight.position.mapped
                else None
            )
        else:
            found = spot_for(ground, fighter, target, reach)
        if found is None or (start and found != start):
            return None
        spot = found
    is_walled_off = target.cover is Cover.FULL and not (target.behind and attack.weapon.hurts)
    if is_walled_off and not attack.weapon.is_close and cover_against(ground, spot, target) is Cover.FULL:
        return None
    plan = aimed(
        fight,
        fighter,
        attack,
        target,
        shot_from(fight, spot, target, attack.weapon, damage_rank(fight, fighter, attack)),
    )
    return plan if spot == fighter.at else plan._replace(to=spot)


def aimed(fight: NthFight, fighter: NthFighter, attack: Attack, target: NthFighter, shot: Shot = Shot()) -> Plan:  # noqa: B008
    """An attack with no thought for whether it reaches. Someone with no Fighting shoots as usual at point-blank."""
    action = "throw" if attack.missile else "attack"
    if attack.weapon.is_zone:
        return Plan(action, target, attack=attack)
    if shot.point_blank:
        close = attack_with(fight.judge, attack.id, attack.weapon._replace(point_blank=True))
        if attribute(fighter, close.rolls):
            attack = attack._replace(weapon=close.weapon, rolls=close.rolls, against=close.against)
        else:
            shot = Shot()
    intensity = USELESS if attack.weapon.is_unopposed else defense(target, attack.against)
    return Plan(action, target, attack.rolls, intensity, attack, None, shot)


def zone_victims(fight: NthFight, fighter: NthFighter, attack: Attack, center: Point) -> list[NthFighter]:
    """On a map, everyone about the attacker: friends and bystanders too."""
    inside = caught_in(fight, center, reach_of(fight, fighter, attack) or 0.0)
    exposed = (each for each in inside if each is not fighter and each.cover is not Cover.FULL)
    return [each for each in exposed if can_affect(attack, each) and not fight.is_dead(each)]


def zone_task(fight: NthFight, attacker: NthFighter, target: NthFighter, attack: Attack) -> Task | None:
    """The target's FEAT to get clear of a Zone, or None if they cannot move."""
    if not can_move(target):
        return None
    rank, intensity = (
        rank_for(fight, target, attack.rolls, "zone") or TYPICAL,
        attribute(attacker, attack.against) or TYPICAL,
    )
    return task_of(fight, target, rank, intensity, Action.GENERAL)._replace(green_hurts=True, track=attack.weapon.track)


def chance_of(fight: NthFight, fighter: NthFighter, plan: Plan) -> float:
    """The chance that a plan's FEAT succeeds, or that a Zone catches its target."""
    if plan.attack and plan.attack.weapon.is_zone and plan.target:
        if (task := zone_task(fight, fighter, plan.target, plan.attack)) is None:
            return 1.0
        odds = odds_of(fight, task)
        caught = (getattr(odds, color.lower()) for color in Color if degree_of(fight.judge, "zone-hit", color))
        return round(float(sum(caught)), 2)
    task = task_for(fight, fighter, plan)
    if plan.shot.shift:
        task = task.shifted((plan.shot.shift, "Range"))
    if plan.others:
        share = share_of(fight.silent_judge, task.actor.rank, len(plan.others) + 1)
        task = task._replace(actor=task.actor._replace(rank=share))
    if plan.target and plan.target.states and plan.action in CONTESTS:
        task = task.shifted(*shifts_against(plan.target, fighter))
    return odds_of(fight, task).success


def rolled(
    fight: NthFight, fighter: NthFighter, plan: Plan, id: str, label: str, takes: type[Model] = Effort
) -> Move[Plan]:
    """The option to play a plan that has a FEAT."""
    power, chance = plan.attack.power if plan.attack else None, chance_of(fight, fighter, plan)
    return Move(id, label, plan.action, plan, plan.target, chance, True, takes, power, to=plan.to, thing=plan.thing)


def ramming_speed(fight: NthFight, fighter: NthFighter, target: NthFighter) -> float:
    """Areas: on a map, those from where their Panel began to the target. Otherwise from a standing start."""
    if fight.position.mapped:
        return round((fighter.moved + dist(fighter.at, target.at)) / AREA, 2)
    pace = free_pace(fight, fighter)
    return round(max(pace.run, pace.fly) / AREA, 2)
