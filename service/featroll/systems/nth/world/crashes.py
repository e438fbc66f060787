"""Running into things: barriers, and sudden stops."""

from fractions import Fraction

from featroll.core.errors import at_most_one, need
from featroll.core.judge import Judge
from featroll.core.operation import mutation
from featroll.core.text import counted, quoted
from featroll.systems.nth.characters import kept
from featroll.systems.nth.combat.blows import ramming_damage, rebound_on
from featroll.systems.nth.combat.hits import might_of
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.aftermath import ActionResult, Aftermath
from featroll.systems.nth.feats.attempt import name_of, told
from featroll.systems.nth.feats.inputs import ActionInput, able_actor
from featroll.systems.nth.feats.results import Action, Effect
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.follow_up import Who
from featroll.systems.nth.injury.checks import calls_for
from featroll.systems.nth.injury.follow_ups import note_injury, resistance
from featroll.systems.nth.injury.harm import Guard, Wound, stopped_by, wound_in_words
from featroll.systems.nth.injury.protection import Protection, deal_damage, guard_of
from featroll.systems.nth.ranks import USELESS, Rank, RankText, number_of, rank_of
from featroll.systems.nth.sheet import Condition, Sheet, Track, size
from featroll.systems.nth.world.movement import Speed, rank_reaching, top_speed
from featroll.systems.nth.world.solids import Solid, strength_of


class BreakThroughInput(Protection, Solid, ActionInput):
    """A barrier, and who rams it. `armor`, `armorPower` and `divert` are theirs, against the rebound."""

    areas_per_page: Speed
    """Their speed as they hit it."""
    might: RankText | None = None
    """With `rank`: their Might, where that is not the rank that rolls."""


class BreakThroughResult(ActionResult):
    """What a barrier did to a character's speed."""

    through: bool
    """Whether they broke through."""
    areas_per_page: float
    """Their speed for the rest of the Page."""
    rebound: Wound | None
    """The damage that the barrier sent back. Null when it sent none."""


@mutation(example={"rank": "Amazing", "material": "brick", "areasPerPage": 12, "rolls": [50]})
def break_through(given: BreakThroughInput, judge: Judge) -> BreakThroughResult:
    """Ram through a door or wall, which costs speed and rebounds on the character. Failure stops the character dead."""
    strength, after = need(strength_of(judge, given), "strength", "or else `material`"), Aftermath()
    actor, speed = able_actor(judge, given, "break-through"), Fraction(0)
    at_most_one(character=given.character, might=given.might)
    sheet, rebound = actor.sheet, None
    # Without Health on the sheet there is nothing to take the rebound from, and it is only reported.
    hurtable = sheet if sheet and sheet.health else None
    guard = (
        guard_of(judge, given, hurtable, Who.CHARACTER) if hurtable or not sheet else _guard_alone(judge, given, sheet)
    )
    feat = actor.line_up(judge, strength, Action.RAM).roll(judge, "ram FEAT")
    if feat.success:
        lost = top_speed(judge, strength) / figure_of(judge, "barrier-divisor")
        speed = max(Fraction(str(given.areas_per_page)) - lost, speed)
        judge.note("The barrier takes off {}.", counted(float(lost), "Area"))
        if stopped := _stopped(judge, given, actor, strength):
            injury = rebound_on(judge, hurtable, stopped, guard)
            note_injury(after, Who.CHARACTER, injury)
            rebound, sheet = injury.wound, injury.sheet or sheet
    elif feat.effect is Effect.PRONE:
        after.state(Who.CHARACTER, Condition.PRONE)
    outcome = f"They are through, at {counted(float(speed), 'Area')} a Page" if feat.success else "They are stopped"
    outcome += ", and fall prone" if feat.effect is Effect.PRONE else ""
    outcome += f". The rebound does {wound_in_words(rebound)}" if rebound else ""
    barrier = quoted(given.material) if given.material else "a barrier"
    return BreakThroughResult(
        through=feat.success,
        areas_per_page=float(speed),
        rebound=rebound,
        feat=feat,
        character=kept(judge, sheet),
        **after.report(judge, told(name_of(sheet), f"rams {barrier}", feat, outcome)),
    )


def _guard_alone(judge: Judge, given: Protection, sheet: Sheet) -> Guard:
    judge.note("The sheet has no Health, so any rebound is only reported.")
    return guard_of(judge, given, sheet.but(health=USELESS), Who.CHARACTER)


def _stopped(judge: Judge, given: BreakThroughInput, actor: Actor, strength: Rank) -> int:
    """How much of the Ram's damage the barrier stops, as armor would."""
    might = might_of(judge, actor.sheet) if actor.sheet else given.might
    if might is None:
        judge.note("No Might is given, so the rank that rolled stands for it.")
        might = actor.rank
    if might.number is None:
        judge.note("Beyond Might does more damage than any barrier stops.")
        return strength.number or 0
    return stopped_by(strength, ramming_damage(judge, might, given.areas_per_page, "might"))


def crash_damage(speed: Rank, obstacle: Rank | None) -> int:
    return number_of(min(speed, obstacle or speed, key=size), "areasPerPage")


class StopInput(Protection, Solid, ActionInput):
    """A sudden stop, and what there is to crash into. With nothing given, speed alone sets the damage."""

    areas_per_page: Speed
    """Their speed, whose rank on the Movement Table is the intensity."""
    intensity: RankText | None = None
    """The intensity, where the Judge would rather set it."""


class StopResult(ActionResult):
    """Whether a character stopped or crashed."""

    stopped: bool
    """Whether they stopped unhurt."""
    may_act: bool
    """Whether they may still take an action in this Panel."""
    wound: Wound | None
    """The damage from a crash. Null when they stopped."""


@mutation(example={"rank": "Remarkable", "areasPerPage": 12, "material": "brick", "rolls": [70]})
def stop(given: StopInput, judge: Judge) -> StopResult:
    """Stop suddenly from speed, or crash for the lesser of that speed's rank and the obstacle's strength."""
    speed, after = rank_reaching(judge, Fraction(str(given.areas_per_page)), "areasPerPage"), Aftermath()
    damage = crash_damage(speed, strength_of(judge, given))
    actor = able_actor(judge, given, "stop")
    guard_of(judge, given, actor.sheet, Who.CHARACTER)
    feat = actor.line_up(judge, given.intensity or speed, Action.STOP).roll(judge, "Stop FEAT")
    wound, sheet = None, actor.sheet
    if feat.effect not in (Effect.STOP, Effect.READY):
        after.state(Who.CHARACTER, Condition.PRONE)
        wound, sheet = deal_damage(judge, after, Who.CHARACTER, sheet, damage, given)
        if calls_for(feat, Action.STUN):
            after.then(resistance(Who.CHARACTER, Action.STUN, Track.HEALTH, rank_of(wound.taken)))
        if calls_for(feat, Action.KILL) and not (sheet and Condition.DYING in sheet.conditions):
            after.then(resistance(Who.CHARACTER, Action.KILL, Track.HEALTH))
    outcome = f"They crash, for {wound_in_words(wound)}" if wound else "They stop"
    outcome += ", and may still act" if feat.effect is Effect.READY else ""
    stopping = f"tries to stop from {counted(given.areas_per_page, 'Area')} a Page"
    return StopResult(
        stopped=wound is None,
        may_act=feat.effect is Effect.READY,
        wound=wound,
        feat=feat,
        character=kept(judge, sheet),
        **after.report(judge, told(name_of(sheet), stopping, feat, outcome)),
    )
