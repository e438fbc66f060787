"""Setting the scene: where newcomers stand, and the things and hazards about them."""

from collections.abc import Callable, Sequence
from math import ceil, cos, pi, sin, sqrt
from statistics import fmean
from typing import Annotated, Any

from pydantic import Field

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.model import Model, Name
from featroll.core.text import quoted
from featroll.mechanics.quantities import WeightText
from featroll.scenes.fighters import Fighter, Footing, Id
from featroll.scenes.ground.impacts import replace_thing
from featroll.scenes.ground.moving import put
from featroll.scenes.ground.rules import Ground
from featroll.scenes.points import MOST_METERS, ORIGIN, Place, Point
from featroll.scenes.rules import RuledFight
from featroll.scenes.scenery import MOST_HAZARDS, MOST_THINGS, Hazard, Thing

Length = Annotated[str, Field(min_length=1, max_length=100, examples=["40 m"])]
_ELBOW_ROOM = 1.5  # meters between people who are put down together


class NewThing(Model):
    """Something that can be lifted, thrown, broken or hidden behind."""

    id: Id
    """Your own name for it. No combatant or hazard may share it."""
    name: Name | None = None
    """What it is called, such as `a taxi`, if not its id."""
    at: Place | None = None
    """Where it lies. Without this, it is at hand for anyone."""
    weight: WeightText | None = None
    """What it weighs, with its unit: `2 tons`. Without this, it is fixed in place."""
    material: Name | None = None
    """What it is made of, such as `steel`. Without this, it cannot be broken."""


class NewHazard(Model):
    """Fire, gas or the like, which hurts whoever is inside it at the end of each round."""

    id: Id
    """Your own name for it. No combatant or thing may share it."""
    name: Name | None = None
    """What it is called, such as `the fire`, if not its id."""
    at: Place | None = None
    """Its center. Without this, it is in the midst of the combatants."""
    radius: Length | None = None
    """How far it reaches, such as `10 m` or `1 area`. It may be left out when there is no map."""
    intensity: Name
    """A rank, or dice in HERO and Aberrant."""


class Setting(Model):
    things: Annotated[list[NewThing], Field(max_length=MOST_THINGS)] = []
    """What lies about. In an edit, one takes the place of any that has its id."""
    hazards: Annotated[list[NewHazard], Field(max_length=MOST_HAZARDS)] = []
    """What hurts those inside it. In an edit, one takes the place of any that has its id."""


def ground_of(fight: RuledFight[Any], field: str) -> Ground[Any]:
    if fight.ground is None:
        raise InvalidInput(f"The game {quoted(fight.game)} has no rules for a battlefield.", field)
    return fight.ground


def read_length(fight: RuledFight[Any], length: str, field: str) -> float:
    try:
        meters = ground_of(fight, field).unit.read(length)
    except FeatrollError as error:
        error.field = field
        raise
    if meters > MOST_METERS:
        raise InvalidInput(f"A length on the map is at most {MOST_METERS:,.0f} m.", field)
    return round(meters, 4)


def stand(fight: RuledFight[Any], fighter: Fighter[Any], point: Point, field: str) -> None:
    """Off the ground, a flier is flying, and anyone else has something to stand on, such as a roof."""
    ground, fight.position.mapped = ground_of(fight, field), True
    if point != fighter.at:
        flies = point.z > 0 and ground.stays_aloft(fighter)
        put(fighter, point, Footing.FLYING if flies else None if fighter.footing is Footing.FALLING else Footing.FIRM)


def place(fight: RuledFight[Any], joining: Sequence[tuple[Fighter[Any], Place | None]], apart: str | None) -> None:
    """Put down those who join. Whoever has no place of their own stands with their side, or `apart` from the others."""
    gap = read_length(fight, apart, "apart") if apart else 0.0
    if not (apart or fight.position.mapped or any(at for _, at in joining)):
        return
    new = {fighter for fighter, _ in joining}
    camps = {each.side: each.at for each in reversed(fight.fighters) if each not in new and each.present}
    for fighter, at in joining:
        if at and not fighter.bystander:
            camps.setdefault(fighter.side, at.point)
    if apart and all(at for _, at in joining):
        fight.judge.note("`apart` was not used, since everyone has an `at`.")
    first = next(iter(camps.values()), ORIGIN)
    sides = list(dict.fromkeys([*camps, *(each.side for each, _ in joining if not each.bystander)]))
    for n, side in enumerate(sides):
        camps.setdefault(side, _corner(first, n, len(sides), gap))
    crowd = dict.fromkeys((each.at for each in fight.fighters if each not in new), 1)
    for fighter, at in sorted(joining, key=lambda each: each[1] is None):
        spot = at.point if at else camps.get(fighter.side) or _midst(list(camps.values()))
        before = crowd[spot] = crowd.get(spot, 0) + 1
        cover = fighter.cover
        stand(fight, fighter, spot if at and not fighter.own_name else _beside(spot, before - 1), "apart")
        fighter.cover = cover
        if not (at or apart):
            fight.judge.note("{} has no `at`, and was put beside the others.", fighter)


