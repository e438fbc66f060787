"""How far an attack reaches, and what the distance costs."""

import math

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.mechanics.powers.model import Aim, Reach, WeaponKind
from featroll.mechanics.quantities import Length
from featroll.systems.faserip.combat.blows import THROWN
from featroll.systems.faserip.combat.means import Means
from featroll.systems.faserip.feats.results import Action
from featroll.systems.faserip.feats.talents import Knack, has_knack
from featroll.systems.faserip.ranks import Rank
from featroll.systems.faserip.sheet import Sheet
from featroll.systems.faserip.world.movement import areas_in
from featroll.systems.faserip.world.ranges import (
    POWER_RANGE,
    THROWING,
    farthest_aim,
    past_the_first,
    power_shift,
    throwing_shift,
)

_NEARBY = {Reach.SAME_AREA: 0.5, Reach.ONE_AREA: 1.0}


def is_thrown(means: Means | None, action: Action) -> bool:
    """Whether Strength sets its range."""
    return means.effect.reach is Reach.THROWN if means else action in THROWN


def areas_reached(judge: Judge, means: Means, aim: Rank | None, strength: Rank | None) -> float:
    """The farthest that it can be tried. 0 is by touch. Call `cite_range` once a result rests on it."""
    reach = means.effect.reach
    if reach is Reach.TOUCH:
        return 0
    if means.gear and means.gear.range is not None:
        return means.gear.range
    if reach in _NEARBY:
        return _NEARBY[reach]
    if reach is Reach.THROWN:
        areas = judge.read(THROWING, strength.name).areas if strength else 0
        return math.inf if areas is None else areas
    areas = judge.rows(POWER_RANGE)[means.rank.name].areas
    if areas is None:
        return math.inf
    if not areas or means.effect.aim is Aim.SIGHT:
        return areas
    return areas + farthest_aim(means.rank if means.effect.aim is Aim.POWER else aim)


def areas_unhindered(judge: Judge, means: Means, reached: float) -> float:
    """How much of the way that it has `reached` it takes no penalty for."""
    if means.gear or means.effect.reach is Reach.THROWN:
        return min(reached, 1)
    areas = judge.rows(POWER_RANGE)[means.rank.name].areas if means.effect.reach is Reach.RANGE else None
    return reached if areas is None else areas


def ignores_range(judge: Judge, sheet: Sheet, means: Means) -> bool:
    """A Marksman does, with a gun or a bow."""
    return means.effect.weapon in (WeaponKind.GUN, WeaponKind.BOW) and has_knack(judge, sheet, Knack.ANY_RANGE)


def cite_range(judge: Judge, means: Means) -> None:
    if means.gear is None and means.effect.reach is Reach.RANGE:
        judge.read(POWER_RANGE, means.rank.name)


def range_shift(
    judge: Judge, means: Means | None, action: Action, distance: Length, aim: Rank, strength: Rank | None
) -> int:
    shift: int | None
    if strength and is_thrown(means, action):
        shift = throwing_shift(judge, strength, distance)
    elif means is None or means.effect.reach is Reach.TOUCH:
        detail = "Distance counts only for a throw, or a `power` or `weapon` used at range. Give any other as a shift."
        raise InvalidInput(detail, "distance")
    elif means.gear or means.effect.reach in _NEARBY or means.effect.aim is Aim.SIGHT:
        cite_range(judge, means)
        within = areas_in(distance) <= math.ceil(min(areas_reached(judge, means, aim, strength), 10**12))
        shift = (past_the_first(judge, distance) if means.gear else 0) if within else None
    else:
        shift = power_shift(judge, means.rank, distance, aim)
    if shift is None:
        raise RuleViolation(f"{distance} is out of range.", "distance")
    return shift
