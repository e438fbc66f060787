"""The states that a combatant can be in, and what they mean for an attack on them."""

from featroll.scenes.fighters import Fighter, StateKind
from featroll.systems.aberrant.combat.declaration import Stance, TargetState
from featroll.systems.aberrant.sheet import Sheet

_THIS_TURN = "until the end of the turn"
STATES = {
    "INITIATIVE": StateKind("Initiative {amount}", "for the whole fight"),
    "TIE_BREAK": StateKind("Number {amount} of those with the same Initiative", "for the whole fight"),
    "YIELDED": StateKind("Has yielded", _THIS_TURN),
    "HOLDING": StateKind("Holding their action", "until they go first in the next turn"),
    "DEFENSE_WORN": StateKind("Defense lowered by earlier attackers ({amount})", _THIS_TURN),
    "DODGING": StateKind("Dodging", _THIS_TURN),
    "ALL_OUT": StateKind("No Defense after attacking all-out", _THIS_TURN),
    "AIMING": StateKind("Aiming at {other} ({amount})", "until they do anything else"),
    "SURPRISED": StateKind("Surprised, with no Defense", _THIS_TURN),
    "IMMOBILIZED": StateKind("Immobilized", "until the Storyteller frees them"),
    "PRONE": StateKind("Prone", "until they stand up"),
    "INCAPACITATED": StateKind("Incapacitated", "until they are healed", lasting=True),
}
ENDS_WITH_THE_TURN = frozenset(name for name, kind in STATES.items() if kind.until == _THIS_TURN)

_NO_DEFENSE = {
    "SURPRISED": TargetState.SURPRISED,
    "IMMOBILIZED": TargetState.IMMOBILIZED,
    "ALL_OUT": TargetState.ALL_OUT_ATTACKING,
}
_BEARING_ON_ATTACKS = frozenset({*_NO_DEFENSE, "DEFENSE_WORN", "DODGING", "PRONE"})
_READY = Stance()


def can_act(fighter: Fighter[Sheet]) -> bool:
    return not fighter.sheet.incapacitated and not fighter.state("IMMOBILIZED")


def fall(fighter: Fighter[Sheet]) -> None:
    """They keep only their place in the order, in case they are healed."""
    fighter.states = tuple(state for state in fighter.states if state.name in ("INITIATIVE", "TIE_BREAK"))


def stance_of(target: Fighter[Sheet]) -> Stance:
    amounts = {state.name: state.amount for state in target.states if state.name in _BEARING_ON_ATTACKS}
    if not amounts:
        return _READY
    helpless = next((state for name, state in _NO_DEFENSE.items() if name in amounts), None)
    return Stance(
        earlier_attackers=max(amounts.get("DEFENSE_WORN", 0), 0),
        dodge="DODGING" in amounts and not helpless,
        state=helpless,
        prone="PRONE" in amounts,
    )
