"""Making a FEAT: the one roll that every other rule is built on."""

from collections.abc import Sequence
from enum import auto
from typing import Annotated, NamedTuple, TypedDict

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.model import Choice, Model
from featroll.core.text import one_line
from featroll.scenes.words import Line, Secret, Words
from featroll.systems.nth.characters import StandIn
from featroll.systems.nth.feats.results import Action, Effect, Meaning, read_effect
from featroll.systems.nth.feats.universal import EDGE, SUCCESSES, Color, Odds, Thresholds, certain, read_column
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import USELESS, Rank, class_steps
from featroll.systems.nth.sheet import Sheet

_GREEN_HURTS = frozenset({Action.KILL, Action.STOP, Action.CATCH})
_SAY_NO_MORE = frozenset({Effect.SUCCESS, Effect.FAILURE, Effect.NONE})

Tally = Annotated[int, Field(ge=0, le=100)]
Shifts = Sequence[tuple[int, str]]  # column shifts, each with its cause


class Extent(Choice):
    """The size of a cost or a benefit."""

    MINOR = auto()
    MAJOR = auto()


_COSTS = {Color.WHITE: Extent.MINOR, Color.BLUE: Extent.MAJOR}
_BENEFITS = {Color.YELLOW: Extent.MINOR, Color.RED: Extent.MAJOR}


class Chances(Model):
    """A FEAT before it is rolled."""

    rank: Rank
    """The actor's rank, after rank shifts."""
    intensity: Rank
    """What it is against."""
    column: int
    """The column, after every shift. Past -9 or +9 it is off the table."""
    automatic: bool
    """Whether it cannot fail."""
    impossible: bool
    """Whether it cannot succeed."""
    thresholds: Thresholds | None
    """Where the colors fall. Null when no die is rolled."""
    odds: Odds
    """The chance of each color."""


class Feat(Chances):
    """A FEAT that has been made."""

    color: Color
    """The color that came up."""
    success: bool
    """Whether it succeeded, by its color or by Negative Success."""
    roll: int | None
    """The d100. Null when no die was rolled."""
    cost: Extent | None
    """The price of a Negative Success."""
    benefit: Extent | None
    """What Yellow or Red adds."""
    effect: Effect | None
    """The cell of the Results Table, when an action is named."""
    meaning: Meaning | None
    """What that cell means."""


class Verdict(NamedTuple):
    """What a die comes to on its column: the part of a `Feat` that a summary tells."""

    column: int
    automatic: bool
    color: Color
    success: bool
    roll: int | None
    cost: Extent | None
    benefit: Extent | None
    effect: Effect | None
    meaning: Meaning | None


class Attempt(NamedTuple):
    """A FEAT that is lined up: read its odds, or `roll` it. `colors` is None when no die is needed."""

    rank: Rank
    intensity: Rank
    column: int
    automatic: bool
    impossible: bool
    thresholds: Thresholds | None
    odds: Odds
    colors: tuple[Color, ...] | None
    action: Action | None
    negative_success: bool = False

    def roll(self, judge: Judge, purpose: str = "FEAT") -> Feat:
        return self.read(judge, self.die(judge, purpose))

    def die(self, judge: Judge, purpose: str = "FEAT") -> int | None:
        return judge.roll(100, purpose) if self.colors else None

    def read(self, judge: Judge, roll: int | None) -> Feat:
        """What comes of a die that has already been rolled."""
        verdict = self.verdict(judge, roll)
        return Feat(
            **chance_fields(self),
            color=verdict.color,
            success=verdict.success,
            roll=roll,
            cost=verdict.cost,
            benefit=verdict.benefit,
            effect=verdict.effect,
            meaning=verdict.meaning,
        )

    def verdict(self, judge: Judge, roll: int | None) -> Verdict:
        if self.colors and roll:
            color = self.colors[roll - 1]
            judge.note("A roll of {} is {}.", roll, color.label)
        else:
            color = Color.GREEN if self.automatic else Color.WHITE
        cost = _COSTS.get(color) if self.negative_success and not self.impossible else None
        if cost:
            judge.note("Negative Success turns {} into success at a {} cost.", color.label, cost.lower())
        effect = meaning = None
        if self.action:
            effect, meaning = read_effect(judge, self.action, Color.GREEN if cost else color)
            judge.note("The {} column gives {}.", self.action.label, meaning.label)
        success = color in SUCCESSES or cost is not None
        return Verdict(self.column, self.automatic, color, success, roll, cost, _BENEFITS.get(color), effect, meaning)


class ChanceFields(TypedDict):
    rank: Rank
    intensity: Rank
    column: int
    automatic: bool
    impossible: bool
    thresholds: Thresholds | None
    odds: Odds


def chance_fields(attempt: Attempt) -> ChanceFields:
    """What a result that extends `Chances` takes from an attempt."""
    return {
        "rank": attempt.rank,
        "intensity": attempt.intensity,
        "column": attempt.column,
        "automatic": attempt.automatic,
        "impossible": attempt.impossible,
        "thresholds": attempt.thresholds,
        "odds": attempt.odds,
    }


