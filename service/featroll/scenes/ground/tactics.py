"""Where a sensible player would go. The game says what they would do once they are there."""

from math import dist
from typing import Any

from featroll.core.characters import S
from featroll.scenes.fighters import Fighter, Footing
from featroll.scenes.ground.impacts import nearest_things
from featroll.scenes.ground.moves import Deed, Moves
from featroll.scenes.ground.moving import A_STEP
from featroll.scenes.ground.perils import friends_in_peril, hazards_around
from featroll.scenes.ground.rules import Ground, Threat
from featroll.scenes.points import SLACK
from featroll.scenes.prompts import Move
from featroll.scenes.scenery import Hazard

_NO_CAUSE_TO_RUN = 0.01  # a threat that would take a hundred turns to end their fight
_WORTH_THE_WAIT = 3  # how many times longer they will take over a fight, to win it from a safe distance


def sensible_move(ground: Ground[S], fighter: Fighter[S], best: Move[Any]) -> Move[Deed] | None:
    """A move to make ahead of `best`, the game's own suggestion, or in its place. None to play `best` as it is."""
    moves = Moves(ground, fighter)
    if saving := save_someone(moves):
        return saving
    if best.action == "pass":
        return _find_a_fight(moves)
    if fighter.moved or not (moves.mapped or moves.pace.fly):
        return None
    if (foe := _foe_in(ground, fighter, best)) is None:
        return None
    mine, theirs = ground.threat(fighter, foe), ground.threat(foe, fighter)
    return _keep_away(moves, foe, mine, theirs) or _close_in(moves, foe, mine, theirs, best)


def throws_away_an_edge(ground: Ground[S], fighter: Fighter[S], best: Move[Any]) -> bool:
    """Whether the game's suggestion would take them toward a foe whom they do better to keep away from."""
    foe = _foe_in(ground, fighter, best) if best.to and best.to != fighter.at else None
    return bool(foe and _is_better_from_afar(ground, ground.threat(fighter, foe), ground.threat(foe, fighter)))


def _foe_in(ground: Ground[S], fighter: Fighter[S], move: Move[Any]) -> Fighter[S] | None:
    return move.target if move.target and ground.fight.side_of(move.target) != ground.fight.side_of(fighter) else None


def _outranges(ground: Ground[S], mine: Threat, theirs: Threat) -> bool:
    return ground.fight.position.mapped and theirs.far > 0 and mine.range > theirs.limit


def _is_better_from_afar(ground: Ground[S], mine: Threat, theirs: Threat) -> bool:
    """Any attack that cannot be answered is better than a fight at close quarters that could be lost."""
    answer = 0.0 if _outranges(ground, mine, theirs) else theirs.far
    if not answer and mine.far * _WORTH_THE_WAIT > mine.near and theirs.near:
        return True
    return mine.far > 0 and mine.far - answer > mine.near - theirs.near


def save_someone(moves: Moves[S]) -> Move[Deed] | None:
    """Friends who cannot save themselves come first, and then their own skin."""
    fight, fighter = moves.fight, moves.fighter
    if not fight.position.hazards and all(each.footing is not Footing.FALLING for each in fight.fighters):
        return None
    for friend in sorted(friends_in_peril(fight, fighter), key=lambda each: dist(fighter.at, each.at)):
        move = moves.rescue(friend)
        if move and (move.action == "rescue" or friend.bystander or fight.over):
            return move
    harmful = (each for each in hazards_around(fight, fighter) if moves.ground.is_harmed_by(fighter, each))
    return next(filter(None, map(moves.out_of, harmful)), None)


