"""The turn loop."""

from dataclasses import dataclass
from typing import Any, Generic

from featroll.core.characters import S
from featroll.scenes.fighters import DelayedTurn, Fighter, Footing
from featroll.scenes.ground import perils
from featroll.scenes.ground.turns import ask_to_save
from featroll.scenes.position import Position, Stage
from featroll.scenes.prompts import Waiting
from featroll.scenes.rules import RuledFight


@dataclass(frozen=True)
class Pause(Generic[S]):
    """Where play stopped. `saved` is the position before the step that is waiting, or the last one if none is."""

    saved: Position[S]
    waiting: Waiting | None = None


def play(fight: RuledFight[S]) -> Pause[S]:
    """Play on until a player must decide, or nothing is left to do."""
    position, script = fight.position, fight.script
    has_players, before = True, position
    try:
        while _goes_on(fight):
            before = position.copy() if has_players or position.paused else position
            if position.paused:
                _wait_to_go_on(fight)
                before = position.copy()
            _step(fight)
            if script.edits:
                _settle_edits(fight)
            script.next_step()
            has_players = not script.live or (has_players and not all(each.auto for each in fight.fighters))
            position.paused = script.live and script.has_played_enough()
    except Waiting as waiting:
        return Pause(before, waiting)
    position.paused = False
    return Pause(position)


def _wait_to_go_on(fight: RuledFight[Any]) -> None:
    present = [fighter for fighter in fight.fighters if not fighter.auto] or fight.fighters
    fight.script.wait_to_go_on(present[0], "The fight is long, and has more to come.")
    fight.position.paused = False


def _settle_edits(fight: RuledFight[Any]) -> None:
    if edited := fight.script.edit_not_reached():
        fight.take_on(edited)
    fight.position.see_off()


def _goes_on(fight: RuledFight[Any]) -> bool:
    position, rules = fight.position, fight.rules
    if not position.over:
        standing = None
        for fighter in position.fighters:
            if fighter.bystander or fighter.exit:
                continue
            if (side := fight.side_of(fighter)) != standing and rules.is_standing(fight, fighter):
                if standing is not None and not position.stopped:
                    return True
                if standing is not None:
                    finish(fight, None, "The fight ends with no winner.")
                    return False
                standing = side
        finish(fight, standing, f"The fight is won by {standing}." if standing else "Nobody is left standing.")
    return not position.stopped and any(_needs_help(fight, each) for each in position.fighters if not each.exit)


def _needs_help(fight: RuledFight[S], fighter: Fighter[S]) -> bool:
    falls = fighter.footing is Footing.FALLING or (fighter.flying and not fight.is_standing(fighter))
    if falls or fight.rules.can_be_helped(fight, fighter):
        return True
    is_trapped = fighter.bystander and perils.is_in_peril(fight, fighter)
    return is_trapped and fighter.side in fight.sides_standing()


def finish(fight: RuledFight[Any], winner: str | None, summary: str) -> None:
    fight.position.over, fight.position.winner = True, winner
    fight.tell("end", None, summary)


def _step(fight: RuledFight[Any]) -> None:
    position, rules, script = fight.position, fight.rules, fight.script
    if position.stage is Stage.ORDER:
        script.roller = position.fighters[0]
        idle = {each.id for each in position.fighters if each.bystander or each.exit}
        position.order = tuple([turn for turn in rules.order(fight) if turn.combatant not in idle])
        position.stage, position.index = Stage.BEGIN_TURN, 0
    elif position.stage is Stage.END_ROUND:
        if position.index < len(position.fighters):
            script.roller = position.fighters[position.index]
            _end_round(fight, script.roller)
            position.index += 1
        if position.index >= len(position.fighters):
            _next_round(fight)
    elif position.index >= len(position.order):
        position.stage, position.index = Stage.END_ROUND, 0
    else:
        script.roller = fight.fighter(position.order[position.index].combatant)
        if position.stage is Stage.BEGIN_TURN:
            _begin_turn(fight, script.roller)
            position.stage = Stage.TAKE_TURN
        else:
            _take_turn(fight, script.roller)
            position.stage, position.index = Stage.BEGIN_TURN, position.index + 1


def _begin_turn(fight: RuledFight[S], fighter: Fighter[S]) -> None:
    if not (fighter.exit or isinstance(fight.turn, DelayedTurn)):
        fighter.momentum, fighter.moved = fighter.moved, 0.0
        fight.position.end_states_at_turn_of(fighter)
        fight.rules.begin_turn(fight, fighter)


def _take_turn(fight: RuledFight[S], fighter: Fighter[S]) -> None:
    ground = fight.ground
    if not fighter.exit and not (fight.over and ground and fight.can_act(fighter) and ask_to_save(ground, fighter)):
        fight.rules.take_turn(fight, fighter)
    if ground:
        perils.keep_aloft(ground)


def _end_round(fight: RuledFight[S], fighter: Fighter[S]) -> None:
    if fighter.exit:
        return
    if fight.ground and (fight.position.hazards or fighter.footing is not Footing.FIRM):
        perils.end_round(fight.ground, fighter)
    fight.rules.end_round(fight, fighter)
    if fight.ground and fighter.footing is not Footing.FIRM:
        perils.keep_aloft(fight.ground)


def _next_round(fight: RuledFight[Any]) -> None:
    position = fight.position
    for fighter in position.fighters:
        if fighter.states:
            fighter.states = tuple(s for s in fighter.states if s.last_round is None or s.last_round > position.round)
    if position.round >= position.max_rounds:
        position.stopped = True
    else:
        position.round += 1
        position.stage, position.index, position.order = Stage.ORDER, 0, ()
