"""Making a FEAT: the one roll that every other rule is built on."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.systems.faserip.feats.results import RESULTS_TABLE, Action, Effect, Meaning, meaning_of
from featroll.systems.faserip.feats.universal import (
    CERTAIN,
    COLORS,
    HIGHEST_ROLL,
    HOPELESS,
    Color,
    Odds,
    Thresholds,
    read_column,
    with_luck,
)
from featroll.systems.faserip.figures import FEAT_LIMITS, RESOURCES
from featroll.systems.faserip.ranks import Rank


class Attempt(NamedTuple):
    """A FEAT that is lined up: read its `odds`, or `roll` it. One that needs no color is automatic or impossible."""

    rank: Rank
    intensity: Rank | None = None
    needed: Color | None = None
    thresholds: Thresholds | None = None
    action: Action | None = None
    karma: int = 0
    automatic: bool = False
    lucky: bool = False  # the higher of the d100's two dice is read as the tens

    @property
    def odds(self) -> Odds:
        if self.thresholds and self.needed:
            return self.thresholds.odds(self.needed, self.karma, lucky=self.lucky)
        return CERTAIN if self.automatic else HOPELESS

    def roll(self, judge: Judge, purpose: str = "FEAT") -> "FeatRoll":
        return self.read(judge, judge.roll(HIGHEST_ROLL, purpose) if self.needed else None)

    def read(self, judge: Judge, roll: int | None) -> "FeatRoll":
        """What a d100 that has been rolled comes to."""
        if roll is None or self.thresholds is None or self.needed is None:
            return FeatRoll(self, Color.GREEN if self.automatic else Color.WHITE, self.automatic)
        roll = with_luck(roll) if self.lucky else roll
        total, spent, effect = min(roll + self.karma, HIGHEST_ROLL), 0, None
        if self.karma:
            spent = max(total - roll, judge.read(FEAT_LIMITS, "karma").value)
            judge.note("{} Karma takes the roll of {} to {}.", spent, roll, total)
        color = self.thresholds.color_of(total)
        judge.note("On the {} column, {} is {}.", self.rank.name, total, color.label)
        success = color.reaches(self.needed)
        if self.action:
            falls_short = self.intensity is not None and not color.reaches(_needed_against(self.rank, self.intensity))
            if falls_short and color is not Color.WHITE:
                judge.note("That falls short of the intensity, so the White result applies.")
            effect = judge.read(RESULTS_TABLE, self.action).cell(Color.WHITE if falls_short else color)
            judge.note("The {} column gives {}.", self.action.label, meaning_of(self.action, effect).label)
        return FeatRoll(self, color, success, roll, total, spent, effect)


class FeatRoll(NamedTuple):
    """A FEAT that has been made."""

    attempt: Attempt
    color: Color
    success: bool
    roll: int | None = None
    total: int | None = None
    karma_spent: int = 0
    effect: Effect | None = None

    @property
    def meaning(self) -> Meaning | None:
        return meaning_of(self.attempt.action, self.effect) if self.attempt.action and self.effect else None


def line_up(
    judge: Judge,
    rank: Rank,
    intensity: Rank | None = None,
    action: Action | None = None,
    karma: int = 0,
    *,
    force_roll: bool = False,
    impossible_rule: bool = False,
) -> Attempt:
    """A FEAT on a rank that has had its shifts. One with an `action` always rolls."""
    needed = Color.GREEN
    if intensity:
        lead = _lead(judge, rank, intensity)
        if not action and not force_roll and lead >= judge.read(FEAT_LIMITS, "automatic").value:
            judge.note("That makes it automatic.")
            return Attempt(rank, intensity, automatic=True)
        if not action and impossible_rule and -lead >= judge.read(FEAT_LIMITS, "impossible").value:
            judge.note("Under the optional rule, that is impossible.")
            return Attempt(rank, intensity)
        needed = _needed_against(rank, intensity)
    if action:
        row = judge.read(RESULTS_TABLE, action)
        better = COLORS[COLORS.index(needed) :]
        needed = next((color for color in better if row.cell(color) is not Effect.MISS), needed)
    judge.note("{} needs {}{}.", rank, needed.label, "" if needed is Color.RED else " or better")
    return Attempt(rank, intensity, needed, read_column(judge, rank), action, karma)


def line_up_resources(judge: Judge, resources: Rank, cost: Rank, *, force_roll: bool = False) -> Attempt:
    """A Resource FEAT, which has its own bands."""
    lead = _lead(judge, resources, cost)
    if lead < 0:
        judge.note("A Resource FEAT cannot reach above Resources.")
        return Attempt(resources, cost)
    if not force_roll and lead >= judge.read(RESOURCES, "automatic").value:
        judge.note("For a Resource FEAT, that is automatic.")
        return Attempt(resources, cost, automatic=True)
    needed = Color.GREEN if lead >= judge.read(RESOURCES, "green").value else Color.YELLOW
    judge.note("The Resource FEAT needs {} or better.", needed.label)
    return Attempt(resources, cost, needed, read_column(judge, resources))


def _needed_against(rank: Rank, intensity: Rank) -> Color:
    return Color.GREEN if rank.index > intensity.index else Color.RED if rank.index < intensity.index else Color.YELLOW


def _lead(judge: Judge, rank: Rank, intensity: Rank) -> int:
    lead = rank.index - intensity.index
    relation = f"{counted(abs(lead), 'rank')} {'above' if lead > 0 else 'below'}" if lead else "the same rank as"
    judge.note("{} is {} {}.", rank, relation, intensity)
    return lead
