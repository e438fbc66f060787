"""Defensive maneuvers: Dodge, Dive for Cover, Block and Catch."""

import math
from enum import auto
from fractions import Fraction

from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.core.operation import mutation
from featroll.core.text import counted
from featroll.mechanics.unused import refuse_unused
from featroll.scenes.words import Words
from featroll.systems.nth.characters import kept, sheet_of
from featroll.systems.nth.combat.contest import DefenseInput, defense_of
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, Shifts, name_of, shift_of, told
from featroll.systems.nth.feats.results import Action, Effect, ShiftTarget
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.ranks import rank_of
from featroll.systems.nth.sheet import Condition
from featroll.systems.nth.world.movement import Distance


def _defend(given: DefenseInput, judge: Judge, action: Action, shifts: Shifts = ()) -> tuple[Actor, Feat]:
    actor, intensity = defense_of(judge, given, action.lower())
    return actor, actor.line_up(judge, intensity, action, shifts).roll(judge, f"{action.label} FEAT")


def _summary(given: DefenseInput, judge: Judge, does: str, feat: Feat, outcome: str) -> Words:
    foe = f" {name_of(sheet_of(judge, given.attacker))}'s attack" if given.attacker else ""
    return told(name_of(sheet_of(judge, given.character)), does + foe, feat, outcome)


def dodge_in_words(feat: Feat) -> str:
    shift = shift_of(feat)
    if not shift:
        return "It makes them no harder to hit"
    return f"They are {'harder' if shift < 0 else 'easier'} to hit, by {counted(abs(shift), 'column')}"


def block_in_words(feat: Feat) -> str:
    if not feat.success:
        return "The Block fails, and the attack hits automatically"
    return "The attack is Blocked" + (f", and their next Block is at {shift_of(feat):+}CS" if shift_of(feat) else "")


def catch_in_words(feat: Feat) -> str:
    if feat.effect is Effect.AUTOHIT:
        return "They miss, and are hit"
    if feat.effect is Effect.DAMAGE:
        return "A rough catch, which may do harm"
    return "A clean catch" if feat.success else "They miss"


def _autohit(after: Aftermath, reach: str | None = None) -> None:
    reason = "Make the attack, which hits automatically"
    after.then(follow_up("nth.attack", Who.ATTACKER, When.NOW, reason, autohit=True, reach=reach))


class DodgeResult(ActionResult):
    """How well a character got out of the way."""

    attack_shift: int
    """The `columnShift` for every attack on them until their next Panel."""


def _dodge(given: DefenseInput, judge: Judge, after: Aftermath, does: str, shifts: Shifts = ()) -> DodgeResult:
    actor, feat = _defend(given, judge, Action.DODGE, shifts)
    after.read(Who.CHARACTER, feat)
    shift = shift_of(feat)
    report = after.report(judge, _summary(given, judge, does, feat, dodge_in_words(feat)))
    return DodgeResult(attack_shift=shift, feat=feat, character=kept(judge, actor.sheet), **report)


@mutation(example={"rank": "Remarkable", "intensity": "Good", "rolls": [70]})
def dodge(given: DefenseInput, judge: Judge) -> DodgeResult:
    """Spend a Panel dodging, which shifts every attack on the character. Roll it before the attack."""
    return _dodge(given, judge, Aftermath(), "dodges")


def dive_shift(judge: Judge, yards: float | Fraction) -> tuple[int, str]:
    far = rank_of(math.ceil(yards))
    return -far.index * figure_of(judge, "dive-step"), f"{far.name} distance"


class DiveForCoverInput(DefenseInput):
    """Who dives, from what, and how far."""

    distance: Distance
    """How far off the cover is, with its unit. Read in yards as a rank number, each rank costs a column."""


