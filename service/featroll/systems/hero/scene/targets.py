"""Which attack to make, and on whom. `policy.py` decides whether to attack at all."""

from itertools import islice
from math import dist
from typing import NamedTuple

from featroll.systems.hero.combat.maneuvers import rebound
from featroll.systems.hero.scene.arsenal import attacks_within
from featroll.systems.hero.scene.attacks import AnyAttack
from featroll.systems.hero.scene.blows import BlowAttack, Charge
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.hindrances import DarknessAttack, FlashAttack
from featroll.systems.hero.scene.holds import Grab, Snare
from featroll.systems.hero.scene.minds import SERVE, MindAttack
from featroll.systems.hero.scene.obstacles import between
from featroll.systems.hero.scene.options import Options
from featroll.systems.hero.scene.shots import Shot
from featroll.systems.hero.scene.states import Controlled, Entangled, Flashed, Grabbed, InDarkness, Walled
from featroll.systems.hero.scene.worth import (
    phases_to_break,
    stun_a_phase,
    worth_of_hit,
)

_FOES_WEIGHED = 3  # the nearest, on a map
LONG_SHOT = 0.1  # a chance to hit below which they would sooner get closer
_WORTH_END = 0.25  # the same, for an attack that tires them
FAIR_CHANCE = 0.35
_OUT_OF_IT = (Controlled, Entangled, Walled)


class Choice(NamedTuple):
    worth: float
    shot: Shot


def best_attack(can: Options, most_end: int) -> Choice | None:
    """On the foe who is nearest to falling, among those whom they can hurt. One who is already out of it comes last."""
    foes = can.nearest_first() if can.mapped else can.foes
    if len(foes) > 1:
        foes = sorted(foes, key=lambda foe: (foe.fighter.has(*_OUT_OF_IT), 0 if can.mapped else foe.hero.stun_left))
    found = filter(None, (_best_on(can, foe, most_end) for foe in foes))
    if not can.mapped:
        return next(found, None)

    def share(choice: Choice) -> tuple[bool, float]:
        foe = choice.shot.foe
        return not foe.fighter.has(*_OUT_OF_IT), choice.worth / max(foe.hero.stun_left, 1)

    return max(islice(found, _FOES_WEIGHED), key=share, default=None)


def _best_on(can: Options, foe: Contender, most_end: int) -> Choice | None:
    kit = can.kit

    def weigh() -> dict[AnyAttack, float]:
        worths = {each: worth_of_hit(each, kit, foe.kit) for each in attacks_within(kit, most_end)}
        return {each: worth for each, worth in worths.items() if worth > 0}

    worths, best = kit.keep((foe.kit, most_end), weigh), None
    for shot in can.shots_at(foe, list(worths)):
        odds, known = shot.odds, worths.get(shot.attack)
        worth = _as_things_stand(shot, worth_of_hit(shot.attack, kit, foe.kit) if known is None else known) * odds
        if worth > (best.worth if best else 0) and (
            odds >= (_WORTH_END if shot.attack.plan.end else LONG_SHOT) or not _could_get_closer(shot)
        ):
            best = Choice(worth, shot)
    return best


def _could_get_closer(shot: Shot) -> bool:
    user = shot.user
    pace, here, there = user.ground.pace(user.fighter), user.fighter.at, shot.foe.fighter.at
    speed = max(pace.run, pace.fly)
    return (
        shot.inches > 0
        and not user.fighter.moved
        and 0 < speed < dist(here, there if pace.fly else there.at_height(here.z))
    )


def _as_things_stand(shot: Shot, worth: float) -> float:
    """A hit's worth, given the foe's states, whatever is in the way, and who else it would catch."""
    attack, user, foe = shot.attack, shot.user, shot.foe
    if isinstance(attack, BlowAttack):
        for obstacle in between(user, foe, attack.strike):
            screen = obstacle.screen
            if screen.body is None:
                worth /= 2 * phases_to_break(user.kit, attack, screen)
            else:  # a blow that cannot get through would only help them out
                worth = max(worth - screen.defense - screen.body, 0)
        if isinstance(attack, Charge):
            if attack.guard_of(foe.kit).body.lets_through(attack.plan.dice.whole) >= foe.hero.body_left:
                return 0  # a charge cannot be pulled
            own = rebound(user.kit.judge, int(attack.plan.dice.mean))
            worth -= attack.guard_of(user.kit).stun.lets_through(own) + stun_a_phase(foe.kit, user.kit) * FAIR_CHANCE
    elif not attack.mean_stun(foe.kit) and _is_wasted(shot):
        return 0
    return worth * _net_catch(shot) if attack.plan.area and user.fight.position.mapped else worth


def _is_wasted(shot: Shot) -> bool:
    """Hindering a foe who is hindered already, or whom one blow would finish."""
    attack, foe = shot.attack, shot.foe
    if isinstance(attack, MindAttack) and attack.order is SERVE:
        return foe.fighter.has(Controlled)
    if isinstance(attack, FlashAttack | DarknessAttack) and foe.fighter.has(Flashed, InDarkness):
        return True
    is_held = isinstance(attack, Snare | Grab | MindAttack | FlashAttack) and foe.fighter.has(*_OUT_OF_IT, Grabbed)
    return is_held or stun_a_phase(shot.user.kit, foe.kit) >= foe.hero.stun_left


def _net_catch(shot: Shot) -> float:
    """The foes whom an area catches, less twice the friends. It is 0 with a bystander in it."""
    fight, area, total = shot.user.fight, shot.attack.plan.area, 0.0
    assert area
    for victim, inches in shot.caught(shot.foe.fighter.at):
        share = 1 - inches / area.inches if area.fades else 1
        if victim.fighter.bystander:
            return 0
        if fight.side_of(victim.fighter) != fight.side_of(shot.user.fighter):
            total += share * victim.standing
        elif victim.kit.needs_sight or not isinstance(shot.attack, FlashAttack | DarknessAttack):
            total -= 2 * share
    return total
