"""The states that a combatant can be in."""

from featroll.mechanics.powers.model import Mode
from featroll.scenes.states import Amount, Other, State, by_name

_THIS_ROUND = "until the end of the round"
_SWITCHED_OFF = "until they switch it off"
_CURED = "until the Judge ends it"


class Stunned(State):
    label, until = "Stunned", "until they have lost a turn"


class Held(State):
    label, until = "Held by {holder}", "until they escape"
    holder: Other = None
    grip: int = 0  # the number of the power that holds them from afar, if it is not done by hand


class PartiallyHeld(State):
    label, until = "Partially held by {holder}", "until they escape"
    holder: Other = None
    grip: int = 0


class Snared(State):
    label, until = "Snared", "until it is broken"
    material: Amount = 0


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
    secret = True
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
    secret = True


class Regenerating(State):
    label, until = "Will regenerate if they rest", _THIS_ROUND
    secret = True


class Healed(State):
    label, until = "Has had today's healing from {healer}", "until tomorrow"
    secret = True
    healer: Other = None


class Rescuer(State):
    label, until = "Rescues made: {rescues}", "until the fight ends"
    secret = True
    rescues: int = 0


class Reloading(State):
    label, until = "Reloading", _THIS_ROUND


class WeaponThrown(State):
    label, until = "Has thrown a weapon", "until the Judge gives it back"
    slots: int = 0  # the `slot` of each


class Invisible(State):
    label, until = "Invisible", _SWITCHED_OFF


class Blended(State):
    label, until = "Blending in", "until they move or act"


class Phased(State):
    label, until = "Phased", _SWITCHED_OFF


class Grown(State):
    label, until = "Grown", _SWITCHED_OFF


class Shrunk(State):
    label, until = "Shrunk", _SWITCHED_OFF


class Stunting(State):
    label, until = "Keeping up a power stunt", "until they fall, or try another"
    number: int = 0


class Studied(State):
    label, until = "Knows a weakness of {foe}", "until they study another"
    secret = True
    foe: Other = None


class Strained(State):
    label, until = "Their force field has met {damage} damage", _THIS_ROUND
    secret = True
    damage: Amount = 0


class FieldDown(State):
    label, until = "Their force field is down", "until they raise it"


class Shielded(State):
    label, until = "Inside {maker}'s force field", "until it is breached"
    maker: Other = None


class Charged(State):
    label, until = "Can throw back {damage} damage", _THIS_ROUND
    secret = True
    damage: Amount = 0


class Overflowing(State):
    label, until = "Keeps absorbed Health above their full value", _THIS_ROUND
    secret = True


class Corroding(State):
    label, until = "Burning with acid", _THIS_ROUND
    damage: Amount = 0


class Senseless(State):
    label, until = "Put out by a power", _THIS_ROUND


class Blind(State):
    label, until = "Blind", _CURED


class Powerless(State):
    label, until = "Without their inborn powers", _CURED


class Sapped(State):
    label, until = "Robbed of a power", _CURED
    position: int = 0  # on their sheet


class Borrowing(State):
    label, until = "Has a power of {lender}'s", _CURED
    position: int = 0
    lender: Other = None


class Controlled(State):
    label, until = "Controlled by {master}", "until they break free"
    obeys = True
    intensity: int = 0
    master: Other = None


class Transformed(State):
    label, until = "Transformed", _CURED


class Afraid(State):
    label, until = "Too afraid to fight", _CURED


class Calmed(State):
    label, until = "Too calm to fight", _CURED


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
    Regenerating,
    Healed,
    Rescuer,
    Reloading,
    WeaponThrown,
    Snared,
    Invisible,
    Blended,
    Phased,
    Grown,
    Shrunk,
    Stunting,
    Studied,
    Strained,
    FieldDown,
    Shielded,
    Charged,
    Overflowing,
    Corroding,
    Senseless,
    Blind,
    Powerless,
    Sapped,
    Borrowing,
    Controlled,
    Transformed,
    Afraid,
    Calmed,
    Unconscious,
    Dying,
    Dead,
)
SWITCHES: dict[Mode, type[State]] = {
    Mode.INVISIBLE: Invisible,
    Mode.PHASED: Phased,
    Mode.GROWTH: Grown,
    Mode.SHRINKING: Shrunk,
}
OUT_OF_IT = (Senseless, Transformed, Afraid, Calmed)
HOLDS = (Held, PartiallyHeld)
DEFENSES = (Dodging, Evading, Exposed, Blocking)