@mutation(example={"rank": "Amazing", "intensity": "Good", "distance": "15 yards", "rolls": [70]})
def dive_for_cover(given: DiveForCoverInput, judge: Judge) -> DodgeResult:
    """Dodge by leaping for cover or out of a Zone, and end up prone."""
    after = Aftermath()
    after.state(Who.CHARACTER, Condition.PRONE)
    return _dodge(
        given,
        judge,
        after,
        "dives prone to avoid" if given.attacker else "dives prone for cover",
        [dive_shift(judge, given.distance.yards)],
    )


class BlockResult(ActionResult):
    """Whether an attack was Blocked."""

    blocked: bool
    """Whether the attack fails. If so, they may Block the next one too."""
    autohit: bool
    """The `autohit` for the attack, if it goes on."""


@mutation(example={"rank": "Remarkable", "intensity": "Good", "rolls": [70]})
def block(given: DefenseInput, judge: Judge) -> BlockResult:
    """Block an attack. It either fails outright or hits automatically."""
    (actor, feat), after = _defend(given, judge, Action.BLOCK), Aftermath()
    after.read(Who.CHARACTER, feat)
    if not feat.success:
        _autohit(after)
    return BlockResult(
        blocked=feat.success,
        autohit=not feat.success,
        feat=feat,
        character=kept(judge, actor.sheet),
        **after.report(judge, _summary(given, judge, "tries to Block", feat, block_in_words(feat))),
    )


class Catching(Choice):
    """What is being caught: a loose OBJECT, a MISSILE aimed at the catcher, or a person."""

    OBJECT = auto()
    MISSILE = auto()
    FRIEND = auto()
    FOE = auto()


class CatchInput(DefenseInput):
    """Who catches, and what. The catalog has intensities for it, such as `catch arrows`."""

    catching: Catching = Catching.OBJECT
    """What is being caught. In `effects`, a person caught is the TARGET."""
    catch_by: bool = False
    """For a person: whether they are caught at a rush. Yellow is then clumsy for a friend, and a foe is held."""


class CatchResult(ActionResult):
    """Whether something was caught."""

    caught: bool
    """Whether they have it."""
    harmed: bool
    """Whether the catch counts as an attack on what was caught, with no pulling of the punch."""
    autohit: bool
    """Whether it hits the catcher automatically. For a missile, this is the attack's `autohit`."""
    may_throw: bool
    """Whether they may throw it in this same Panel."""


@mutation(example={"rank": "Amazing", "intensityName": "catch arrows", "catching": "MISSILE", "rolls": [85]})
def catch(given: CatchInput, judge: Judge) -> CatchResult:
    """Catch a falling object, a missile or a person."""
    if given.catching in (Catching.OBJECT, Catching.MISSILE):
        refuse_unused(given, ("catch_by",), "unless a person is caught")
    (actor, feat), after = _defend(given, judge, Action.CATCH), Aftermath()
    match given.catching, feat.effect:
        case Catching.MISSILE, Effect.AUTOHIT:
            _autohit(after, "RANGED")
        case Catching.MISSILE, _:
            after.read(Who.CHARACTER, feat)
        case Catching.FRIEND, Effect.CATCH if given.catch_by:
            after.shift(Who.TARGET, -figure_of(judge, "clumsy-catch"), ShiftTarget.NEXT_FEAT)
        case Catching.FOE, Effect.CATCH if given.catch_by:
            after.state(Who.TARGET, Condition.PARTLY_HELD)
        case Catching.FOE, Effect.REVERSE if given.catch_by:
            after.state(Who.TARGET, Condition.HELD)
    thing = f"{'an' if given.catching is Catching.OBJECT else 'a'} {given.catching.lower()}"
    return CatchResult(
        caught=feat.success,
        harmed=feat.effect is Effect.DAMAGE,
        autohit=feat.effect is Effect.AUTOHIT,
        may_throw=feat.effect is Effect.REVERSE and given.catching in (Catching.OBJECT, Catching.MISSILE),
        feat=feat,
        character=kept(judge, actor.sheet),
        **after.report(judge, told(name_of(actor.sheet), f"tries to catch {thing}", feat, catch_in_words(feat))),
    )
