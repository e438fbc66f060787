"""Where someone can get to, and taking them there.

Without a map everyone is within reach, and only height counts.
"""

from math import dist, hypot
from typing import Any, NamedTuple

from featroll.core.characters import S
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Cover, Fighter, Footing
from featroll.scenes.ground.rules import Ground, Pace
from featroll.scenes.points import SLACK, Point
from featroll.scenes.scenery import Thing

A_STEP = 0.9  # meters. A shorter move is not worth a line
_BESIDE = 6.0
_STAIRS = 3.0  # what someone on foot pays for each meter up to a roof, or down from it


class Way(NamedTuple):
    """A move. `cost` is the meters of their pace that it takes, out of `speed`."""

    to: Point
    cost: float = 0.0
    speed: float = 0.0
    flies: bool = False


def distance(fight: Fight[Any], start: Point, end: Point) -> float:
    """The distance that a range is measured by. Without a map it is 0."""
    return dist(start, end) if fight.position.mapped else 0.0


def cover_against(ground: Ground[S], spot: Point, target: Fighter[S]) -> Cover:
    """A target's cover against a ranged attack from `spot`. On a map, someone who is beside them is past it."""
    is_beside = target.cover is not Cover.NONE and ground.fight.position.mapped
    return Cover.NONE if is_beside and dist(spot, target.at) <= ground.reach + SLACK else target.cover


def way_toward(fighter: Fighter[Any], pace: Pace, goal: Point, *, short: float = 0.0, share: float = 1.0) -> Way:
    """As far as `share` of their move takes them toward `goal`, stopping `short` of it.

    A walker takes the stairs to a goal at another height, so give them one that has a floor.
    """
    start = fighter.at
    rise, gap = goal.z - start.z, dist(start, goal)
    flies = pace.fly > 0 and (fighter.flying or rise != 0 or pace.fly > pace.run)
    speed = pace.fly if flies else 0.0 if fighter.footing is not Footing.FIRM else pace.run
    if gap <= short:
        return Way(start, 0.0, speed, flies)
    whole = gap + max(rise, 0) * (pace.climb - 1) if flies else hypot(goal.x - start.x, goal.y - start.y)
    whole += 0 if flies else abs(rise) * _STAIRS
    meters = min(gap - short, max(speed * share - fighter.moved, 0.0) * gap / whole)
    return Way(start.toward(goal, meters), meters * whole / gap, speed, flies)


def way_to_meet(fighter: Fighter[Any], pace: Pace, other: Fighter[Any], *, short: float, share: float = 1.0) -> Way:
    """Toward another combatant, until they are `short` apart. A walker can only get beneath a flier."""
    if fighter.flying and other.footing is Footing.FIRM and 0 < short <= _BESIDE:  # they land beside them
        level = fighter.at.at_height(other.at.z)
        return way_toward(fighter, pace, other.at.toward(level, min(short, dist(level, other.at))), share=share)
    if other.footing is Footing.FIRM or pace.fly:
        return way_toward(fighter, pace, other.at, short=short, share=share)
    above = abs(other.at.z - fighter.at.z)
    aside = max(short**2 - max(above - pace.leap, 0.0) ** 2, 0.0) ** 0.5
    return way_toward(fighter, pace, other.at.at_height(fighter.at.z), short=aside, share=share)


def spot_for(
    ground: Ground[S], fighter: Fighter[S], target: Fighter[S], reach: float | None = None, *, share: float = 0.0
) -> Point | None:
    """Where they would attack from, after a part move if it needs one. None if the target is out of reach.

    `reach` is the attack's furthest, and that of a blow unless it is given. Put the answer in the move's `to`.
    A charge, which may take more of their move, gives its `share`.
    """
    mapped, start = ground.fight.position.mapped, fighter.at
    if not mapped and start.z == target.at.z:
        return start
    reach = ground.reach if reach is None else reach
    if (dist(start, target.at) if mapped else abs(start.z - target.at.z)) <= reach + SLACK:
        return start
    if fighter.stands_fast:
        return None
    pace = ground.pace(fighter)
    if mapped:
        spot = way_to_meet(fighter, pace, target, short=reach, share=share or pace.part).to
    else:
        spot = start.at_height(target.at.z) if pace.fly else start
    above = target.at.z - spot.z
    top = spot.at_height(spot.z + min(pace.leap, above)) if above > 0 and target.footing is not Footing.FIRM else spot
    return spot if (dist(top, target.at) if mapped else abs(top.z - target.at.z)) <= reach + SLACK else None


def spot_by(ground: Ground[S], fighter: Fighter[S], thing: Thing, reach: float | None = None) -> Point | None:
    """The same for a thing that they would lift or strike."""
    reach = ground.reach if reach is None else reach
    if fighter.stands_fast and fighter.at.z > reach:
        return None
    if thing.at is None or not ground.fight.position.mapped:
        return fighter.at if not fighter.flying or fighter.at.z <= reach else fighter.at.at_height(0)
    pace = ground.pace(fighter)
    spot = way_toward(fighter, pace, thing.at.point, short=reach, share=pace.part).to
    return spot if dist(spot, thing.at.point) <= reach + SLACK else None


def go(ground: Ground[S], fighter: Fighter[S], to: Point, *, why: str = "", cost: float | None = None) -> None:
    """Make a move of their own, and tell of it. `why` follows the distance: `toward Gaunt`."""
    start, fight = fighter.at, ground.fight
    if to == start:
        return
    pace, meters = ground.pace(fighter), dist(start, to)
    flies = pace.fly > 0 and (fighter.flying or to.z != start.z or pace.fly > pace.run)
    put(fighter, to, Footing.FLYING if flies and (fighter.flying or to.z != start.z) else Footing.FIRM)
    fighter.moved += meters if cost is None else cost
    if fight.narrated and meters >= A_STEP:
        power = pace.fly_power if flies else pace.run_power
        if fight.position.mapped:
            how = f"{'flies' if flies else pace.verb} {ground.unit.words(meters)} {why}".strip()
        else:
            how = "takes to the air" if to.z > start.z else "lands" if to.z < start.z else f"gets {why}"
        fight.tell("move", fighter, "{} {}.", fighter, how, power=power, distance=distance(fight, start, to) or None)
    ground.has_moved(fighter, meters)


def put(fighter: Fighter[Any], to: Point, footing: Footing | None = None) -> None:
    """Set someone down elsewhere, by their own move or not. They leave their cover behind."""
    fighter.at, fighter.cover, fighter.behind = to, Cover.NONE, None
    fighter.footing = (footing or fighter.footing) if to.z else Footing.FIRM
    if fighter.footing is not Footing.FALLING:
        fighter.fallen = 0.0
