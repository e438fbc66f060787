"""Karma: declaring it, paying for it, and what each color would cost."""

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.systems.faserip.feats.attempt import FeatRoll
from featroll.systems.faserip.feats.universal import Thresholds
from featroll.systems.faserip.figures import FEAT_LIMITS
from featroll.systems.faserip.sheet import Sheet


class KarmaCosts(Model):
    """The Karma that it takes to lift a roll to each color: 0 if it is there already, else at least the minimum."""

    green: int
    """To reach Green."""
    yellow: int
    """To reach Yellow."""
    red: int
    """To reach Red."""


def karma_costs(judge: Judge, thresholds: Thresholds, roll: int) -> KarmaCosts:
    least = judge.read(FEAT_LIMITS, "karma").value
    starts = (thresholds.green, thresholds.yellow, thresholds.red)
    green, yellow, red = (max(start - roll, least) if start > roll else 0 for start in starts)
    return KarmaCosts(green=green, yellow=yellow, red=red)


def costs_of(judge: Judge, feat: FeatRoll) -> KarmaCosts | None:
    """What each color would cost from a FEAT's die, if one was rolled."""
    thresholds = feat.attempt.thresholds
    return karma_costs(judge, thresholds, feat.roll) if thresholds and feat.roll else None


def declare_karma(
    judge: Judge,
    karma: int,
    sheet: Sheet | None,
    *,
    at: str = "character",
    field: str = "karma",
    barred: str | None = None,
) -> int:
    """`karma`, once it is known to be allowed. `barred` names the kind of roll that takes none."""
    if not karma:
        return 0
    least = judge.read(FEAT_LIMITS, "karma").value
    if karma < least:
        raise InvalidInput(f"Karma is spent at least {least} points at a time.", field)
    if barred:
        raise RuleViolation(f"Karma cannot be spent on {barred}.", field)
    if sheet and karma > (held := sheet.points("karma", at)):
        raise RuleViolation(f"The sheet has {held:,} Karma, not {karma:,}.", field)
    return karma


def pay_karma(sheet: Sheet, spent: int) -> Sheet:
    return sheet.with_karma_spent(spent) if spent else sheet
