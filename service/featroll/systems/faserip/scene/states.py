"""The states that a combatant can be in."""

from featroll.scenes.states import Amount, Other, State, by_name

_THIS_ROUND = "until the end of the round"


class Stunned(State):
    label, until = "Stunned", "until they have lost a turn"


class Held(State):
    label, until = "Held by {holder}", "until they escape"
    holder: Other = None


class PartiallyHeld(State):
    label, until = "Partially held by {holder}", "until they escape"
    holder: Other = None


class Dodging(State):
    label, until = "Dodging: ranged attacks and charges are at {shift:+}CS", _THIS_ROUND
    shift: Amount = 0


class Evading(State):
    label, until = "Evading {foe}", _THIS_ROUND
    foe: Other = None


class Exposed(State):
    label, until = "Failed to evade {foe}, whose close attacks are at least Green", _THIS_ROUND
    foe: Other = None


class Blocking(State):
    label, until = "Blocking for {armor} points of armor", _THIS_ROUND
    armor: Amount = 0


class Opening(State):
    label, until = "Has {shift:+}CS on an attack on {foe}", "until they make it"
    shift: Amount = 0
    foe: Other = None


class OutCold(State):
    label, until = "Cannot try to wake", _THIS_ROUND


class HoldingOn(State):
    label, until = "Loses no more Endurance", _THIS_ROUND


class Recovering(State):
    label, until = "Will have a Recovery if they go unhurt", _THIS_ROUND


class Unconscious(State):
    label, until = "Unconscious", "until they wake"
    lasting = True


class Dying(State):
    label, until = "Dying", "until they are aided"
    lasting = True


class Dead(State):
    label, until = "Dead", "for good"
    lasting = True


STATES = by_name(
    Stunned,
    Held,
    PartiallyHeld,
    Dodging,
    Evading,
    Exposed,
    Blocking,
    Opening,
    OutCold,
    HoldingOn,
    Recovering,
    Unconscious,
    Dying,
    Dead,
)
HOLDS = (Held, PartiallyHeld)
DEFENSES = (Dodging, Evading, Exposed, Blocking)
