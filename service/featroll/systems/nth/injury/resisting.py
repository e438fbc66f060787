"""The operations that resist Stun, Slam and Kill, come round, and give First Aid."""

from enum import auto

from featroll.core.characters import Character, CharacterInput
from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.core.operation import RollingInput, mutation
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth.characters import StandIn, kept, sheet_of, stand_in
from featroll.systems.nth.feats.abilities import with_powers
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import Feat, Tally, name_of, told
from featroll.systems.nth.feats.effort import Effort, with_effort
from featroll.systems.nth.feats.inputs import ActionInput, able_actor
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.figures import state_figure
from featroll.systems.nth.follow_up import When, Who, follow_up
from featroll.systems.nth.injury.checks import (
    STATE_AFTER,
    Check,
    calls_for,
    check_in_words,
    first_aid_in_words,
    knockback_areas,
    line_up_check,
    line_up_first_aid,
    ranks_lost,
    resisting_in_words,
    revived,
    roll_stunned_pages,
    suffer,
    waking_in_words,
    woken,
)
from featroll.systems.nth.injury.follow_ups import note_end, resistance
from featroll.systems.nth.injury.tracks import SIDES, agony_of
from featroll.systems.nth.ranks import Rank, RankText
from featroll.systems.nth.sheet import Condition, Sheet, Track
from featroll.systems.nth.status import check_living
from featroll.systems.nth.world.movement import YARDS_PER_AREA


class VictimInput(Effort, RollingInput):
    character: CharacterInput[Sheet] | None = None
    """Who rolls, in place of `rank`."""
    rank: RankText | None = None
    """Their Endurance, or their Will for Sanity, in place of a character."""
    track: Track = Track.HEALTH
    """Whether the harm is to the body, and rolled with Endurance, or to the mind, and rolled with Will."""


def _victim(judge: Judge, given: VictimInput, base: Rank | None = None) -> tuple[Actor, Sheet]:
    """Who rolls, and their sheet or a stand-in for one."""
    exactly_one(character=given.character, rank=given.rank)
    at_most_one(character=given.character, base=base)
    side, real = SIDES[given.track], sheet_of(judge, given.character)
    sheet = real or stand_in(attributes={side.attribute: given.rank}, base={side.attribute: base})
    check_living(sheet, side)
    actor = with_effort(judge, given, sheet.score(side.attribute), real)
    return actor, actor.sheet or sheet


class Resistance(Choice):
    """A column of the Results Table that a character resists on."""

    STUN = auto()
    SLAM = auto()
    KILL = auto()


class ResistInput(VictimInput):
    """Who resists, and what. An earlier result's `extras` or `followUps` give all of this but the character."""

    action: Resistance
    """What they resist."""
    intensity: RankText | None = None
    """For STUN and SLAM, the damage taken. For KILL, Agony: without it, the sheet's, or else Useless."""
    might: RankText | None = None
    """For SLAM: the attacker's Might, which sets how far a Grand Slam throws them."""
    actions_taken: Tally = 0
    """For KILL: actions that they took this Page, at -1 column each."""
    divert: Tally = 0
    """For KILL: the most ranks of the loss that they will take as a Major Complication instead."""
    base: RankText | None = None
    """For KILL, with `rank`: its full value, past which it cannot recover. Without it, `rank` is full."""


class ResistResult(ActionResult):
    """How a Stun, Slam or Kill turned out."""

    rank: Rank
    """Endurance or Will afterward."""
    knocked_out: bool
    """Whether it left them unconscious."""
    dying: bool
    """Whether they must resist Kill again when the next Page ends."""
    dead: bool
    """Whether they expired: dead, or for Sanity, broken."""
    knockback_areas: float | None
    """How far a Slam throws them, in Areas. Null for any other result, or for a Grand Slam without `might`."""
    knockback_yards: float | None
    """The same in yards."""


@mutation(example={"action": "KILL", "rank": "Excellent", "intensity": "Poor", "rolls": [40]})
def resist(given: ResistInput, judge: Judge) -> ResistResult:
    """Resist a Stun, a Slam or a Kill, and suffer the result: a knockout, a flight, lost Endurance or death."""
    action, side, after = Action(given.action), SIDES[given.track], Aftermath()
    if action is not Action.KILL:
        refuse_unused(given, ("actions_taken", "divert", "base"), "except on KILL")
        need(given.intensity, "intensity", "to resist a Stun or a Slam")
    if action is not Action.SLAM:
        refuse_unused(given, ("might",), "except on SLAM")
    actor, sheet = _victim(judge, given, given.base)
    if given.track is Track.HEALTH:
        actor = actor._replace(rank=with_powers(judge, sheet, action.lower(), actor.rank))
    intensity = given.intensity or agony_of(sheet, side)
    feat = line_up_check(judge, actor, action, intensity, given.actions_taken).roll(judge, f"{action.label} FEAT")
    check = suffer(judge, sheet, side, action, feat, given.divert)
    pages = None
    if action is Action.KILL:
        _note_kill(after, check, given)
    else:
        pages = _note_stun_or_slam(judge, after, sheet, feat, given.track)
    sheet, areas = check.sheet, knockback_areas(judge, feat, given.might, given.track)
    summary = told(
        name_of(sheet), resisting_in_words(side, action), feat, check_in_words(check, side, action, pages, areas)
    )
    return ResistResult(
        rank=sheet.score(side.attribute),
        knocked_out=feat.effect is Effect.KNOCKOUT,
        dying=check.dying,
        dead=side.finished in sheet.conditions,
        knockback_areas=None if areas is None else float(areas),
        knockback_yards=None if areas is None else float(areas * YARDS_PER_AREA),
        feat=feat,
        character=kept(judge, sheet),
        **after.report(judge, summary),
    )


