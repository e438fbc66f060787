"""What a fighter means to do with their Panel, and the further input that each option takes."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.model import Count, Model, Name
from featroll.mechanics.quantities import WeightText
from featroll.scenes.prompts import Move
from featroll.systems.nth.combat.aiming import Ranging
from featroll.systems.nth.combat.blows import set_bonus
from featroll.systems.nth.combat.splitting import share_of
from featroll.systems.nth.feats.attempt import Tally
from featroll.systems.nth.feats.effort import Effort
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.feats.universal import Color
from featroll.systems.nth.figures import degree_of
from featroll.systems.nth.ranks import TYPICAL, USELESS, Rank, RankText
from featroll.systems.nth.scene.fighters import NthFight, NthFighter, attribute, can_move, defense, shifts_against
from featroll.systems.nth.scene.kit import Attack
from featroll.systems.nth.scene.rolling import Task, odds_of, task_of
from featroll.systems.nth.scene.states import Gripped, Set
from featroll.systems.nth.sheet import TalentUse
from featroll.systems.nth.world.movement import Speed, acceleration, top_speed


class Plan(NamedTuple):
    """`action` is the option's. `rolls` names the attribute of its FEAT, which is against `intensity`."""

    action: str
    target: NthFighter | None = None
    rolls: str | None = None
    intensity: Rank = USELESS
    attack: Attack | None = None
    others: tuple[NthFighter, ...] = ()  # who shares a split attack with the target


Others = Annotated[list[Name], Field(max_length=99)]


class CloseInput(Effort):
    """Further input for an attack."""

    also: Others = []
    """The ids of others to split the attack among. Both its aim and its damage are shared out."""
    pull: Tally = 0
    """Ranks by which to pull the punch."""
    cover_body: RankText | None = None
    """The Body or material strength of any cover that the target is behind."""
    cover_health: Count | None = None
    """The Health that the cover has left."""


class RangedInput(Ranging, CloseInput):
    """Further input for an attack that is aimed with Shoot."""


class ZoneInput(Model):
    """Further input for an attack over a Zone."""

    also: Annotated[list[Name], Field(max_length=100)] = []
    """The ids of any others who are in the Zone."""


class ChargeInput(Effort):
    """Further input for a Ram."""

    areas_per_page: Speed | None = None
    """The attacker's speed. Without it, what they can reach in one Page from a standing start."""


class ShovingInput(Effort):
    """Further input for a Shove. With neither field, the target is of Typical weight."""

    weight: WeightText | None = None
    """What the target weighs, with its unit."""
    weight_rank: RankText | None = None
    """The target's weight as a rank, in place of `weight`."""


_TALENT_USES = {use.lower(): use for use in TalentUse} | {"firstAid": TalentUse.FIRST_AID}

COLUMNS = {
    "attack": Action.ATTACK,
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


def task_for(fight: NthFight, fighter: NthFighter, plan: Plan) -> Task:
    """A plan's FEAT, before the target's own Dodge or blunder shifts it."""
    shifts = [(fighter.get(Gripped).shift, "Gripped")] if plan.action == "escape" else []
    if plan.attack and fighter.states and (panels := fighter.get(Set, plan.target).panels):
        shifts.append((set_bonus(fight.judge, panels), "Setting"))
    rank = attribute(fighter, plan.rolls or "") or USELESS
    weapon = plan.attack.weapon if plan.attack else None
    use, power = (weapon.use, weapon.power) if weapon else (_TALENT_USES.get(plan.action), None)
    return task_of(fight, fighter, rank, plan.intensity, COLUMNS.get(plan.action), shifts, use, power)


def attack_plan(attack: Attack, target: NthFighter) -> Plan:
    if attack.weapon.is_zone:
        return Plan("attack", target, attack=attack)
    return Plan("attack", target, attack.rolls, defense(target, attack.against), attack)


def zone_task(fight: NthFight, attacker: NthFighter, target: NthFighter, attack: Attack) -> Task | None:
    """The target's FEAT to get clear of a Zone, or None if they cannot move."""
    if not can_move(target):
        return None
    rank, intensity = attribute(target, attack.rolls) or TYPICAL, attribute(attacker, attack.against) or TYPICAL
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
    if plan.others:
        share = share_of(fight.silent_judge, task.actor.rank, len(plan.others) + 1)
        task = task._replace(actor=task.actor._replace(rank=share))
    if plan.target and plan.target.states and plan.action not in ("escape", "firstAid", "overcome"):
        task = task.shifted(*shifts_against(plan.target, fighter))
    return odds_of(fight, task).success


def rolled(
    fight: NthFight, fighter: NthFighter, plan: Plan, id: str, label: str, takes: type[Model] = Effort
) -> Move[Plan]:
    """The option to play a plan that has a FEAT."""
    power = plan.attack.weapon.power if plan.attack else None
    chance = chance_of(fight, fighter, plan)
    return Move(id, label, plan.action, plan, plan.target, chance, True, takes, power.name if power else None)


def ramming_speed(fight: NthFight, fighter: NthFighter, might: Rank) -> float:
    """Areas, from a standing start."""
    return float(min(top_speed(fight.silent_judge, might), acceleration(fighter.sheet.score("endurance"))))
