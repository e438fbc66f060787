"""The Stun, Slam and Kill checks, coming round, and First Aid."""

from fractions import Fraction
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.mechanics.figures import figures, look_up
from featroll.mechanics.powers.model import Mode
from featroll.scenes.words import Line, Secret, Words
from featroll.systems.nth import GAME
from featroll.systems.nth.feats.actor import Actor
from featroll.systems.nth.feats.attempt import Attempt, Feat, name_of, shift_of, told
from featroll.systems.nth.feats.results import Action, Effect, ShiftTarget
from featroll.systems.nth.figures import figure_of, state_figure
from featroll.systems.nth.injury.tracks import Side
from featroll.systems.nth.powers.known import powers_of
from featroll.systems.nth.ranks import RANKS, USELESS, Rank
from featroll.systems.nth.sheet import Condition, Sheet, Track
from featroll.systems.nth.status import why_out
from featroll.systems.nth.world.movement import top_speed

STATE_AFTER = {
    Effect.STUNNED: Condition.STUNNED,
    Effect.DAZED: Condition.DAZED,
    Effect.STUN: Condition.SLAMMED,
    Effect.GRAND_SLAM: Condition.SLAMMED,
    Effect.SLAM: Condition.SLAMMED,
    Effect.STAGGER: Condition.STAGGERED,
}


FIRST_AID = figures(GAME, "first-aid")


class Check(NamedTuple):
    """A Stun, Slam or Kill that has been resisted. `prevented` is the ranks taken as a Major Complication instead."""

    feat: Feat
    sheet: Sheet
    dying: bool = False
    prevented: int = 0


def line_up_check(judge: Judge, victim: Actor, action: Action, intensity: Rank, actions_taken: int = 0) -> Attempt:
    return victim.line_up(judge, intensity, action, [strain_of(judge, actions_taken)])


def strain_of(judge: Judge, actions_taken: int) -> tuple[int, str]:
    return -actions_taken * figure_of(judge, "kill-per-action"), "Actions taken"


def suffer(judge: Judge, sheet: Sheet, side: Side, action: Action, feat: Feat, divert: int = 0) -> Check:
    """Apply a FEAT on the Stun, Slam or Kill column. Only what lasts goes on the sheet."""
    if action is not Action.KILL:
        return Check(feat, sheet.with_conditions(Condition.UNCONSCIOUS) if feat.effect is Effect.KNOCKOUT else sheet)
    sheet, prevented = pay_for_kill(judge, sheet.with_conditions(side.failing), side, feat, divert)
    dying = calls_for(feat, Action.KILL) and side.failing in sheet.conditions
    sheet = sheet.with_conditions(side.failing) if dying else sheet.with_conditions(lost=(side.failing,))
    return Check(feat, sheet, dying, prevented)


def calls_for(feat: Feat, action: Action) -> bool:
    """Whether a FEAT's cell sends its roller on to that column."""
    return feat.meaning is not None and action in feat.meaning.next_rolls


def pay_for_kill(judge: Judge, sheet: Sheet, side: Side, feat: Feat, divert: int = 0) -> tuple[Sheet, int]:
    """Move Endurance or Will as a FEAT on the Kill column says. Also gives how many ranks of loss were diverted."""
    if feat.effect is Effect.EXPIRE:
        return _finish(judge, sheet, side), 0
    steps = shift_of(feat) if feat.meaning and feat.meaning.applies_to is ShiftTarget.ENDURANCE else 0
    if prevented := min(divert, max(-steps, 0)):
        judge.note("A Major Complication takes {} of the loss.", counted(prevented, "rank"))
    return shift_vital(judge, sheet, side, steps + prevented), prevented


def shift_vital(judge: Judge, sheet: Sheet, side: Side, steps: int) -> Sheet:
    """Move Endurance or Will: up no further than its base, and down as far as Useless, which is the end."""
    now = sheet.score(side.attribute)
    full = getattr(sheet.base, side.attribute) or now
    moved = RANKS.shift_noted(judge, now, min(steps, max(full.index - now.index, 0)))
    if steps < 0 and not moved.index:
        return _finish(judge, sheet, side)
    return sheet.with_score(side.attribute, full if steps > 0 and moved.index == full.index else moved)


