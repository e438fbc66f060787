"""Laying hands on a foe: Grab, Grapple, Escape and Trip."""

from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.operation import RollingInput, mutation
from featroll.scenes.words import Line, Words
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.combat.blows import landing_in_words
from featroll.systems.nth.combat.contest import DefenseInput, OffenseInput, OffenseResult, contest_of, defense_of
from featroll.systems.nth.combat.holds import (
    HELD_STATES,
    Hold,
    hold_after_escape,
    hold_after_grapple,
    hold_in_words,
    hold_on,
    limbs_shift,
    trip_in_words,
    with_hold,
)
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, Shifts, name_of, told
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.ranks import USELESS
from featroll.systems.nth.sheet import Condition, Sheet


class ManeuverInput(OffenseInput, RollingInput):
    """Who tries a maneuver, and on whom."""


class _Maneuver(NamedTuple):
    """A maneuver that has been rolled, and that does no damage."""

    feat: Feat
    attacker: Sheet | None
    target: Sheet | None

    def summary(self, does: str, outcome: Line) -> Words:
        return told(
            name_of(self.attacker, "The attacker"), f"{does} {name_of(self.target, 'the target')}", self.feat, outcome
        )


def _roll_maneuver(
    given: ManeuverInput, judge: Judge, after: Aftermath, name: str, action: Action, shifts: Shifts = ()
) -> _Maneuver:
    actor, intensity, target = contest_of(judge, given, name)
    feat = actor.line_up(judge, intensity, action, shifts).roll(judge, f"{name.replace('-', ' ')} FEAT")
    after.read(Who.ATTACKER, feat)
    return _Maneuver(feat, actor.sheet, target)


_GRABS: dict[Effect | None, str] = {
    Effect.DISARM: "The item is knocked away",
    Effect.UNREADY: "They have the item, and must ready it",
    Effect.READY: "They have the item, ready to use",
}


def grab_in_words(feat: Feat) -> Line:
    return _GRABS.get(feat.effect) or landing_in_words(feat, None)


class GrabResult(OffenseResult):
    """Who has the item now."""

    disarmed: bool
    """Whether the target has lost it."""
    taken: bool
    """Whether the attacker has it. If not, a lost item lands nearby."""
    ready: bool
    """Whether the attacker can use it at once, without an action to ready it."""


@mutation(example={"rank": "Remarkable", "intensity": "Good", "rolls": [70]})
def grab(given: ManeuverInput, judge: Judge) -> GrabResult:
    """Grab a weapon or other item from a foe."""
    after = Aftermath()
    feat, attacker, target = made = _roll_maneuver(given, judge, after, "grab", Action.GRAB)
    if feat.success:
        after.state(Who.TARGET, Condition.DISARMED)
    return GrabResult(
        feat=feat,
        attacker=kept(judge, attacker),
        target=kept(judge, target),
        disarmed=feat.success,
        taken=feat.effect in (Effect.UNREADY, Effect.READY),
        ready=feat.effect is Effect.READY,
        **after.report(judge, made.summary("tries to Grab an item from", grab_in_words(feat))),
    )


class GrappleInput(ManeuverInput):
    """Who grapples whom."""

    hold: Hold = Hold.NONE
    """The hold that the attacker already has, if the target's sheet shows none. A worse roll does not loosen it."""
    limbs: Annotated[int, Field(ge=1, le=100)] | None = None
    """Limbs used: one is -2 columns, and each past two is +1. Without it, the usual two."""


class GrappleResult(OffenseResult):
    """How firmly the target is held."""

    hold: Hold
    """The hold now."""
    free_attack: bool
    """Whether the attacker may also `attack` the target in this Panel, at no penalty."""


