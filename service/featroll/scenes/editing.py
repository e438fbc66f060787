"""The Judge's changes to a scene."""

from typing import Annotated, Any

from pydantic import Field

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.judge import Judge
from featroll.core.operation import RollingInput, mutation
from featroll.core.text import quoted
from featroll.scenes.changes import Change, find, make_change
from featroll.scenes.document import MOST_COMBATANTS, Rounds
from featroll.scenes.examples import SCENE
from featroll.scenes.fighters import Fighter, Id
from featroll.scenes.ground.impacts import replace_thing
from featroll.scenes.ground.perils import keep_aloft
from featroll.scenes.line_up import CombatantInput, Newcomer, bring_in, check_size, newcomers
from featroll.scenes.loop import play
from featroll.scenes.opening import NextMove, live_fight, open_scene
from featroll.scenes.placing import Setting
from featroll.scenes.position import Position, Stage
from featroll.scenes.prompts import PromptKind, Waiting
from featroll.scenes.results import PlayResult
from featroll.scenes.rules import RuledFight
from featroll.scenes.scenery import MOST_HAZARDS, MOST_THINGS
from featroll.scenes.script import GO_ON, Script
from featroll.scenes.showing import played, telling_so_far
from featroll.scenes.words import Secret, Words


class EditInput(Setting, NextMove, RollingInput):
    """The Judge's changes. They are made in the order `remove`, `add`, `things`, `hazards`, `changes`, `end`."""

    add: Annotated[list[CombatantInput], Field(max_length=MOST_COMBATANTS)] = []
    """Combatants who join. They take their first turn in the next round."""
    remove: Annotated[list[Id], Field(max_length=MOST_COMBATANTS + MOST_THINGS + MOST_HAZARDS)] = []
    """The ids of combatants who leave, and of things and hazards that go."""
    changes: Annotated[list[Change], Field(max_length=MOST_COMBATANTS)] = []
    """Changes to those who are there."""
    max_rounds: Rounds | None = None
    """A new last round."""
    end: bool = False
    """End the fight now, as it stands."""


@mutation(example={"scene": SCENE, "changes": [{"combatant": "heron", "auto": True}], "seed": "1"})
def edit(given: EditInput, judge: Judge) -> PlayResult:
    """Add or remove combatants, replace a character, set their points or states, or end the fight.

    The changes are made to the fight as the table sees it, so whatever has been announced stands. Play then goes on to
    the next decision. A fight that was over begins again if two sides now stand.
    """
    seen = open_scene(given, judge).fight(judge)
    pause = play(seen)
    given.check(seen, pause.waiting)
    waiting, script = pause.waiting, seen.script
    has_news = bool(seen.events or script.used()[0])
    at_start = not waiting or (waiting.kind is PromptKind.ACTION and script.prompts == 1 and not has_news)
    under_way = not at_start and not seen.position.paused
    actor = seen.fighter(seen.turn.combatant) if under_way and seen.position.stage is Stage.TAKE_TURN else None
    foes = seen.foes(actor) if actor else []
    fight = _edited(given, seen, actor, judge)
    if waiting and under_way and not given.end and not _lapses(fight, waiting, actor, foes):
        # The step is replayed up to its prompt as it was, and only there do the changes come in.
        replay = Script(judge, *script.used(), script.edits | {script.prompts: fight.position})
        replay.new_edit, events = script.prompts, fight.events
        fight = RuledFight(seen.rules, pause.saved, replay, judge)
        fight.report_edit(events)
    else:
        if actor and has_news:  # what they did with their turn stands, and the rest of it is lost
            fight.position.stage, fight.position.index = Stage.BEGIN_TURN, fight.position.index + 1
        fight.position.see_off()
    fight.move = seen.move + 1
    with telling_so_far(fight):
        result = played(fight, play(fight), judge)
    if fight.script.edits and len(result.scene.document.encode()) > 2 * judge.limits.max_scene_bytes:
        raise judge.limits.exceeded("max_scene_bytes", "Answer the prompt first, since this edit has too many bytes")
    return result