def _keep_away(moves: Moves[S], foe: Fighter[S], mine: Threat, theirs: Threat) -> Move[Deed] | None:
    """Someone who has the better of it from afar flies out of reach, or backs off if that buys them a turn."""
    ground, fighter = moves.ground, moves.fighter
    if not _is_better_from_afar(ground, mine, theirs):
        return None
    pace, reach = ground.pace(foe), theirs.limit if _outranges(ground, mine, theirs) else ground.reach
    if moves.pace.fly and not pace.fly:
        if not moves.mapped:
            return moves.up() if ground.flying_height > pace.leap + reach else None
        height = min(foe.at.z + max(ground.flying_height, (pace.leap + reach) * 1.1), foe.at.z + mine.limit)
        if height > foe.at.z + pace.leap + reach:
            is_low = fighter.at.z < height - A_STEP or fighter.at.z <= foe.at.z + pace.leap + reach + SLACK
            return moves.up(height) if is_low else None
    if not moves.mapped:
        return None
    speed, gap = max(pace.run, pace.fly), dist(fighter.at, foe.at)
    strikes_at = reach + speed  # with a charge
    back = moves.away_from(foe, most=mine.range - gap) if gap < min(mine.range, strikes_at + speed) else None
    return back if back and back.to and dist(back.to, foe.at) > strikes_at + SLACK and _is_safe(moves, back) else None


def _close_in(moves: Moves[S], foe: Fighter[S], mine: Threat, theirs: Threat, best: Move[Any]) -> Move[Deed] | None:
    """Someone who would shoot from afar walks in as they do: all the way if they hit harder there, or into range."""
    fighter = moves.fighter
    if not moves.mapped or best.to not in (None, fighter.at) or fighter.behind or best.thing:
        return None
    hits_harder = (
        mine.near > mine.far and not _is_better_from_afar(moves.ground, mine, theirs) and _can_touch(moves, foe)
    )
    short = moves.ground.reach if hits_harder or not mine.far else max(mine.range, moves.ground.reach)
    if dist(fighter.at, foe.at) <= short + A_STEP:
        return None
    move = moves.toward(foe, short=short, share=moves.pace.part)
    return move if move and _is_safe(moves, move) else None


def _find_a_fight(moves: Moves[S]) -> Move[Deed] | None:
    """With no attack to make, go after a foe or something to throw. Someone who can hurt nobody flees."""
    ground, fight, fighter = moves.ground, moves.fight, moves.fighter
    foes = sorted(fight.foes(fighter), key=lambda foe: dist(fighter.at, foe.at))
    for foe in foes:
        mine = ground.threat(fighter, foe)
        shoots = mine.far > 0 and abs(foe.at.z - fighter.at.z) <= mine.limit
        if shoots or (mine.near > 0 and (_can_touch(moves, foe) or (mine.far > 0 and moves.pace.fly > 0))):
            move = moves.toward(foe, short=mine.range if shoots and mine.far >= mine.near else None)
            move = (move or moves.toward(foe)) if moves.mapped else None
            if move and (hazard := _hazard_at_the_end(moves, move)):
                move = None if hazard.holds(foe.at) else moves.around(hazard, foe)
            return move if move and _is_safe(moves, move) else None
    for thing in nearest_things(fight, fighter) if moves.mapped else ():
        reach = ground.throwing_range(fighter, thing) if thing.at else 0.0
        in_range = thing.at and any(dist(thing.at.point, foe.at) <= reach for foe in foes)
        if reach and in_range and (move := moves.to_thing(thing)):
            return move
    return moves.flee() if sum(ground.threat(foe, fighter).near for foe in foes) > _NO_CAUSE_TO_RUN else None


def _can_touch(moves: Moves[S], foe: Fighter[S]) -> bool:
    above = foe.at.z - moves.fighter.at.z
    return not foe.flying or moves.pace.fly > 0 or above <= moves.pace.leap + moves.ground.reach + SLACK


def _is_safe(moves: Moves[S], move: Move[Deed]) -> bool:
    return not _hazard_at_the_end(moves, move)


def _hazard_at_the_end(moves: Moves[S], move: Move[Deed]) -> Hazard | None:
    there = (hazard for hazard in moves.fight.position.hazards if move.to and hazard.holds(move.to))
    return next((hazard for hazard in there if moves.ground.is_harmed_by(moves.fighter, hazard)), None)
