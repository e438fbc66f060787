"""What blows do to the ground: knockback, areas, and things that are thrown or broken."""

from collections.abc import Iterator
from math import dist
from typing import Any, NamedTuple

from featroll.core.characters import S
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Cover, Fighter
from featroll.scenes.ground.moving import put, spot_by
from featroll.scenes.ground.rules import Ground
from featroll.scenes.points import SLACK, Point
from featroll.scenes.scenery import Thing

_THINGS_OFFERED = 2  # more would crowd a prompt


class Knock(NamedTuple):
    meters: float
    into: Thing | None = None


def knock_back(ground: Ground[S], victim: Fighter[S], source: Point, meters: float) -> Knock:
    """Send someone straight away from `source`, as far as the first thing in the way. The game deals the damage."""
    position, start = ground.fight.position, victim.at
    if not position.mapped or meters <= 0:
        return Knock(meters)
    end, knock = start.away_from(source, meters), Knock(meters)
    for thing in position.things:
        if thing.at and thing.id != victim.behind:
            along, off = thing.at.point.beside(start, end)
            if 0 < along <= knock.meters and off <= ground.reach:
                knock = Knock(along, thing)
    put(victim, start.toward(end, knock.meters))
    return knock


def caught_in(fight: Fight[S], center: Point, radius: float) -> list[Fighter[S]]:
    """Everyone in an area: allies, bystanders and the fallen too. Without a map, the game says who that is."""
    return [each for each in fight.fighters if each.present and dist(each.at, center) <= radius + SLACK]


def things_at_hand(ground: Ground[S], fighter: Fighter[S], reach: float | None = None) -> Iterator[tuple[Thing, Point]]:
    """The nearest things that they could lift or strike in this turn, with where they would do it from.

    Things that are alike come once. Filter these, and then pass them to `a_few`.
    """
    seen = set()
    for thing in nearest_things(ground.fight, fighter):
        kind = (thing.name.rstrip("0123456789 #"), thing.weight, thing.material)
        if kind not in seen and (spot := spot_by(ground, fighter, thing, reach)):
            seen.add(kind)
            yield thing, spot


def a_few(things: Iterator[tuple[Thing, Point]]) -> list[tuple[Thing, Point]]:
    return [each for each, _ in zip(things, range(_THINGS_OFFERED), strict=False)]


def nearest_things(fight: Fight[Any], fighter: Fighter[Any]) -> list[Thing]:
    return sorted(fight.position.things, key=lambda thing: dist(fighter.at, thing.at.point) if thing.at else 0.0)


def cover_of(fight: Fight[Any], fighter: Fighter[Any]) -> Thing | None:
    """The thing that they are behind."""
    return next((thing for thing in fight.position.things if thing.id == fighter.behind), None)


def throw_thing(fight: Fight[Any], thing: Thing, at: Point) -> None:
    """It comes down where it was aimed. Without a map it is gone, or it could be thrown again and again."""
    replace_thing(fight, thing.id, thing.but(at=at.at_height(0).place) if fight.position.mapped else None)


def damage_thing(fight: Fight[Any], thing: Thing, damage: int, *, breaks: bool) -> None:
    if breaks:
        replace_thing(fight, thing.id, None)
    else:
        damaged = thing.but(damage=min(thing.damage + damage, 1_000_000))
        fight.position.things = tuple(damaged if each.id == thing.id else each for each in fight.position.things)


def replace_thing(fight: Fight[Any], id: str, new: Thing | None) -> None:
    """Whoever was behind it loses their cover."""
    things = (new if each.id == id else each for each in fight.position.things)
    fight.position.things = tuple(thing for thing in things if thing)
    for fighter in fight.fighters:
        if fighter.behind == id:
            fighter.cover, fighter.behind = Cover.NONE, None
