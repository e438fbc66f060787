"""The states that a fighter can be in."""

from featroll.scenes.states import Amount, Other, State, by_name
from featroll.systems.nth.sheet import Track

_NEXT_PANEL = "until their next Panel"
_CLEARED = "until the Judge clears it"


class Unconscious(State):
    label, until = "Unconscious", "until they come round or get First Aid"
    lasting = True


class Dying(State):
    label, until = "Dying", "until a Kill FEAT or First Aid makes them stable"
    lasting = True


class Dead(State):
    label, until = "Dead", "for good"
    lasting = True


class Breaking(State):
    label, until = "Breaking down", "until a Kill FEAT makes them stable"
    lasting = True


class Broken(State):
    label, until = "Broken", "for good"
    lasting = True


class TakenOut(State):
    label, until = "Taken Out", "until they heal"
    lasting = True


class KnockedOut(State):
    label, until = "Rolling Endurance against {force} each Page", "until they come round"
    secret = True
    force: Amount = 0


class MindKnockedOut(State):
    label, until = "Rolling Will against {force} each Page", "until they come round"
    secret = True
    force: Amount = 0


class Stunned(State):
    label, until = "Stunned, with Panels still to lose: {panels}", "until those have passed"
    panels: Amount = 0


class Dazed(State):
    label, until = "Dazed, with Panels still to lose: {panels}", "until those have passed"
    panels: Amount = 0


class Staggered(State):
    label, until = "Staggered out of reach", _NEXT_PANEL


class Slammed(State):
    label, until = "Slammed away", _NEXT_PANEL


class Shoved(State):
    label, until = "Shoved away", _NEXT_PANEL


class Prone(State):
    label, until = "Prone", "until they spend a Panel to stand"


class PartlyHeld(State):
    label, until = "Partly held by {holder}", "until they Escape or are let go"
    holder: Other = None


class Held(State):
    label, until = "Held by {holder}", "until they Escape or are let go"
    holder: Other = None


class Gripped(State):
    label, until = "Gripped, at {shift:+}CS", "until their next Escape"
    shift: Amount = 0


class Disarmed(State):
    label, until = "Disarmed", "until they pick up their weapons, or Grab them back"


class Unready(State):
    label, until = "Holding {owner}'s weapons unready", "until they spend a Panel to ready them"
    owner: Other = None


class Armed(State):
    label, until = "Armed with {owner}'s weapons", "until they lose them to a Grab, or fall"
    owner: Other = None


class Blinded(State):
    label, until = "Blinded", _CLEARED


class Dodging(State):
    label, until = "Dodging, with attacks on them at {shift:+}CS", "until they next act"
    shift: Amount = 0


class Blocking(State):
    label, until = "Blocking, at {shift:+}CS", "until they next act or take damage"
    shift: Amount = 0


class Exposed(State):
    label, until = "Exposed, with attacks on them at {shift:+}CS", _NEXT_PANEL
    shift: Amount = 0


class ExposedTo(State):
    label, until = "Exposed to {foe}, whose attacks on them are at {shift:+}CS", _NEXT_PANEL
    shift: Amount = 0
    foe: Other = None


class NextFeat(State):
    label, until = "At {shift:+}CS", "until their next FEAT"
    shift: Amount = 0


class Set(State):
    label, until = "Set on {target}, with Panels spent: {panels}", "until they do anything but attack that target"
    panels: Amount = 0
    target: Other = None


class PanelSpent(State):
    label, until = "Their next Panel is spent on defense", "until it has passed"


class ActedEarly(State):
    label, until = "Has taken this Page's Panel early, by Hipshot", "until the Page ends"


class Advantage(State):
    label, until = "Has an Advantage for their side to Invoke", "until a Red Overcome"
    intensity: Amount = 0


class FreeInvokes(State):
    label, until = "Free Invokes of their Advantage: {count}", "until they are used"
    count: Amount = 0


class FoesInvokes(State):
    label, until = "Free Invokes of their Advantage for their foes: {count}", "until they are used"
    count: Amount = 0


class Past(State):
    label, until = "Has Overcome {maker}'s Advantage", "until another is made"
    maker: Other = None


class PastHazard(State):
    label, until = "Has Overcome a hazard", "until the Page ends"


class Snared(State):
    label, until = "Snared", "until they Escape or are broken out"
    strength: Amount = 0
    holder: Other = None  # someone who keeps it up, as with Telekinesis


class Afflicted(State):
    """They roll `resists` against `force` as each Page ends. One that the Judge sets has no `resists`, and stays."""

    until = "until they shake it off"
    force: int = 0
    resists: int = 0


class Dazzled(Afflicted):
    label = "Blinded by a power"


class Powerless(Afflicted):
    label = "Without their powers"


class Drained(State):
    label, until = "{by} has their powers", "until they get them back"
    by: Other = None


class Transformed(Afflicted):
    label = "Transformed"


class Controlled(Afflicted):
    label = "Controlled by {by}"
    obeys = True
    by: Other = None


class Afraid(Afflicted):
    label = "Afraid of {by}"
    by: Other = None


class Calmed(Afflicted):
    label, until = "Unwilling to fight", "until they shake it off or are hurt"


class Burning(State):
    label, until = "Still burning from an attack", "until it has burnt out"
    damage: Amount = 0
    since: int = 0


class FieldStrained(State):
    label, until = "Damage to their force field in this Page: {damage}", "until the Page ends"
    secret = True
    damage: Amount = 0


class FieldDown(State):
    label, until = "Their force field is breached", "until they spend a Panel to restore it"


class Shielded(State):
    label, until = "Covered by {maker}'s force field", "until it covers another"
    maker: Other = None


class Phased(State):
    label, until = "Phased", "until they strike"


class Stunting(State):
    label, until = "Keeping up a power stunt", "until they try another"
    power: int = 0
    stunt: int = 0


class Healed(State):
    label, until = "Has been healed by {healer}", "until the fight ends"
    secret = True
    healer: Other = None


class Rescuer(State):
    label, until = "Bystanders saved: {count}", "until the fight ends"
    secret = True
    count: Amount = 0


class Acted(State):
    label, until = "Has acted, which hinders a Kill FEAT", "until the Page ends"
    secret = True


class Defended(State):
    label, until = "Defenses out of turn, which hinder a Kill FEAT: {times}", "until the Page ends"
    secret = True
    times: Amount = 0


class Pushed(State):
    until = _CLEARED
    ranks: Amount = 0


class PushedFighting(Pushed):
    label = "Fighting shifted {ranks:+} by a Push"


class PushedMight(Pushed):
    label = "Might shifted {ranks:+} by a Push"


class PushedShoot(Pushed):
    label = "Shoot shifted {ranks:+} by a Push"


class PushedObserve(Pushed):
    label = "Observe shifted {ranks:+} by a Push"


PUSHED: dict[str, type[Pushed]] = {
    "fighting": PushedFighting,
    "might": PushedMight,
    "shoot": PushedShoot,
    "observe": PushedObserve,
}
KNOCKED_OUT: dict[Track, type[KnockedOut | MindKnockedOut]] = {Track.HEALTH: KnockedOut, Track.SANITY: MindKnockedOut}
HOLDS = (Held, PartlyHeld, Snared)
DRIVEN_OFF = (Staggered, Slammed, Shoved)
UNTIL_THEIR_PANEL = (Exposed, ExposedTo, *DRIVEN_OFF)
LOSES_PANELS = (Stunned, Dazed)
STATES = by_name(
    *(
        kind
        for kind in list(globals().values())
        if isinstance(kind, type) and hasattr(kind, "label") and issubclass(kind, State)
    )
)
