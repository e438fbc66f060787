"""Between a fight's position and the fields of its document."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from featroll.core.characters import BaseSheet
from featroll.core.json import from_json
from featroll.core.judge import Judge
from featroll.core.model import Json
from featroll.scenes.document import (
    FORMAT,
    SavedEdit,
    SavedFighter,
    SavedPosition,
    SavedScene,
    SavedState,
    SavedTurn,
    not_a_scene,
    write_document,
)
from featroll.scenes.fighters import DelayedTurn, Fighter, Turn
from featroll.scenes.loop import Pause
from featroll.scenes.position import Position
from featroll.scenes.rules import RuledFight, SceneRules
from featroll.scenes.states import JudgesOwn, State, by_name

# These fields are the same in a fight as in its document.
_OF_A_FIGHTER = ("id", "side", "auto", "leaving", "hidden", "orders", "bystander", "exit")
_OF_A_PLACE = ("footing", "cover", "behind", "moved", "momentum", "fallen")
_OF_A_POSITION = ("max_rounds", "round", "stage", "index", "over", "winner", "stopped", "paused", "mapped")
_OF_A_STATE = ("last_round", "until_turn_of", "title")
_getter = cache(attrgetter)


def _copied(source: object, names: tuple[str, ...]) -> Json:
    return dict(zip(names, _getter(*names)(source), strict=True))


def position_from(
    saved: SavedPosition, rules: SceneRules[Any], sheet: type[BaseSheet], before: Sequence[Fighter[Any]]
) -> Position[Any]:
    """An edit leaves out a sheet that is as it was `before`."""
    fighters, kinds = [], {**rules.states, **by_name(JudgesOwn)}
    for n, each in enumerate(saved.fighters):
        if (each.character is None and n >= len(before)) or any(s.name not in kinds for s in each.states):
            raise not_a_scene()
        own = before[n].own_sheet if each.character is None else sheet.from_stored(each.character)
        states = tuple(_state_from(kinds[state.name], state) for state in each.states)
        fighter = Fighter(sheet=own, states=states, at=each.at.point, **_copied(each, _OF_A_FIGHTER + _OF_A_PLACE))
        fighter.rename(each.called or own.name)
        fighters.append(fighter)
    order = tuple((DelayedTurn if turn.delayed else Turn)(turn.combatant, turn.number) for turn in saved.order)
    things, hazards = tuple(saved.things), tuple(saved.hazards)
    return Position(fighters, order=order, things=things, hazards=hazards, **_copied(saved, _OF_A_POSITION))


def _state_from(kind: type[State], saved: SavedState) -> State:
    more = {name: value for name, value in saved.more.items() if name in kind.more_fields}
    return kind.given(saved.amount, saved.other, **_copied(saved, _OF_A_STATE), **more)


def document_of(fight: RuledFight[Any], pause: Pause[Any], documents: Mapping[int, str], judge: Judge) -> str:
    """`documents` are those of the sheets that have been written out already, by each sheet's `id`."""
    dice, replies = fight.script.used() if pause.waiting else ([], [])
    edits = fight.script.edits if pause.waiting else {}
    scene = SavedScene(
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
    return write_document(scene)


def _fields(position: Position[Any], documents: Mapping[int, str], before: list[Fighter[Any]]) -> Json:
    fighters = [
        SavedFighter(
            character=None
            if n < len(before) and before[n].own_sheet == each.own_sheet
            else from_json(documents.get(id(each.sheet)) or each.own_sheet.to_document()),
            states=[_saved_state(state) for state in each.states],
            called=each.own_name and each.name,
            at=each.at.place,
            **_copied(each, _OF_A_FIGHTER + _OF_A_PLACE),
        )
        for n, each in enumerate(position.fighters)
    ]
    order = [SavedTurn(**turn._asdict(), delayed=isinstance(turn, DelayedTurn)) for turn in position.order]
    scenery = {"things": list(position.things), "hazards": list(position.hazards)}
    return {"fighters": fighters, "order": order} | scenery | _copied(position, _OF_A_POSITION)


def _saved_state(state: State) -> SavedState:
    amount, other = state.terms()
    more = {name: getattr(state, name) for name in state.more_fields}
    return SavedState(name=state.name, amount=amount, other=other, more=more, **_copied(state, _OF_A_STATE))
