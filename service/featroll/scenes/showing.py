"""From a fight that has stopped to the scene that the caller sees and keeps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from featroll.core.any_game import keep_any
from featroll.core.characters import Meter
from featroll.core.errors import MoreRollsNeeded
from featroll.core.judge import Judge
from featroll.core.model import Json
from featroll.core.text import one_line
from featroll.scenes import states
from featroll.scenes.fighters import Fighter, Footing, Role
from featroll.scenes.loop import Pause
from featroll.scenes.offering import health_of, prompt_of
from featroll.scenes.position import Stage
from featroll.scenes.results import Combatant, FollowUp, PlayResult, Scene, State, Turn, Unit
from featroll.scenes.rules import RuledFight
from featroll.scenes.saving import document_of
from featroll.scenes.words import public


@contextmanager
def telling_so_far(fight: RuledFight[Any]) -> Iterator[None]:
    """A table that rolls its own dice wants to hear what one throw did before it makes the next."""
    try:
        yield
    except MoreRollsNeeded as error:
        error.extras["soFar"] = [line for event in fight.events if (line := event.summary)]
        raise


def played(fight: RuledFight[Any], pause: Pause[Any], judge: Judge) -> PlayResult:
    scene = scene_of(fight, pause, judge)
    judge.note(outlook := in_words(fight, pause))
    news = fight.events[-1].summary if fight.events and not scene.over else ""
    return PlayResult(
        scene=scene,
        events=[each.as_event() for each in fight.events],
        **judge.report_roll(f"{news[:180]} {outlook}".strip()),
    )


def in_words(fight: RuledFight[Any], pause: Pause[Any]) -> str:
    scene = fight.position
    when = f"{fight.rules.round_word} {scene.round}"
    if pause.waiting:
        return f"It is {when}." + ("" if pause.waiting.fighter.hidden else f" {public(pause.waiting.question)}")
    return f"The fight is over in {when}, " + (f"won by {scene.winner}." if scene.winner else "with no winner.")


def scene_of(fight: RuledFight[Any], pause: Pause[Any], judge: Judge) -> Scene:
    present = [each for each in fight.fighters if not each.leaving]
    combatants = [combatant_of(fight, fighter, judge) for fighter in present]
    documents = {id(each.sheet): shown.character.document for each, shown in zip(present, combatants, strict=True)}
    document = document_of(fight, pause, documents, judge)
    scene = Scene(
        snapshot=None,
        document=document,
        combatants=combatants,
        order=order_of(fight),
        state_names=list(fight.rules.states),
        prompt=prompt_of(fight, pause.waiting) if pause.waiting else None,
        follow_ups=[] if pause.waiting else [each for one in combatants for each in _follow_ups(fight, one)],
        **in_the_open(fight),
    )
    judge.store("scene", document, document, scene)
    return scene


def in_the_open(fight: RuledFight[Any]) -> Json:
    """The fields of a scene that everyone may see."""
    position, ground = fight.position, fight.ground
    return {
        "game": fight.game,
        "round": position.round,
        "move": fight.move,
        "round_word": fight.rules.round_word,
        "over": position.over,
        "winner": position.winner,
        "mapped": position.mapped,
        "unit": ground and Unit(name=ground.unit.name, plural=ground.unit.plural, meters=ground.unit.meters),
        "things": list(position.things),
        "hazards": list(position.hazards),
    }


def order_of(fight: RuledFight[Any]) -> list[Turn]:
    position = fight.position
    played_turns = len(position.order) if position.stage is Stage.END_ROUND else position.index
    return [
        Turn(combatant=turn.combatant, label=fight.rules.turn_label(turn), done=n < played_turns)
        for n, turn in enumerate(position.order)
        if not fight.fighter(turn.combatant).leaving
    ]


def combatant_of(fight: RuledFight[Any], fighter: Fighter[Any], judge: Judge) -> Combatant:
    rules = fight.rules
    return Combatant(
        auto=fighter.auto,
        hidden=fighter.hidden,
        orders=fighter.orders,
        meters=[Meter(name=name, current=current, full=full) for name, current, full in rules.meters(fight, fighter)],
        states=states_of(fight, fighter, partial(state_in_words, fight)),
        powers=list(rules.powers(fight, fighter)),
        character=keep_any(judge, fighter.own_sheet),
        **at_a_glance(fight, fighter),
    )


def at_a_glance(fight: RuledFight[Any], fighter: Fighter[Any]) -> Json:
    """The fields of a combatant that everyone may see."""
    return {
        "id": fighter.id,
        "name": fighter.name,
        "side": fighter.side,
        "role": Role.BYSTANDER if fighter.bystander else Role.FIGHTER,
        "at": fighter.at.place if fight.position.mapped else None,
        "cover": fighter.cover,
        "standing": fight.is_standing(fighter),
        "health": health_of(fight, fighter),
    }


def states_of(fight: RuledFight[Any], fighter: Fighter[Any], words: Callable[[states.State], str]) -> list[State]:
    """Those that `words` gives no label are left out."""
    every = [*(kind() for kind in fight.rules.lasting_states(fight, fighter)), *fighter.states]
    shown = [State(name=state.title or state.name, label=label) for state in every if (label := words(state))]
    if fighter.exit:
        shown.append(State(name=fighter.exit.name, label=f"{fighter.exit.label}, and out of the fight"))
    if fighter.footing is not Footing.FIRM and fight.ground:
        label = f"{fighter.footing.label}, {fight.ground.unit.words(fighter.at.z)} up"
        shown.append(State(name=fighter.footing.name, label=label))
    return shown


def _follow_ups(fight: RuledFight[Any], shown: Combatant) -> Iterator[FollowUp]:
    character = {"character": {"document": shown.character.document}}
    for call in fight.rules.follow_ups(fight, fight.fighter(shown.id)):
        given = character | call.input
        yield FollowUp(
            combatant=shown.id, operation=call.operation, input=given, reason=call.reason, optional=call.optional
        )


def state_in_words(fight: RuledFight[Any], state: states.State) -> str:
    other = fight.fighter(state.other).name if state.other else "someone"
    label = state.label.format_map(vars(state) | {state.other_field or "": other})
    until = state.until
    if state.until_turn_of:
        until = f"until {fight.fighter(state.until_turn_of).name}'s next turn"
    elif state.last_round is not None:
        until = f"until the end of {fight.rules.round_word} {state.last_round}"
    return one_line(f"{label}, {until}")