def _finish(judge: Judge, sheet: Sheet, side: Side) -> Sheet:
    if side.finished is Condition.DEAD and powers_of(judge, sheet).best(judge, Mode.IMMORTALITY):
        judge.note("They cannot die, and are left with the least Endurance that there is.")
        return sheet.with_score(side.attribute, RANKS[1]).with_conditions(lost=(side.failing,))
    judge.note("With {} at Useless, they are {}.", side.attribute.title(), side.finished.lower())
    return sheet.with_score(side.attribute, USELESS).with_conditions(side.finished, lost=(side.failing,))


def ranks_lost(patient: Sheet, at: str = "character") -> int:
    """The ranks of Endurance that a patient has lost, which is what First Aid is rolled against."""
    now = patient.score("endurance", at)
    return max((patient.base.endurance or now).index - now.index, 0)


def line_up_first_aid(judge: Judge, medic: Actor, lost: int) -> Attempt:
    judge.note("The patient has lost {} of Endurance.", counted(lost, "rank"))
    return medic.line_up(judge, first_aid_intensity(judge, lost))


def first_aid_intensity(judge: Judge, lost: int) -> Rank:
    return RANKS.shift(USELESS, lost * look_up(judge, FIRST_AID, "ranks-per-rank-lost"))


def revived(patient: Sheet) -> Sheet:
    """A patient after First Aid that worked."""
    return woken(patient).with_conditions(lost=(Condition.DYING,))


def woken(sheet: Sheet) -> Sheet:
    if sheet.recovery.conditions:
        sheet = sheet.but(recovery=sheet.recovery.but(conditions=0))
    return sheet.with_conditions(lost=(Condition.UNCONSCIOUS,))


def roll_stunned_pages(judge: Judge) -> int:
    return judge.roll(state_figure(judge, "stunned-die"), "Pages Stunned")


def knockback_areas(judge: Judge, feat: Feat, might: Rank | None, track: Track) -> Fraction | None:
    """How far a FEAT on the Slam column throws its roller. A Grand Slam goes by the attacker's Might."""
    if track is Track.SANITY:  # a blow to the mind throws nobody anywhere
        return None
    if feat.effect is Effect.SLAM:
        return Fraction(state_figure(judge, "slam-areas"))
    return top_speed(judge, might) if might and feat.effect in (Effect.GRAND_SLAM, Effect.STUN) else None


def resisting_in_words(side: Side, action: Action) -> str:
    if action is not Action.KILL:
        return f"tries to resist the {action.label}"
    return "fights for life" if side.failing is Condition.DYING else "fights for their sanity"


def check_in_words(
    check: Check,
    side: Side,
    action: Action,
    pages: int | None = None,
    areas: Fraction | float | None = None,
    *,
    prone: bool = True,
) -> Line:
    """What came of a check. `pages` is how long it stuns them, and `areas` how far it throws them."""
    effect = check.feat.effect
    if action is Action.KILL:
        if side.finished in check.sheet.conditions:
            return f"They are {side.finished.lower()}"
        vital = Secret(", with {} at {}", side.attribute.title(), check.sheet.score(side.attribute).name)
        if not check.dying:
            return Words("They are stable{}", vital)
        how = "It takes Yellow to pull through: they weaken" if check.feat.success else "They sink fast"
        return Words("{}, and are still {}{}", how, side.failing.lower(), vital)
    if effect in (Effect.STUNNED, Effect.DAZED):
        return f"They are {effect.label}" + (f" for {counted(pages, 'Page')}" if pages else "")
    if effect in (Effect.STUN, Effect.GRAND_SLAM, Effect.SLAM):
        thrown = f"They are thrown {counted(round(float(areas), 1), 'Area') if areas else 'back'}"
        thrown = ("They reel" if side.score == "sanity" else thrown) + " and land prone" * prone
        return thrown + (", and must resist a Stun" if effect is Effect.STUN else "")
    return _IN_WORDS.get(effect, "They shrug it off")


_IN_WORDS: dict[Effect | None, str] = {
    Effect.KNOCKOUT: "They are knocked out",
    Effect.ALERT: "They shrug it off, and are Alert",
    Effect.STAGGER: "They stagger back, and keep their feet",
}


def waking_in_words(sheet: Sheet, feat: Feat) -> Words:
    return told(name_of(sheet), "tries to come round", feat, "They wake" if feat.success else "They are still out")


def first_aid_in_words(medic: Sheet | None, patient: Sheet | None, feat: Feat) -> Words:
    out = why_out(patient) if patient else None
    helped = f"The patient is stable, but is still {out[1]}" if out else "The patient is stable and conscious"
    outcome = helped if feat.success else "It does not help"
    return told(name_of(medic), f"gives First Aid to {name_of(patient, 'the patient')}", feat, outcome)
