"""The states that a combatant can be in, and what they mean for an attack on them."""

from featroll.scenes.fighters import Fighter
from featroll.scenes.states import Amount, Other, State, by_name
from featroll.systems.aberrant.combat.declaration import Stance, TargetState
from featroll.systems.aberrant.sheet import Sheet

_THIS_TURN = "until the end of the turn"


class Initiative(State):
    label, until = "Initiative {total}", "for the whole fight"
    secret = True
    total: Amount = 0


class TieBreak(State):
    label, until = "Number {place} of those with the same Initiative", "for the whole fight"
    secret = True
    place: Amount = 0


class Yielded(State):
    label, until = "Has yielded", _THIS_TURN


class Holding(State):
    label, until = "Holding their action", "until they go first in the next turn"


class DefenseWorn(State):
    label, until = "Defense lowered by earlier attackers ({attackers})", _THIS_TURN
    attackers: Amount = 0


class Dodging(State):
    label, until = "Dodging", _THIS_TURN


class AllOut(State):
    label, until = "No Defense after attacking all-out", _THIS_TURN


class Aiming(State):
    label, until = "Aiming at {target} ({turns})", "until they do anything else"
    turns: Amount = 0
    target: Other = None


class Surprised(State):
    label, until = "Surprised, with no Defense", _THIS_TURN


class Immobilized(State):
    label, until = "Immobilized", "until the Storyteller frees them"


class Prone(State):
    label, until = "Prone", "until they stand up"


class Incapacitated(State):
    label, until = "Incapacitated", "until they are healed"
    lasting = True


STATES = by_name(
    Initiative,
    TieBreak,
    Yielded,
    Holding,
    DefenseWorn,
    Dodging,
    AllOut,
    Aiming,
    Surprised,
    Immobilized,
    Prone,
    Incapacitated,
)
ENDS_WITH_THE_TURN = frozenset(kind for kind in STATES.values() if kind.until == _THIS_TURN)

_NO_DEFENSE = {
    Surprised: TargetState.SURPRISED,
    Immobilized: TargetState.IMMOBILIZED,
    AllOut: TargetState.ALL_OUT_ATTACKING,
}
_BEARING_ON_ATTACKS = (*_NO_DEFENSE, DefenseWorn, Dodging, Prone)
_READY = Stance()


def can_act(fighter: Fighter[Sheet]) -> bool:
    return not fighter.sheet.incapacitated and not fighter.state(Immobilized)


def fall(fighter: Fighter[Sheet]) -> None:
    """They keep only their place in the order, in case they are healed."""
    fighter.states = tuple(state for state in fighter.states if isinstance(state, Initiative | TieBreak))


def stance_of(target: Fighter[Sheet]) -> Stance:
    if not target.has(*_BEARING_ON_ATTACKS):
        return _READY
    kinds = [type(state) for state in target.states]
    helpless = next((state for kind, state in _NO_DEFENSE.items() if kind in kinds), None)
    return Stance(
        earlier_attackers=max(target.get(DefenseWorn).attackers, 0),
        dodge=Dodging in kinds and not helpless,
        state=helpless,
        prone=Prone in kinds,
    )