def _note_kill(after: Aftermath, check: Check, given: ResistInput) -> None:
    side = SIDES[given.track]
    if check.prevented:
        reason, ranks = "Take a Major Complication", check.prevented
        after.then(follow_up("nth.complication", Who.CHARACTER, When.NOW, reason, slot=side.major, prevented=ranks))
    note_end(after, check.sheet, side)
    if check.dying:
        after.state(Who.CHARACTER, side.failing)
        step = resistance(Who.CHARACTER, Action.KILL, given.track, given.intensity)
        full = getattr(check.sheet.base, side.attribute) if isinstance(check.sheet, StandIn) else None
        after.then(step.but(input=step.input | {"base": full.text}) if full else step)


def _note_stun_or_slam(judge: Judge, after: Aftermath, before: Sheet, feat: Feat, track: Track) -> int | None:
    """Add what follows to a result, and give the Pages that are lost, if that is known."""
    after.read(Who.CHARACTER, feat)
    pages = state_figure(judge, "dazed-panels") if feat.effect is Effect.DAZED else None
    if feat.effect is Effect.STUNNED:
        after.state(Who.CHARACTER, Condition.STUNNED, pages := roll_stunned_pages(judge))
    elif feat.effect in STATE_AFTER:
        after.state(Who.CHARACTER, STATE_AFTER[feat.effect], pages)
        if STATE_AFTER[feat.effect] is Condition.SLAMMED:
            after.state(Who.CHARACTER, Condition.PRONE)
    if calls_for(feat, Action.STUN):
        after.then(resistance(Who.CHARACTER, Action.STUN, track, feat.intensity))
    if feat.effect is Effect.KNOCKOUT and Condition.UNCONSCIOUS not in before.conditions:
        _sleep_on(after, feat.intensity, track)
    return pages


def _sleep_on(after: Aftermath, intensity: Rank, track: Track) -> None:
    after.state(Who.CHARACTER, Condition.UNCONSCIOUS)
    after.then(
        follow_up("nth.wake", Who.CHARACTER, When.NEXT_PAGE, "Try to come round", intensity=intensity, track=track)
    )


class WakeInput(VictimInput):
    """Someone who was knocked out."""

    intensity: RankText
    """The damage that knocked them out, after armor."""


class WakeResult(ActionResult):
    """Whether they came round."""

    awake: bool
    """Whether they are conscious again."""


@mutation(example={"rank": "Excellent", "intensity": "Good", "rolls": [60]})
def wake(given: WakeInput, judge: Judge) -> WakeResult:
    """Roll to come round from a knockout, once each Page."""
    (actor, sheet), after = _victim(judge, given), Aftermath()
    feat = actor.line_up(judge, given.intensity).roll(judge, "FEAT to wake")
    if feat.success:
        sheet = woken(sheet)
    elif feat.impossible:
        # Asking again each Page would never end.
        after.state(Who.CHARACTER, Condition.UNCONSCIOUS)
        judge.note("They cannot come round without help: a shift, an Invoke or First Aid.")
    else:
        _sleep_on(after, given.intensity, given.track)
    report = after.report(judge, waking_in_words(sheet, feat))
    return WakeResult(awake=feat.success, feat=feat, character=kept(judge, sheet), **report)


class FirstAidInput(ActionInput):
    """Who gives First Aid, and to whom."""

    target: CharacterInput[Sheet] | None = None
    """The patient, in place of `ranksLost`."""
    ranks_lost: Tally | None = None
    """The ranks of Endurance that the patient has lost, in place of a target."""


class FirstAidResult(ActionResult):
    """Whether First Aid worked."""

    revived: bool
    """Whether it worked. If so, drop their pending Kill and waking FEATs. Someone with no Health stays Taken Out."""
    target: Character[Sheet] | None
    """The patient afterward, when one was given."""


@mutation(example={"rank": "Great", "ranksLost": 5, "rolls": [46]})
def first_aid(given: FirstAidInput, judge: Judge) -> FirstAidResult:
    """Revive someone, with a FEAT against the number of Endurance ranks that they have lost."""
    exactly_one(target=given.target, ranksLost=given.ranks_lost)
    patient, lost = sheet_of(judge, given.target), given.ranks_lost or 0
    if patient:
        check_living(patient, SIDES[Track.HEALTH], "target")
        lost = ranks_lost(patient, "target")
    actor = able_actor(judge, given, "first-aid")
    feat = line_up_first_aid(judge, actor, lost).roll(judge, "First Aid FEAT")
    if patient and feat.success:
        patient = revived(patient)
    return FirstAidResult(
        revived=feat.success,
        feat=feat,
        character=kept(judge, actor.sheet),
        target=kept(judge, patient),
        **Aftermath().report(judge, first_aid_in_words(actor.sheet, patient, feat)),
    )