@mutation(example={"rank": "Remarkable", "intensity": "Good", "rolls": [70]})
def grapple(given: GrappleInput, judge: Judge) -> GrappleResult:
    """Put a foe in a hold, or tighten one."""
    limbs = limbs_shift(judge, given.limbs)
    after = Aftermath()
    feat, attacker, target = made = _roll_maneuver(
        given, judge, after, "grapple", Action.GRAPPLE, [(limbs, "Limbs used")]
    )
    hold = hold_after_grapple(hold_on(target) if given.hold is Hold.NONE else given.hold, feat)
    target = with_hold(target, hold)
    if feat.effect is Effect.DAMAGE:
        # The hold is not on the target's sheet, so the call states their defense.
        step = follow_up("nth.attack", Who.ATTACKER, When.NOW, "Attack the held target", intensity=USELESS)
        after.then(step.but(optional=True))
    if hold in HELD_STATES:
        after.state(Who.TARGET, HELD_STATES[hold])
    report = after.report(judge, made.summary("tries to grapple", hold_in_words(name_of(target, "The target"), hold)))
    return GrappleResult(
        feat=feat,
        attacker=kept(judge, attacker),
        target=kept(judge, target),
        hold=hold,
        free_attack=feat.effect is Effect.DAMAGE,
        **report,
    )


class EscapeInput(DefenseInput):
    """Who struggles, and against whom."""

    hold: Hold = Hold.FULL
    """The hold that they are in. A sheet that says PARTLY_HELD makes it PARTIAL."""


class EscapeResult(ActionResult):
    """Whether a hold was broken."""

    hold: Hold
    """The hold that they are in now."""
    reversed: bool
    """Whether they turned it on their captor. The book's text for that is lost, so the Judge says how."""


@mutation(example={"rank": "Remarkable", "intensity": "Good", "rolls": [40]})
def escape(given: EscapeInput, judge: Judge) -> EscapeResult:
    """Break out of a hold, at once or by degrees."""
    if given.hold is Hold.NONE:
        raise RuleViolation("There is no hold to escape. To avoid one, Dodge.", "hold")
    (actor, intensity), after = defense_of(judge, given, "escape"), Aftermath()
    feat = actor.line_up(judge, intensity, Action.ESCAPE).roll(judge, "escape FEAT")
    after.read(Who.CHARACTER, feat)
    # FULL is the input's default, so a sheet that says less overrules it.
    hold = hold_after_escape(Hold.PARTIAL if hold_on(actor.sheet) is Hold.PARTIAL else given.hold, feat)
    name, holder = name_of(actor.sheet), name_of(sheet_of(judge, given.attacker), "a hold")
    if hold in HELD_STATES:
        after.state(Who.CHARACTER, HELD_STATES[hold])
    return EscapeResult(
        hold=hold,
        reversed=feat.effect is Effect.REVERSE,
        feat=feat,
        character=kept(judge, with_hold(actor.sheet, hold)),
        **after.report(judge, told(name, f"struggles against {holder}", feat, hold_in_words(name, hold))),
    )


class TripInput(ManeuverInput):
    """Who trips whom."""

    ranged: bool = False
    """Whether it is done from a distance, where a blunder leaves the attacker exposed rather than fallen."""


class TripResult(OffenseResult):
    """Who is on the ground."""

    tripped: bool
    """Whether the target is prone, and must spend an action to rise."""


@mutation(example={"rank": "Remarkable", "intensity": "Good", "rolls": [40]})
def trip(given: TripInput, judge: Judge) -> TripResult:
    """Trip a foe, up close or at range."""
    after = Aftermath()
    name, action = ("ranged-trip", Action.TRIP_RANGED) if given.ranged else ("trip", Action.TRIP)
    feat, attacker, target = made = _roll_maneuver(given, judge, after, name, action)
    if feat.success or feat.effect is Effect.FALL:
        after.state(Who.TARGET if feat.success else Who.ATTACKER, Condition.PRONE)
    report = after.report(judge, made.summary("tries to Trip", trip_in_words(name_of(target, "The target"), feat)))
    return TripResult(
        feat=feat, attacker=kept(judge, attacker), target=kept(judge, target), tripped=feat.success, **report
    )