def _columns(judge: Judge, rank: Rank, intensity: Rank, shifts: Shifts) -> tuple[int, int]:
    """The column before the Class penalty, and after it."""
    base = rank.index - intensity.index
    judge.note("{} against {} is {:+}CS.", rank.text, intensity.text, base)
    for shift, cause in shifts:
        if shift:
            base += shift
            judge.note("{}: {:+}CS, for {:+}CS.", cause, shift, base)
    if not class_steps(intensity) or class_steps(rank):
        return base, base
    column = base - class_steps(intensity) * figure_of(judge, "class-step")
    judge.note("Facing {} from below the Classes: {:+}CS, for {:+}CS.", intensity.name, column - base, column)
    return base, column


def line_up(
    judge: Judge,
    rank: Rank,
    intensity: Rank,
    action: Action | None = None,
    shifts: Shifts = (),
    *,
    autohit: bool = False,
    green_hurts: bool = False,
    negative_success: bool = False,
) -> Attempt:
    """Find a FEAT's column. Off the table, a FEAT with an `action` still rolls, for its degree.

    An `autohit` cannot fail on any column. Where `green_hurts`, an automatic FEAT is at least Yellow.
    """
    base, column = _columns(judge, rank, intensity, shifts)

    # The Class penalty alone never makes a FEAT impossible.
    automatic, impossible = column > EDGE, base < -EDGE
    if autohit:
        automatic, impossible = True, False
        judge.note("It hits automatically, so Blue and White count as Green.")
    elif automatic or impossible:
        judge.note("That is off the table: the FEAT is {}.", "automatic" if automatic else "impossible")
    if (automatic or impossible) and not action:
        colors, thresholds, odds = None, None, certain(Color.GREEN if automatic else Color.WHITE)
    else:
        if automatic:
            reading = read_column(judge, column, Color.YELLOW if green_hurts or action in _GREEN_HURTS else Color.GREEN)
        else:
            reading = read_column(judge, column, best=Color.WHITE) if impossible else read_column(judge, column)
        colors, thresholds, odds = reading.colors, reading.thresholds, reading.odds
        if abs(column) > EDGE:
            judge.note("It is read on the {:+} column.", EDGE if column > 0 else -EDGE)
    return Attempt(rank, intensity, column, automatic, impossible, thresholds, odds, colors, action, negative_success)


def hopeless(intensity: Rank, action: Action) -> Attempt:
    """The FEAT of someone who cannot even try. It fails with no roll."""
    return Attempt(USELESS, intensity, -intensity.index, False, True, None, certain(Color.WHITE), None, action)


def counts_as(feat: Feat) -> Color:
    """The color whose effect a FEAT has, which is Green after a Negative Success."""
    return Color.GREEN if feat.cost else feat.color


def shift_of(feat: Feat) -> int:
    """The shift in a FEAT's cell of the Results Table, or zero."""
    return (feat.meaning and feat.meaning.shift) or 0


def _roll_in_parts(feat: Feat | Verdict) -> tuple[str, str]:
    how = f"rolled {feat.roll}" if feat.roll else "automatic" if feat.automatic else "impossible"
    return how, f"{feat.color.label}, taken as Green at a {feat.cost.lower()} cost" if feat.cost else feat.color.label


def roll_in_words(feat: Feat | Verdict) -> str:
    """`rolled 61 at +2CS, Green`"""
    how, color = _roll_in_parts(feat)
    return f"{how} at {feat.column:+}CS, {color}"


def roll_as_seen(feat: Feat) -> Words:
    """The same at a shared table, where the column would give away the ranks."""
    how, color = _roll_in_parts(feat)
    return Words("{}{}, {}", how, Secret(" at {:+}CS", feat.column), color)


def cell_in_words(feat: Feat | Verdict) -> str:
    """A cell of the Results Table, or else `success` or `failure`."""
    cell = feat.meaning.label if feat.meaning and feat.effect not in _SAY_NO_MORE else None
    return cell or ("success" if feat.success else "failure")


def outcome_in_words(feat: Feat | Verdict) -> str:
    """`rolled 61 at +2CS, Green, success`"""
    return f"{roll_in_words(feat)}, {cell_in_words(feat)}"


def name_of(sheet: Sheet | None, otherwise: str = "The character") -> str:
    """A name for a summary, cut short enough to leave room for what happened."""
    return otherwise if sheet is None or isinstance(sheet, StandIn) else one_line(sheet.name, 40)


def told(who: str, does: Line, feat: Feat, outcome: Line) -> Words:
    """A line for chat: `Kestrel dodges Slag (Great against Good): rolled 61 at +1CS, Green. Attacks are at -2CS.`"""
    ranks = Secret(" ({} against {})", feat.rank.name, feat.intensity.name)
    return Words("{} {}{}: {}. {}.", who, does, ranks, roll_as_seen(feat), outcome)
