"""What one combatant keeps up on another: a Force Wall, Darkness or a Grab. Each lapses with its maker's power."""

from collections.abc import Iterator
from math import dist

from featroll.scenes.fight import Fight
from featroll.scenes.points import Point
from featroll.scenes.scenery import Hazard
from featroll.systems.hero.combat.senses import Sensing
from featroll.systems.hero.figures import METERS_PER_INCH
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.scene.contenders import Contender, contender
from featroll.systems.hero.scene.states import Darkening, Flashed, Grabbed, InDarkness, Located, Walled
from featroll.systems.hero.sheet import Sheet


def wall_maker(inside: Contender) -> Contender | None:
    """Whose Force Wall is around them. One that is on, and around nobody else, is around its owner."""
    fighter = inside.fighter
    if fighter.states and (walled := fighter.state(Walled)) and (maker := inside.other(walled)) and maker.kit.wall:
        return maker
    if inside.kit.wall and not any(each.state(Walled, fighter) for each in inside.fight.fighters):
        return inside
    return None


def is_walled_off(user: Contender, other: Contender) -> bool:
    return user is not other and bool(wall_maker(user) or wall_maker(other))


def holder_of(victim: Contender) -> Contender | None:
    grab = victim.fighter.state(Grabbed) if victim.fighter.states else None
    holder = victim.other(grab) if grab else None
    return holder if holder and not holder.condition and not victim.kit.desolid else None


def held_by(holder: Contender) -> list[Contender]:
    held = (each for each in holder.fight.fighters if each.states and each.state(Grabbed, holder.fighter))
    return [contender(holder.fight, each) for each in held]


def let_go(holder: Contender) -> None:
    for victim in held_by(holder):
        victim.fighter.lose(Grabbed, other=holder.fighter)
        holder.tell("release", "{} lets go of {}.", holder.name, victim.name, target=victim)


def darknesses(fight: Fight[Sheet]) -> Iterator[tuple[Contender, Hazard]]:
    """Each Darkness on the map, with its maker. As a hazard, it has the ready-made move that leads out of it."""
    if Darkening not in fight.memo:
        owners = (each for each in fight.fighters if any(power.kind is Kind.DARKNESS for power in each.sheet.powers))
        fight.memo[Darkening] = [each.id for each in owners]
    owned = fight.memo[Darkening]
    for maker in (contender(fight, each) for each in fight.fighters if each.id in owned) if owned else ():
        if (at := maker.fighter.state(Darkening)) and (power := maker.kit.darkness):
            # The center hex is the first inch of the radius.
            radius = max(maker.kit.hero.as_used(power).units - 0.5, 0) * METERS_PER_INCH
            center, id = Point(at.x, at.y, at.z).place, f"darkness:{maker.fighter.id}"
            yield maker, Hazard(id=id, name="the Darkness", at=center, radius=radius, intensity="0d6")


def _is_dark_between(looker: Contender, other: Contender) -> bool:
    fight, start, end = looker.fight, looker.fighter.at, other.fighter.at
    if looker.fighter.has(InDarkness) or other.fighter.has(InDarkness):
        return True
    if not fight.position.mapped or fight.memo.get(Darkening) == []:
        return False
    for _, dark in darknesses(fight):
        along, off = dark.at.point.beside(start, end)
        if off <= dark.radius and 0 <= along <= dist(start, end):
            return True
    return False


def sensing(looker: Contender, other: Contender) -> Sensing:
    fighter = looker.fighter
    if not (fighter.states or other.fighter.states or other.kit.invisible or looker.fight.position.mapped):
        return Sensing.SEEN
    blind = other.kit.invisible or fighter.has(Flashed) or _is_dark_between(looker, other)
    if not blind or not looker.kit.needs_sight:
        return Sensing.SEEN
    return Sensing.LOCATED if fighter.state(Located, other.fighter) else Sensing.UNSEEN


def tidy(fight: Fight[Sheet]) -> None:
    """End the states whose makers no longer keep them up, and mark who is now in Darkness on the map."""
    for fighter in fight.fighters:
        if not fighter.states or not fighter.has(Walled, InDarkness, Grabbed, Darkening):
            continue
        them = contender(fight, fighter)
        for state in fighter.states:
            maker = them.other(state)
            lapsed = (
                (type(state) is Walled and not (maker and maker.kit.wall))
                or (type(state) is InDarkness and not (maker and maker.kit.darkness))
                or (type(state) is Grabbed and not holder_of(them))
                or (type(state) is Darkening and not them.kit.darkness)
            )
            if lapsed and state.last_round is None:
                fighter.lose(type(state), other=maker.fighter if maker else None)
    for maker, dark in darknesses(fight) if fight.position.mapped else ():
        for fighter in fight.fighters:
            if not dark.holds(fighter.at):
                fighter.lose(InDarkness, other=maker.fighter)
            elif not fighter.state(InDarkness, maker.fighter):
                fighter.gain(InDarkness(maker.fighter.id))
