"""The states that a HERO combatant can be in."""

from featroll.scenes.states import Amount, Other, State, by_name


class Prone(State):
    label, until = "Prone", "until they stand up in their next Phase"


class Dodging(State):
    label, until = "Dodging", "until the next Phase that is their own to use"


class Aborted(State):
    label, until = "Aborted", "until they have given up their next Phase"


class Recovering(State):
    label, until = "Taking a Recovery", "until the end of this Segment"


class Controlled(State):
    label, until = "Held by {controller}'s Mental Power with a margin of {margin}", "until they break out"
    margin: Amount = 0
    controller: Other = None


class Stunned(State):
    label, until = "Stunned", "until they spend a Phase on recovering"


class KnockedOut(State):
    label, until = "Knocked out", "until their STUN is above 0"
    lasting = True


class Dying(State):
    label, until = "Dying", "until Paramedics stops the bleeding"
    lasting = True


class Stabilized(State):
    label, until = "Stabilized", "until they lose more BODY"
    lasting = True


class Dead(State):
    label, until = "Dead", "for good"
    lasting = True


STATES = by_name(Prone, Dodging, Aborted, Recovering, Controlled, Stunned, KnockedOut, Dying, Stabilized, Dead)
