"""The Judge's changes to one combatant."""

from typing import Annotated, Any

from pydantic import Field

from featroll.core.any_game import AnyCharacterInput, game_sheet
from featroll.core.errors import FeatrollError, InvalidInput, need
from featroll.core.model import Model, Name, Shift, Signed
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.unused import unwanted
from featroll.scenes.document import Rounds
from featroll.scenes.fighters import Fighter
from featroll.scenes.inputs import Id, admit
from featroll.scenes.position import Position
from featroll.scenes.rules import RuledFight
from featroll.scenes.showing import state_in_words
from featroll.scenes.states import State


class NewState(Model):
    """A state to put a combatant in."""

    name: Name
    """One of the scene's `stateNames`, in any case."""
    rounds: Rounds | None = None
    """How many rounds it lasts, counting this one if they have yet to act in it. Without it, the rules end it."""
    amount: Shift | None = None
    """Its size, for a state that has one, such as a shift."""
    other: Id | None = None
    """The other combatant, for a state that has one, such as who holds them."""


class NewMeter(Model):
    """The points that a combatant is to have."""

    name: Name
    """The name of one of their `meters`, in any case."""
    current: Signed
    """The points that they have left. The full value stays as it is, and this may not pass it."""


class Change(Model):
    """Changes to one combatant, made in the order `character`, `meters`, `clearStates`, `setStates`."""

    combatant: Id
    """Their id."""
    character: AnyCharacterInput | None = None
    """A character to take the place of theirs, such as the same one after healing."""
    side: Id | None = None
    """The side that they go over to."""
    auto: bool | None = None
    """Whether they play themselves from now on."""
    meters: Annotated[list[NewMeter], Field(max_length=20)] = []
    """Points to set, such as Health after a wound that the scene did not deal."""
    set_states: Annotated[list[NewState], Field(max_length=20)] = []
    """States to put them in."""
    clear_states: Annotated[list[Name], Field(max_length=20)] = []
    """The names of states to take them out of."""


def find(position: Position[Any], id: str, field: str) -> Fighter[Any]:
    fighters = {fighter.id: fighter for fighter in position.fighters if not fighter.leaving}
    if id not in fighters:
        raise InvalidInput(f"The scene has no combatant {quoted(id)}.", field, nearest(id, fighters))
    return fighters[id]


def make_change(fight: RuledFight[Any], change: Change, acting: Fighter[Any] | None) -> None:
    """`acting` is whoever is in the middle of their turn."""
    fighter = find(fight.position, change.combatant, "combatant")
    if change.character:
        fighter.replace_sheet(game_sheet(fight.judge, change.character, fight.game, "character"))
        admit(fight, fighter, "")
        fight.tell("edit", fighter, "The Judge changes {}'s sheet.", fighter.name)
    if change.side is not None:
        fighter.side = change.side
        fight.tell("edit", fighter, "{} is now on the side {}.", fighter.name, fighter.side)
    if change.auto is not None:
        fighter.auto = change.auto
        fight.tell("edit", fighter, "{} {} on auto.", fighter.name, "now plays" if change.auto else "no longer plays")
    for n, meter in enumerate(change.meters):
        _set_meter(fight, fighter, meter, f"meters.{n}")
    for n, name in enumerate(change.clear_states):
        _clear_state(fight, fighter, name, f"clearStates.{n}")
    has_acted = not fight.position.has_yet_to_act(fighter, begun=fighter is acting)
    for n, state in enumerate(change.set_states):
        _set_state(fight, fighter, state, f"setStates.{n}", has_acted=has_acted)


def _set_meter(fight: RuledFight[Any], fighter: Fighter[Any], new: NewMeter, at: str) -> None:
    fulls = {name: full for name, _, full in fight.rules.meters(fight, fighter)}
    name = next((name for name in fulls if fold(name) == fold(new.name)), None)
    if name is None:
        raise InvalidInput(f"{fighter.name} has no meter {quoted(new.name)}.", f"{at}.name", list(fulls))
    if (full := fulls[name]) is not None and new.current > full:
        detail = f"{fighter.name}'s full {name} is {full:,}. To raise that, replace the character."
        raise InvalidInput(detail, f"{at}.current")
    try:
        fight.rules.set_meter(fight, fighter, name, new.current)
    except FeatrollError as error:
        error.field = f"{at}.current"
        raise
    fight.tell("edit", fighter, "The Judge sets {}'s {} to {:,}.", fighter.name, name, new.current)


def _kind_of_state(fight: RuledFight[Any], typed: str, field: str) -> type[State]:
    for name, kind in fight.rules.states.items():
        if fold(name) == fold(typed):
            return kind
    close = nearest(typed, fight.rules.states) or list(fight.rules.states)[:5]
    raise InvalidInput(f"This game has no state {quoted(typed)}.", field, close)


def _set_lasting(fight: RuledFight[Any], fighter: Fighter[Any], kind: type[State], field: str, *, on: bool) -> None:
    try:
        fight.rules.set_lasting(fight, fighter, kind, on)
    except FeatrollError as error:
        error.field = field
        raise


def _clear_state(fight: RuledFight[Any], fighter: Fighter[Any], typed: str, field: str) -> None:
    kind = _kind_of_state(fight, typed, field)
    if fighter.has(kind):
        fighter.lose(kind)
    elif kind in fight.rules.lasting_states(fight, fighter):
        _set_lasting(fight, fighter, kind, field, on=False)
    else:
        raise InvalidInput(f"{fighter.name} is not in the state {kind.name}.", field)
    fight.tell("edit", fighter, "The Judge clears {} from {}.", fold(kind.name).title(), fighter.name)


def _set_state(fight: RuledFight[Any], fighter: Fighter[Any], new: NewState, at: str, *, has_acted: bool) -> None:
    kind = _kind_of_state(fight, new.name, f"{at}.name")
    for field, value, has_it in (("amount", new.amount, kind.amount_field), ("other", new.other, kind.other_field)):
        if has_it:
            need(value, f"{at}.{field}", f"for {kind.name}")
        else:
            unwanted(f"for {kind.name}", **{f"{at}.{field}": value})
    if new.other and find(fight.position, new.other, f"{at}.other") is fighter:
        raise InvalidInput("`other` must be another combatant.", f"{at}.other")
    last_round = fight.round + new.rounds - (0 if has_acted else 1) if new.rounds else None
    state = kind.given(new.amount, new.other, last_round)
    if kind.lasting:
        unwanted(f"for {kind.name}, which is kept on the sheet", **{f"{at}.rounds": new.rounds})
        _set_lasting(fight, fighter, kind, f"{at}.name", on=True)
    else:
        fighter.gain(state)
    fight.tell(
        "edit", fighter, "The Judge gives {} a state: {}.", fighter.name, state_in_words(fight, state), states=[kind]
    )