def _edited(given: EditInput, seen: RuledFight[Any], actor: Fighter[Any] | None, judge: Judge) -> RuledFight[Any]:
    position = seen.position
    scenery = {each.id for each in (*position.things, *position.hazards)}
    leavers = [_send_off(position, id, f"remove.{n}") for n, id in enumerate(given.remove) if id not in scenery]
    arrivals = newcomers(judge, seen.game, given.add, position.fighters, "add")
    joining = [fighter for fighter, _, _ in arrivals]
    for fighter in joining:
        _free_id(position, fighter.id)
    position.fighters += joining
    if not 1 <= sum(not each.leaving for each in position.fighters) <= MOST_COMBATANTS:
        raise InvalidInput(f"A scene has from 1 to {MOST_COMBATANTS} combatants.", "add" if joining else "remove")
    position.paused = False
    fight = live_fight(seen.rules, position, judge)
    for fighter in leavers:
        fight.tell("edit", None, "{}", (Secret if fighter.hidden else Words)("{} leaves the fight.", fighter.name))
    _set_the_stage(fight, given, arrivals)
    for fighter in joining:
        fight.tell("edit", fighter, "{} joins the fight, on the side {}.", fighter.name, fighter.side)
    for n, change in enumerate(given.changes):
        try:
            make_change(fight, change, actor)
        except FeatrollError as error:
            raise error.under(f"changes.{n}") from None
    if joining or any(change.character for change in given.changes):
        check_size(fight, "add" if joining else "changes")
    if fight.ground:
        keep_aloft(fight.ground)
    _set_ending(fight, given)
    return fight


def _set_the_stage(fight: RuledFight[Any], given: EditInput, arrivals: list[Newcomer]) -> None:
    position = fight.position
    scenery = {each.id: each for each in (*position.things, *position.hazards)}
    for id in dict.fromkeys(id for id in given.remove if id in scenery):
        replace_thing(fight, id, None)
        position.hazards = tuple(hazard for hazard in position.hazards if hazard.id != id)
        fight.tell("edit", None, "The Judge takes away {}.", scenery.pop(id))
    for fighter, _, at in arrivals:
        if fighter.id in scenery:
            raise InvalidInput(f"Something else in the scene has the id {quoted(fighter.id)}.", f"{at}.id")
    bring_in(fight, arrivals, given)
    for each in (*position.things, *position.hazards):
        if scenery.get(each.id) != each:
            fight.tell("edit", None, "The Judge {} {}.", "changes" if each.id in scenery else "adds", each)


def _send_off(position: Position[Any], id: str, field: str) -> Fighter[Any]:
    fighter = find(position, id, field)
    fighter.leaving = fighter.auto = True
    position.forget(fighter)
    return fighter


def _free_id(position: Position[Any], id: str) -> None:
    """A newcomer may take the id of someone who is still on their way out."""
    for n, leaver in enumerate(position.fighters):
        if leaver.id == id:
            leaver.id = f"{id} (left as number {n + 1} in the line-up)".ljust(101, ".")  # longer than a caller's id
            position.order = tuple(t._replace(combatant=leaver.id) if t.combatant == id else t for t in position.order)


def _lapses(fight: RuledFight[Any], waiting: Waiting, actor: Fighter[Any] | None, foes: list[Fighter[Any]]) -> bool:
    """Whether the changes leave no sense in an action that has not been rolled. One that has is always finished.

    `foes` were the actor's before the changes. A friend may be reacting too, to an area or a mind control.
    """
    if waiting.moves == [GO_ON]:
        return True
    if actor is None or waiting.kind is PromptKind.CHOICE:
        return False
    if not fight.can_act(actor):
        return True
    if waiting.kind is PromptKind.REACTION:
        return waiting.fighter.leaving or (waiting.fighter in foes and waiting.fighter not in fight.foes(actor))
    return bool(foes) and not fight.foes(actor)


def _set_ending(fight: RuledFight[Any], given: EditInput) -> None:
    position = fight.position
    if given.max_rounds:
        if given.max_rounds < position.round:
            raise InvalidInput(f"The scene is already in round {position.round}.", "maxRounds")
        position.max_rounds, position.stopped = given.max_rounds, False
    if given.end:
        position.stopped = True
        fight.tell("edit", None, "The Judge ends the fight.")
    if len(fight.sides_standing()) > 1 and not position.stopped:
        position.over, position.winner = False, None
