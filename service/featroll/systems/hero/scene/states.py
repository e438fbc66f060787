"""The states that a HERO combatant can be in."""

from featroll.scenes.states import Amount, Other, State, by_name

_OWN_PHASE = "until the next Phase that is their own to use"


class Prone(State):
    label, until = "Prone", "until they stand up in their next Phase"


class Dodging(State):
    label, until = "Dodging", _OWN_PHASE


class Guarding(State):
    label, until = "At {dcv:+} DCV from a maneuver or levels", _OWN_PHASE
    secret = True
    dcv: Amount = 0


class Deflecting(State):
    label, until = "Deflecting missiles", "until they fail to, or their next Phase"
    earlier: int = 0


class Blocking(Deflecting):
    label = "Blocking"


class Rushing(State):
    label, until = "Moving at non-combat speed", _OWN_PHASE


class Aborted(State):
    label, until = "Aborted", "until they have given up their next Phase"


class HalfPhase(State):
    label, until = "Left with a half Phase", "until their next Phase"
    secret = True


class Recovering(State):
    label, until = "Taking a Recovery", "until the end of this Segment"


class Controlled(State):
    """Every hold on a mind starts as this. The order takes effect once the first breakout roll has failed."""

    label, until = "Held by {controller}'s Mental Power", "until they break out"
    margin: Amount = 0
    controller: Other = None
    order: int = 0  # its place in `minds.ORDERS`
    tries: int = 0  # breakout rolls so far
    began: int = 0  # the second of the fight in which they made the first


class Commanded(Controlled):
    label = "Fighting for {controller}"
    obeys = True


class Diverted(Controlled):
    label = "Leaving {controller} alone while there is another foe"


MIND_HOLDS = (Controlled, Commanded, Diverted)


class Entangled(State):
    label, until = "Entangled, with {body} BODY to break", "until it is broken"
    body: Amount = 1
    defense: int = 0


class Grabbed(State):
    label, until = "Grabbed by {holder}", "until they break free, or the holder does anything else"
    holder: Other = None
    attack: int = 0  # which of the holder's Grabs it was


class Walled(State):
    label, until = "Inside {maker}'s Force Wall", "until it breaks or is dropped"
    maker: Other = None


class Flashed(State):
    label, until = "Blinded by a Flash, with {segments} of its Segments left", "until they have gone by"
    segments: Amount = 1


class InDarkness(State):
    label, until = "In {maker}'s Darkness", "until they leave it, or it is dropped"
    maker: Other = None


class Darkening(State):
    """Where its center is on the map, in whole meters."""

    label, until = "Keeping up Darkness", "until they drop it"
    secret = True
    x: int = 0
    y: int = 0
    z: int = 0


class Located(State):
    label, until = "Has located {foe} without sight", _OWN_PHASE
    secret = True
    foe: Other = None


class Hesitating(State):
    label, until = "Hesitating", "until their next Phase, of which they have only half"


class Awed(State):
    label, until = "Awed", "until they have lost their next Phase"


class Cowed(Awed):
    label = "Cowed"


class HasSpoken(State):
    label, until = "Has made their Presence Attack", "for the rest of the fight"
    secret = True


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


STATES = by_name(
    *(Prone, Dodging, Guarding, Deflecting, Blocking, Rushing, Aborted, HalfPhase, Recovering, *MIND_HOLDS),
    *(Entangled, Grabbed, Walled, Flashed, InDarkness, Darkening, Located, Hesitating, Awed, Cowed, HasSpoken),
    *(Stunned, KnockedOut, Dying, Stabilized, Dead),
)
