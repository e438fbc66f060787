"""The ready-made moves that every game offers: going somewhere, rescuing, delaying and leaving the fight."""

from collections.abc import Callable, Iterator
from functools import partial
from math import atan2, copysign, cos, dist, remainder, sin, tau
from typing import Any, Generic

from featroll.core.characters import S
from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.model import Model, Name
from featroll.core.text import nearest, quoted
from featroll.scenes.fighters import Cover, DelayedTurn, Exit, Fighter, Footing, Turn
from featroll.scenes.ground.impacts import nearest_things
from featroll.scenes.ground.moving import Way, go, put, way_to_meet, way_toward
from featroll.scenes.ground.perils import hazards_around, is_in_peril
from featroll.scenes.ground.rules import Ground
from featroll.scenes.points import SLACK, Place, Point
from featroll.scenes.prompts import Decision, Move
from featroll.scenes.scenery import Hazard, Thing
from featroll.scenes.words import Words

_MOST_OF_A_KIND = 2
_A_STRETCH = tau / 8
_CLEAR_BY = 1.0  # meters past the edge of a hazard


class Deed:
    """The value of a move that the ground plays. `play` says whether it has used up their turn."""

    def __init__(self, play: Callable[[Decision[Any]], bool]) -> None:
        self.play = play


class Destination(Model):
    to: Place


class Wait(Model):
    after: Name


