"""The kinds of effect that a power can have in a fight. Each is code, and a row of the catalog names one."""

from enum import auto

from featroll.core.model import Choice


class Kind(Choice):
    """What a power does in a fight. UNUSED is for one that has no part in a fight."""

    BLOW = auto()
    TELEKINESIS = auto()
    SNARE = auto()
    FLASH = auto()
    DARKNESS = auto()
    WALL = auto()
    MIND_BLOW = auto()
    MIND_HOLD = auto()
    DRAIN = auto()
    AID = auto()
    ABSORPTION = auto()
    HEALING = auto()
    DEFENSE = auto()
    DEFLECTION = auto()
    CONCEALMENT = auto()
    PHASING = auto()
    SIZE = auto()
    SENSE = auto()
    REACH = auto()
    MOVEMENT = auto()
    UNUSED = auto()


_DESCRIPTIONS = {
    Kind.BLOW: "An attack that does STUN and BODY, and may knock its target back.",
    Kind.TELEKINESIS: "STR at range, which strikes, grabs and throws.",
    Kind.SNARE: "Holds its target at DCV 0 until they break it.",
    Kind.FLASH: "Blinds its target for a Segment for each BODY rolled.",
    Kind.DARKNESS: "Nobody can see into it, out of it or through it.",
    Kind.WALL: "Stops blows both ways, until one does more BODY than its defense.",
    Kind.MIND_BLOW: "Does STUN against Mental Defense, to anyone in sight.",
    Kind.MIND_HOLD: "Holds a mind at a chosen level of effect, until its owner breaks out.",
    Kind.DRAIN: "Takes points from the `traits` that it states.",
    Kind.AID: "Adds points to the `traits` that it states, which then fade.",
    Kind.ABSORPTION: "While it is on, turns the BODY of a blow into points of the `traits` that it states.",
    Kind.HEALING: "Gives back STUN and BODY, as much in one day as its best roll.",
    Kind.DEFENSE: "Protects its owner while it is on.",
    Kind.DEFLECTION: "Turns ranged attacks aside with a roll of OCV against OCV, at the cost of a Phase.",
    Kind.CONCEALMENT: "While it is on, foes who go by sight fight its owner blind.",
    Kind.PHASING: "While it is on, its owner cannot be touched, and can touch nothing.",
    Kind.SIZE: "While it is on, changes DCV and knockback. Growth adds STR too.",
    Kind.SENSE: "If it is `targeting`, its owner can fight without sight.",
    Kind.REACH: "Adds its inches to the reach of a blow.",
    Kind.MOVEMENT: "Moves its owner.",
    Kind.UNUSED: "Has no part in a fight.",
}


def describe(kind: Kind | None) -> str:
    return _DESCRIPTIONS[kind] if kind else "It is priced, and its effect is for the Game Master to rule on."