def _corner(first: Point, n: int, sides: int, gap: float) -> Point:
    """Corner number `n` of a regular figure, so that each side is `gap` from its neighbors."""
    turns = [2 * pi * each / sides for each in range(n)]
    return Point(first.x + gap * sum(map(cos, turns)), first.y + gap * sum(map(sin, turns))).at_height(0)


def _beside(spot: Point, n: int) -> Point:
    """A line abreast: the first on the spot, and the rest to either hand in turn."""
    return Point(spot.x, spot.y + ceil(n / 2) * _ELBOW_ROOM * (1 if n % 2 else -1)).at_height(spot.z) if n else spot


def _midst(points: Sequence[Point]) -> Point:
    return Point(fmean(each.x for each in points), fmean(each.y for each in points)).at_height(0)


def furnish(fight: RuledFight[Any], given: Setting) -> None:
    """Add things and hazards, or replace those that have their ids."""
    position = fight.position
    new: list[tuple[str, NewThing | NewHazard]] = [(f"things.{n}", each) for n, each in enumerate(given.things)]
    new += [(f"hazards.{n}", each) for n, each in enumerate(given.hazards)]
    taken = {each.id for each in fight.fighters if not each.leaving}
    for at, each in new:
        others = position.hazards if isinstance(each, NewThing) else position.things
        if each.id in taken or any(other.id == each.id for other in others):
            raise InvalidInput(f"Something else in the scene has the id {quoted(each.id)}.", f"{at}.id")
        taken.add(each.id)
        if isinstance(each, NewThing):
            _add_thing(fight, each, at)
        else:
            _add_hazard(fight, each, at)
    for kind, count, most in (("things", position.things, MOST_THINGS), ("hazards", position.hazards, MOST_HAZARDS)):
        if len(count) > most:
            raise InvalidInput(f"A scene has at most {most} {kind}.", kind)


def _add_thing(fight: RuledFight[Any], new: NewThing, at: str) -> None:
    position, ground = fight.position, ground_of(fight, at)
    if new.material:
        _check(ground.check_material, new.material, f"{at}.material")
    old = next((each for each in position.things if each.id == new.id), None)
    damage = old.damage if old and old.material == new.material else 0
    thing = Thing(
        id=new.id, name=new.name or new.id, at=new.at, weight=new.weight, material=new.material, damage=damage
    )
    if old is None:
        position.things += (thing,)
    elif thing != old:
        replace_thing(fight, new.id, thing)


def _add_hazard(fight: RuledFight[Any], new: NewHazard, at: str) -> None:
    position, ground = fight.position, ground_of(fight, at)
    _check(ground.check_intensity, new.intensity, f"{at}.intensity")
    if new.radius is None and position.mapped:
        raise InvalidInput("A hazard on a map needs a radius, such as `10 m`.", f"{at}.radius")
    radius = read_length(fight, new.radius, f"{at}.radius") if new.radius else ground.reach
    center = new.at or _midst([each.at for each in fight.fighters if each.present] or [ORIGIN]).place
    if not position.mapped:  # it begins with everyone inside, even those who had stepped out of another
        radius = max(radius, *(sqrt((f.at.x - center.x) ** 2 + f.at.y**2) for f in fight.fighters))
    hazard = Hazard(id=new.id, name=new.name or new.id, at=center, radius=radius, intensity=new.intensity)
    position.hazards = tuple(({each.id: each for each in position.hazards} | {new.id: hazard}).values())


def _check(check: Callable[[str], None], text: str, field: str) -> None:
    try:
        check(text)
    except FeatrollError as error:
        error.field = field
        raise
