"""The rules of holds: taking one, and getting out of one."""

from enum import auto

from featroll.core.judge import Judge
from featroll.core.model import Choice
from featroll.scenes.words import Line
from featroll.systems.nth.combat.blows import landing_in_words
from featroll.systems.nth.feats.attempt import Feat
from featroll.systems.nth.feats.results import Effect
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.sheet import Condition, Sheet


class Hold(Choice):
    """How firmly someone is held. In a FULL Hold they can only Escape, or use powers that need no movement."""

    NONE = auto()
    PARTIAL = auto()
    FULL = auto()


HELD_STATES = {Hold.PARTIAL: Condition.PARTLY_HELD, Hold.FULL: Condition.HELD}


def limbs_shift(judge: Judge, limbs: int | None) -> int:
    spare = 0 if limbs is None else limbs - figure_of(judge, "grapple-limbs")
    return -figure_of(judge, "grapple-too-few-limbs") if spare < 0 else spare * figure_of(judge, "grapple-extra-limb")


def hold_after_grapple(before: Hold, feat: Feat) -> Hold:
    """A worse roll does not loosen a hold."""
    won = Hold.PARTIAL if feat.effect is Effect.PARTIAL else Hold.FULL if feat.success else Hold.NONE
    return max(won, before, key=list(Hold).index)


def hold_after_escape(before: Hold, feat: Feat) -> Hold:
    if feat.effect is Effect.PARTIAL and before is Hold.FULL:
        return Hold.PARTIAL
    return Hold.NONE if feat.success else before


def hold_on(sheet: Sheet | None) -> Hold:
    """The hold that a sheet says its character is in."""
    conditions = sheet.conditions if sheet else []
    return (
        Hold.FULL
        if Condition.HELD in conditions
        else Hold.PARTIAL
        if Condition.PARTLY_HELD in conditions
        else Hold.NONE
    )


def with_hold(sheet: Sheet | None, hold: Hold) -> Sheet | None:
    """A sheet that shows a hold is kept up to date. One that shows none gains none, since a hold is a passing state."""
    if sheet is None or hold_on(sheet) is Hold.NONE:
        return sheet
    now = [HELD_STATES[hold]] if hold in HELD_STATES else []
    return sheet.with_conditions(*now, lost=tuple(each for each in HELD_STATES.values() if each not in now))


def hold_in_words(name: str, hold: Hold) -> str:
    return f"{name} is {'free' if hold is Hold.NONE else f'in a {hold.lower()} hold'}"


def trip_in_words(name: str, feat: Feat) -> Line:
    if feat.success:
        return f"{name} is prone"
    return "A miss, which leaves them prone" if feat.effect is Effect.FALL else landing_in_words(feat, None)
