"""From a fight that has stopped to the scene that the caller sees and keeps."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from featroll.core.any_game import keep_any
from featroll.core.characters import Meter
from featroll.core.errors import MoreRollsNeeded
from featroll.core.json import from_json
from featroll.core.judge import Judge
from featroll.core.model import Json
from featroll.core.shapes import members
from featroll.core.text import one_line
from featroll.scenes import states
from featroll.scenes.document import FORMAT, SavedEdit, SavedFighter, SavedScene, SavedState, SavedTurn, write_document
from featroll.scenes.fighters import Fighter
from featroll.scenes.loop import Pause
from featroll.scenes.position import Position, Stage
from featroll.scenes.prompts import PromptKind, Waiting
from featroll.scenes.results import Combatant, FollowUp, Option, PlayResult, Prompt, Scene, State, Turn
from featroll.scenes.rules import RuledFight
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
    position = fight.position
    present = {each.id: each for each in position.fighters if not each.leaving}
    combatants = [_combatant(fight, fighter, judge) for fighter in present.values()]
    documents = {
        id(each.sheet): shown.character.document for each, shown in zip(present.values(), combatants, strict=True)
    }
    document = write_document(_saved(fight, pause, documents, judge))
    played_turns = len(position.order) if position.stage is Stage.END_ROUND else position.index
    scene = Scene(
        snapshot=None,
        document=document,
        game=fight.game,
        round=position.round,
        move=fight.move,
        round_word=fight.rules.round_word,
        over=position.over,
        winner=position.winner,
        combatants=combatants,
        order=[
            Turn(combatant=turn.combatant, label=fight.rules.turn_label(turn), done=n < played_turns)
            for n, turn in enumerate(position.order)
            if turn.combatant in present
        ],
        state_names=list(fight.rules.states),
        prompt=_prompt(fight, pause.waiting) if pause.waiting else None,
        follow_ups=[] if pause.waiting else [each for one in combatants for each in _follow_ups(fight, one)],
    )
    judge.store("scene", document, document, scene)
    return scene


def _saved(fight: RuledFight[Any], pause: Pause[Any], documents: dict[int, str], judge: Judge) -> SavedScene:
    dice, replies = fight.script.used() if pause.waiting else ([], [])
    edits = fight.script.edits if pause.waiting else {}
    return SavedScene(
        format=FORMAT,
        system="scene",
        game=fight.game,
        house_rules=judge.house.name or "",
        move=fight.move,
        dice=dice,
        replies=replies,
        edits=[SavedEdit(prompt=n, **_fields(each, documents, pause.saved.fighters)) for n, each in edits.items()],
        **_fields(pause.saved, documents, []),
    )


def _fields(position: Position[Any], documents: dict[int, str], before: list[Fighter[Any]]) -> Json:
    fighters = [
        SavedFighter(
            id=each.id,
            side=each.side,
            auto=each.auto,
            character=None
            if n < len(before) and before[n].own_sheet == each.own_sheet
            else from_json(documents.get(id(each.sheet)) or each.own_sheet.to_document()),
            states=[_saved_state(state) for state in each.states],
            leaving=each.leaving,
            called=each.own_name and each.name,
            hidden=each.hidden,
            orders=each.orders,
        )
        for n, each in enumerate(position.fighters)
    ]
    plain = ("max_rounds", "round", "stage", "index", "over", "winner", "stopped", "paused")
    order = [SavedTurn(combatant=turn.combatant, number=turn.number) for turn in position.order]
    return {"fighters": fighters, "order": order} | {name: getattr(position, name) for name in plain}


def _saved_state(state: states.State) -> SavedState:
    amount, other = state.terms()
    rest: Json = {"last_round": state.last_round, "until_turn_of": state.until_turn_of, "title": state.title}
    return SavedState(name=state.name, amount=amount, other=other, **rest)


def _combatant(fight: RuledFight[Any], fighter: Fighter[Any], judge: Judge) -> Combatant:
    rules = fight.rules
    every = [*(kind() for kind in rules.lasting_states(fight, fighter)), *fighter.states]
    return Combatant(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        auto=fighter.auto,
        hidden=fighter.hidden,
        orders=fighter.orders,
        standing=rules.is_standing(fight, fighter),
        meters=[Meter(name=name, current=current, full=full) for name, current, full in rules.meters(fight, fighter)],
        states=[State(name=state.title or state.name, label=state_in_words(fight, state)) for state in every],
        powers=list(rules.powers(fight, fighter)),
        character=keep_any(judge, fighter.own_sheet),
    )


def _follow_ups(fight: RuledFight[Any], shown: Combatant) -> Iterator[FollowUp]:
    character = {"character": {"document": shown.character.document}}
    for call in fight.rules.follow_ups(fight, fight.fighter(shown.id)):
        yield FollowUp(combatant=shown.id, operation=call.operation, input=character | call.input, reason=call.reason)


def state_in_words(fight: RuledFight[Any], state: states.State) -> str:
    other = fight.fighter(state.other).name if state.other else "someone"
    label = state.label.format_map(vars(state) | {state.other_field or "": other})
    until = state.until
    if state.until_turn_of:
        until = f"until {fight.fighter(state.until_turn_of).name}'s next turn"
    elif state.last_round is not None:
        until = f"until the end of {fight.rules.round_word} {state.last_round}"
    return one_line(f"{label}, {until}")


def _prompt(fight: RuledFight[Any], waiting: Waiting) -> Prompt:
    options = [
        Option(
            id=move.id,
            label=one_line(str(move.label)),
            action=move.action,
            target=move.target.id if move.target else None,
            power=move.power,
            chance=move.chance,
            takes_shift=move.shifts,
            inputs=list(members(move.takes)) if move.takes else [],
        )
        for move in waiting.moves
    ]
    fighter, question = waiting.fighter, one_line(str(waiting.question))
    decider = fight.master_of(fighter) if waiting.kind is PromptKind.ACTION else fighter
    return Prompt(combatant=fighter.id, decided_by=decider.id, kind=waiting.kind, question=question, options=options)