class Moves(Generic[S]):
    """The ready-made moves of one combatant, as things stand. A move that would get them nowhere is None."""

    def __init__(self, ground: Ground[S], fighter: Fighter[S]) -> None:
        self.ground, self.fight, self.fighter = ground, ground.fight, fighter
        self.pace = ground.pace(fighter)
        self.mapped = self.fight.position.mapped

    def all(self) -> Iterator[Move[Deed]]:
        fight, fighter = self.fight, self.fighter
        foes = sorted(fight.foes(fighter), key=lambda foe: dist(fighter.at, foe.at))
        moves = [self.out_of(hazard) for hazard in hazards_around(fight, fighter)[:_MOST_OF_A_KIND]]
        moves += [self.rescue(each) for each in self._to_rescue()]
        if self.mapped:
            moves += [self.toward(foe) for foe in foes]
            moves += [self.away_from(foe) for foe in foes[:1]]
        if foes:
            moves += [self.up(), self.down()]
            moves += [move for thing in nearest_things(fight, fighter)[:5] if (move := self.behind(thing))][:1]
        if not fight.over:
            moves += [self.delay(), self.flee(), self.concede()]
        return filter(None, moves)

    def toward(self, other: Fighter[S], *, short: float | None = None, share: float = 1.0) -> Move[Deed] | None:
        id = f"move:{'toward' if short is None else 'closer'}:{other.id}"
        way = way_to_meet(
            self.fighter, self.pace, other, short=self.ground.reach if short is None else short, share=share
        )
        return self._move(id, way, f"toward {other}", other)

    def to_thing(self, thing: Thing) -> Move[Deed] | None:
        way = way_toward(self.fighter, self.pace, thing.at.point if thing.at else self.fighter.at)
        return self._move(f"move:thing:{thing.id}", way, f"toward {thing}")

    def away_from(self, foe: Fighter[S], *, most: float | None = None) -> Move[Deed] | None:
        """With `most`, a part move of no more than that many meters."""
        fighter, pace = self.fighter, self.pace
        goal = fighter.at.away_from(foe.at, max(pace.run, pace.fly) if most is None else most)
        way = way_toward(fighter, pace, goal, share=1.0 if most is None else pace.part)
        return self._move("move:away" if most is None else "move:back", way, f"away from {foe}")

    def up(self, height: float | None = None) -> Move[Deed] | None:
        """To a safe height, or a whole move higher from there. With `height`, a part move toward it."""
        fighter, pace = self.fighter, self.pace
        if not pace.fly:
            return None
        safe = self.ground.flying_height
        if not self.mapped:
            return self._move(
                "move:up", Way(fighter.at.at_height(safe), 0.0, pace.fly, True), "", label="Take to the air"
            )
        goal = height or (safe if fighter.at.z < safe - SLACK else fighter.at.z + pace.fly)
        way = way_toward(fighter, pace, fighter.at.at_height(goal), share=pace.part if height else 1.0)
        return self._move("move:rise" if height else "move:up", way, "up")

    def down(self) -> Move[Deed] | None:
        floor = self.fighter.at.at_height(0)
        if not self.mapped:
            return self._move("move:down", Way(floor, 0.0, self.pace.fly, True), "", label="Land")
        return self._move("move:down", way_toward(self.fighter, self.pace, floor), "down")

    def out_of(self, hazard: Hazard) -> Move[Deed] | None:
        way = way_toward(self.fighter, self.pace, _edge(hazard, self.fighter.at))
        if not self.mapped and way.speed:
            way = Way(_edge(hazard, self.fighter.at), way.speed * self.pace.part, way.speed)
        why = f"toward the edge of {hazard}" if hazard.holds(way.to) else f"out of {hazard}"
        return self._move(f"move:out:{hazard.id}", way, why, label=None if self.mapped else f"Get {why}")

    def around(self, hazard: Hazard, foe: Fighter[S]) -> Move[Deed] | None:
        """A stretch along the edge of a hazard, by the shorter way toward a foe."""
        start, center = self.fighter.at, hazard.at.point
        mine, theirs = (atan2(each.y - center.y, each.x - center.x) for each in (start, foe.at))
        angle = mine + copysign(_A_STRETCH, remainder(theirs - mine, tau))
        radius = (hazard.radius + _CLEAR_BY) / cos(_A_STRETCH)
        goal = Point(center.x + radius * cos(angle), center.y + radius * sin(angle), start.z)
        return self._move(f"move:around:{hazard.id}", way_toward(self.fighter, self.pace, goal), f"around {hazard}")

    def behind(self, thing: Thing) -> Move[Deed] | None:
        fighter = self.fighter
        spot = (
            thing.at.point if thing.at and self.mapped else fighter.at.at_height(0 if fighter.flying else fighter.at.z)
        )
        way = way_toward(fighter, self.pace, spot) if self.mapped else Way(spot, 0.0, self.pace.run or self.pace.fly)
        if fighter.behind == thing.id or not way.speed or dist(way.to, spot) > self.ground.reach:
            return None

        def play(_: Decision[Any]) -> bool:
            ends_turn = self._go(way, f"toward {thing}")
            fighter.cover, fighter.behind = Cover.PARTIAL, thing.id
            self.fight.tell("move", fighter, "{} takes cover behind {}.", fighter, thing)
            return ends_turn

        label = f"Take cover behind {thing}{self._and_act(way)}"
        return Move(f"move:behind:{thing.id}", label, "move", Deed(play), to=way.to, thing=thing.id)

    def _move(
        self, id: str, way: Way, why: str, target: Fighter[S] | None = None, label: str | None = None
    ) -> Move[Deed] | None:
        fighter, pace = self.fighter, self.pace
        if (meters := dist(fighter.at, way.to)) <= SLACK or not way.speed:
            return None
        if self.fight.narrated:
            label = label or f"{'Fly' if way.flies else 'Move'} {self.ground.unit.words(meters)} {why}"
            label += self._and_act(way)
        move = Move(id, label or "", "move", Deed(partial(self._play_move, way, why)), target, to=way.to)
        move.power = pace.fly_power if way.flies else pace.run_power
        if self.mapped:
            move.takes, move.reach = Destination, max(max(pace.run, pace.fly) - fighter.moved, 0.0)
        return move

    def _leaves_action(self, way: Way) -> bool:
        return not self.fighter.moved and way.cost <= way.speed * self.pace.part + SLACK

    def _and_act(self, way: Way) -> str:
        return ", and then act" if self._leaves_action(way) else ""

    def _play_move(self, way: Way, why: str, decision: Decision[Any]) -> bool:
        if chosen := decision.given(Destination):
            way, why = self._way_to(chosen.to.point), ""
        return self._go(way, why)

    def _go(self, way: Way, why: str) -> bool:
        ends_turn = not self._leaves_action(way)
        go(self.ground, self.fighter, way.to, why=why, cost=way.cost)
        self.fighter.moved = self.fighter.moved or SLACK  # even a move that cost nothing was their one part move
        return ends_turn

    def _way_to(self, goal: Point) -> Way:
        fighter, words = self.fighter, self.ground.unit.words
        if goal.z > fighter.at.z and not self.pace.fly:
            raise RuleViolation(f"{fighter} cannot fly. The Judge may put them on a roof with an edit.", "to.z")
        way = way_toward(fighter, self.pace, goal)
        if dist(way.to, goal) > SLACK:
            far, most = words(dist(fighter.at, goal)), words(dist(fighter.at, way.to))
            raise RuleViolation(f"That is too far: it is {far} away, and {fighter} can go {most} that way.", "to")
        return way._replace(to=goal)

    def _to_rescue(self) -> list[Fighter[S]]:
        fight, fighter = self.fight, self.fighter
        side = fight.side_of(fighter)

        def wants_it(other: Fighter[S]) -> bool:
            if other.bystander or (self.mapped and other.side == side and not fight.is_standing(other)):
                return other.present and not fight.is_dead(other)
            return is_in_peril(fight, other)

        others = [each for each in fight.fighters if each is not fighter and wants_it(each)]
        return sorted(others, key=lambda each: (not is_in_peril(fight, each), dist(fighter.at, each.at)))[:3]

    def rescue(self, other: Fighter[S]) -> Move[Deed] | None:
        """Catch someone, or pick them up and carry them off. If they are too far for that, go toward them."""
        fighter, pace, reach = self.fighter, self.pace, self.ground.reach
        falls = other.footing is Footing.FALLING
        way = (
            way_to_meet(fighter, pace, other, short=reach)
            if self.mapped
            else Way(fighter.at, 0.0, pace.run or pace.fly)
        )
        beneath = other.at.at_height(way.to.z) if falls and not pace.fly else other.at
        if not way.speed or (self.mapped and dist(way.to, beneath) > reach + SLACK):
            return self.toward(other) if self.mapped else None
        if falls:
            deed = Deed(partial(self._catch, other, way))
            return Move(f"rescue:{other.id}", f"Catch {other}", "rescue", deed, other, to=way.to)
        end = self._safety(other, way)
        deed = Deed(partial(self._carry, other, way, end))
        return Move(f"rescue:{other.id}", f"Carry {other} toward safety", "rescue", deed, other, to=end)

    def _safety(self, other: Fighter[S], way: Way) -> Point:
        """Where the rest of their move takes the two of them: out of a hazard, or else away from the nearest foe."""
        hazards, foes = hazards_around(self.fight, other), self.fight.foes(self.fighter)
        if not self.mapped:
            return _edge(hazards[0], other.at).at_height(0) if hazards else self.fighter.at.at_height(0)
        left = max(way.speed - self.fighter.moved - way.cost, 0.0)
        if hazards:
            edge = _edge(hazards[0], way.to if hazards[0].holds(way.to) else other.at)
            return way.to.toward(edge, min(left, dist(way.to, edge))) if hazards[0].holds(way.to) else way.to
        foe = min(foes, key=lambda each: dist(way.to, each.at), default=None)
        return way.to.away_from(foe.at, left) if foe else way.to

    def _catch(self, other: Fighter[S], way: Way, _: Decision[Any]) -> bool:
        go(self.ground, self.fighter, way.to, why=f"toward {other}", cost=way.cost)
        put(other, other.at.at_height(0))
        self.fight.tell("rescue", self.fighter, "{} catches {}, and sets them down.", self.fighter, other, target=other)
        self.ground.has_rescued(self.fighter, other)
        return True

    def _carry(self, other: Fighter[S], way: Way, end: Point, _: Decision[Any]) -> bool:
        fight, fighter = self.fight, self.fighter
        go(self.ground, fighter, way.to, why=f"toward {other}", cost=way.cost)
        meters = dist(way.to, end) if self.mapped else 0.0
        put(fighter, end)
        put(other, end.at_height(other.at.z), Footing.FIRM)
        fighter.moved += meters
        is_clear = not hazards_around(fight, other)
        if is_clear and other.bystander:
            other.exit = Exit.RESCUED
        how = "clear" if is_clear else f"{self.ground.unit.words(meters)} toward safety" if meters else "toward safety"
        line = Words("{} carries {} {}.", fighter, other, how)
        fight.tell("rescue", fighter, "{}", line, target=other, success=is_clear, distance=meters or None)
        self.ground.has_moved(fighter, meters)
        if is_clear:
            self.ground.has_rescued(fighter, other)
        return True

    def delay(self) -> Move[Deed] | None:
        later = self._can_wait_for()
        if isinstance(self.fight.turn, DelayedTurn) or self.fighter.moved or not later:
            return None
        last = self.fight.fighter(later[-1].combatant)
        return Move("delay", f"Wait, and act after {last}", "delay", Deed(self._delay), takes=Wait)

    def _can_wait_for(self) -> list[Turn]:
        """The turns to come, up to the moment of their own next one. Waiting for someone hidden would show them."""
        fight, turns = self.fight, self.fight.turns_to_come
        own = next((turn.number for turn in turns if turn.combatant == self.fighter.id), None)
        end = next((n for n, turn in enumerate(turns) if turn.number == own), len(turns))
        others = ((turn, fight.fighter(turn.combatant)) for turn in turns[:end])
        return [turn for turn, other in others if fight.is_standing(other) and not other.hidden]

    def _delay(self, decision: Decision[Any]) -> bool:
        fight, later = self.fight, self._can_wait_for()
        after = later[-1]
        if wait := decision.given(Wait):
            by_id = {turn.combatant: turn for turn in reversed(later)}
            if wait.after not in by_id:
                close = nearest(wait.after, by_id) or list(by_id)[:3]
                raise InvalidInput(f"{quoted(wait.after)} has no turn to come that they can wait for.", "after", close)
            after = by_id[wait.after]
        turns = list(fight.turns_to_come)
        turns.insert(turns.index(after) + 1, DelayedTurn(self.fighter.id, after.number))
        fight.turns_to_come = turns
        other = fight.fighter(after.combatant)
        fight.tell("delay", self.fighter, "{} waits until after {}.", self.fighter, other, target=other)
        return True

    def flee(self) -> Move[Deed] | None:
        if not (self.pace.run or self.pace.fly) or self.fighter.footing is Footing.FALLING:
            return None
        return Move("flee", "Flee the fight", "flee", Deed(partial(self._leave, Exit.FLED, "{} flees the fight.")))

    def concede(self) -> Move[Deed]:
        return Move("concede", "Give up", "concede", Deed(partial(self._leave, Exit.CONCEDED, "{} gives up.")))

    def _leave(self, how: Exit, line: str, decision: Decision[Any]) -> bool:
        self.fight.tell(decision.move.action, self.fighter, line, self.fighter)
        self.fight.position.send_out(self.fighter, how)
        self.ground.has_left(self.fighter)
        return True


def _edge(hazard: Hazard, point: Point) -> Point:
    """The nearest spot on the level that is clear of a hazard."""
    center = hazard.at.point
    across = max(hazard.radius**2 - (point.z - center.z) ** 2, 0.0) ** 0.5
    return point.away_from(center, across + _CLEAR_BY - dist(point, center.at_height(point.z)))
