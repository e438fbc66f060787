"""The Judge's changes to one combatant."""

from typing import Annotated, Any

from pydantic import Field

from featroll.core.any_game import AnyCharacterInput, game_sheet
from featroll.core.errors import FeatrollError, InvalidInput, need
from featroll.core.model import Model, Name, Shift, Signed
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.unused import unwanted
from featroll.scenes.document import Rounds
from featroll.scenes.fighters import Cover, Fighter, Footing, Id, Orders
from featroll.scenes.line_up import admit
from featroll.scenes.placing import ground_of, stand
from featroll.scenes.points import Place
from featroll.scenes.position import Position
from featroll.scenes.rules import RuledFight
from featroll.scenes.showing import state_in_words
from featroll.scenes.states import JudgesOwn, State
from featroll.scenes.words import Secret

_MOST_STATES = 200


class NewState(Model):
    """A state to put a combatant in."""

    name: Name
    """One of the scene's `stateNames`, in any case, or a name of your own, which no rule reads."""
    own: bool = False
    """Whether the name is your own. It is needed only for one that has no time limit, or is close to a game's."""
    rounds: Rounds | None = None
    """How many rounds it lasts, counting this one if they have yet to act in it. Without it, the rules end it."""
    until_turn_of: Id | None = None
    """In place of `rounds`: the combatant whose next turn ends it."""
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
    hidden: bool | None = None
    """Whether they are hidden from other sides."""
    orders: Orders | None = None
    """New standing orders. One that is left out stays as it is."""
    at: Place | None = None
    """Where to put them. It gives the scene a map, and takes them out of any cover."""
    cover: Cover | None = None
    """Their cover against ranged attacks, until they move."""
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
    if change.hidden is not None:
        fighter.hidden = change.hidden
        fight.tell("edit", fighter, "{} is {}.", fighter.name, "hidden" if change.hidden else "in plain sight")
    if change.orders:
        fighter.orders = fighter.orders.but(**change.orders.model_dump(exclude_unset=True, by_alias=False))
        fight.tell("edit", fighter, "{} has new standing orders.", fighter.name)
    _reposition(fight, fighter, change)
    for n, meter in enumerate(change.meters):
        _set_meter(fight, fighter, meter, f"meters.{n}")
    for n, name in enumerate(change.clear_states):
        _clear_state(fight, fighter, name, f"clearStates.{n}")
    has_acted = not fight.position.has_yet_to_act(fighter, begun=fighter is acting)
    for n, state in enumerate(change.set_states):
        _set_state(fight, fighter, state, f"setStates.{n}", has_acted=has_acted)


def _reposition(fight: RuledFight[Any], fighter: Fighter[Any], change: Change) -> None:
    if change.at:
        moves = change.at.point != fighter.at
        stand(fight, fighter, change.at.point, "at")
        if moves:
            fight.tell("edit", fighter, "The Judge moves {}.", fighter.name)
    if change.cover and change.cover is not fighter.cover:
        ground_of(fight, "cover")
        fighter.cover, fighter.behind = change.cover, None
        amount = "no" if change.cover is Cover.NONE else change.cover.lower()
        fight.tell("edit", fighter, "{} has {} cover.", fighter.name, amount)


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
    fight.tell("edit", fighter, "The Judge sets {}'s {}{}.", fighter.name, name, Secret(" to {:,}", new.current))


def _kind_of_state(fight: RuledFight[Any], typed: str, field: str) -> type[State]:
    for name, kind in fight.rules.states.items():
        if fold(name) == fold(typed):
            return kind
    close = nearest(typed, fight.rules.states) or list(fight.rules.states)[:5]
    raise InvalidInput(f"This game has no state {quoted(typed)}.", field, close)


def _kind_to_set(fight: RuledFight[Any], new: NewState, field: str) -> type[State]:
    """A slip of the pen must not become a state that does nothing."""
    is_timed = bool(new.rounds or new.until_turn_of)
    if new.own or (is_timed and not nearest(new.name, fight.rules.states, least=80)):
        return JudgesOwn
    try:
        return _kind_of_state(fight, new.name, field)
    except InvalidInput as error:
        raise InvalidInput(f"{error.detail} For a state of your own, add `own`.", field, error.suggestions) from None


def _set_lasting(fight: RuledFight[Any], fighter: Fighter[Any], kind: type[State], field: str, *, on: bool) -> None:
    try:
        fight.rules.set_lasting(fight, fighter, kind, on)
    except FeatrollError as error:
        error.field = field
        raise


def _clear_state(fight: RuledFight[Any], fighter: Fighter[Any], typed: str, field: str) -> None:
    if fighter.exit and fold(typed) == fold(fighter.exit):
        fighter.exit = None
        fight.tell("edit", fighter, "{} is back in the fight.", fighter.name)
        return
    if own := next((state for state in fighter.states if state.title and fold(state.title) == fold(typed)), None):
        fighter.states = tuple(state for state in fighter.states if state is not own)
        fight.tell("edit", fighter, "The Judge clears {} from {}.", own.title, fighter.name)
        return
    kind = _kind_of_state(fight, typed, field)
    if fighter.has(kind):
        fighter.lose(kind)
    elif kind in fight.rules.lasting_states(fight, fighter):
        _set_lasting(fight, fighter, kind, field, on=False)
    else:
        raise InvalidInput(f"{fighter.name} is not in the state {kind.name}.", field)
    fight.tell("edit", fighter, "The Judge clears {} from {}.", fold(kind.name).title(), fighter.name)


def _set_state(fight: RuledFight[Any], fighter: Fighter[Any], new: NewState, at: str, *, has_acted: bool) -> None:
    if fold(new.name) == fold(Footing.FALLING) and fighter.at.z:
        fighter.footing = Footing.FALLING
        fight.tell("edit", fighter, "{} begins to fall.", fighter.name)
        return
    kind = _kind_to_set(fight, new, f"{at}.name")
    for field, value, has_it in (("amount", new.amount, kind.amount_field), ("other", new.other, kind.other_field)):
        if has_it:
            need(value, f"{at}.{field}", f"for {kind.name}")
        else:
            unwanted(f"for {kind.name}", **{f"{at}.{field}": value})
    if new.other and find(fight.position, new.other, f"{at}.other") is fighter:
        raise InvalidInput("`other` must be another combatant.", f"{at}.other")
    last_round = fight.round + new.rounds - (0 if has_acted else 1) if new.rounds else None
    if new.until_turn_of:
        unwanted("beside `untilTurnOf`", **{f"{at}.rounds": new.rounds})
        find(fight.position, new.until_turn_of, f"{at}.untilTurnOf")
    title = new.name.strip() if kind is JudgesOwn else ""
    state = kind.given(new.amount, new.other, last_round, until_turn_of=new.until_turn_of, title=title)
    if kind.lasting:
        limits = {f"{at}.rounds": new.rounds, f"{at}.untilTurnOf": new.until_turn_of}
        unwanted(f"for {kind.name}, which is kept on the sheet", **limits)
        _set_lasting(fight, fighter, kind, f"{at}.name", on=True)
    elif len(fighter.states) >= _MOST_STATES:
        raise InvalidInput(f"{fighter.name} is already in {_MOST_STATES} states. Clear one first.", f"{at}.name")
    else:
        fighter.gain(state)
    if title:
        fight.judge.note("{} is a state of the Judge's own, which no rule reads.", quoted(title))
    fight.tell(
        "edit", fighter, "The Judge gives {} a state: {}.", fighter.name, state_in_words(fight, state), states=[state]
    )
