"""What a power costs, in points and in END."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.core.tables import Row, Table
from featroll.core.text import figure
from featroll.mechanics.figures import look_up
from featroll.systems.hero import GAME
from featroll.systems.hero.adjustments.time_chart import fade_period
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.figures import ENDURANCE, MOVEMENT
from featroll.systems.hero.powers.builds import Build, Quarters, Scope
from featroll.systems.hero.powers.catalog import Category, Duration, Edition, Power, Visibility
from featroll.systems.hero.rounding import exact, round_cost

_Price = Annotated[int, Field(ge=0, le=100)]


class CostRow(Row):
    points: Annotated[int, Field(ge=1, le=100)]
    per: Annotated[int, Field(ge=1, le=100)] = 1
    flat: _Price = 0
    per_rec: _Price = 0
    limitation: Quarters = 0.0
    costs_end: bool | None = None


class PartDieRow(Row):
    half: _Price
    pip: _Price


class AdvantageRow(Row):
    advantage: Quarters


def _check_part_dice(rows: Mapping[str, PartDieRow]) -> None:
    for key, row in rows.items():
        if key not in map(str, range(1, 101)):
            raise InvalidInput("A row is named for the price of a whole die, from 1 to 100.", key)
        if not row.pip <= row.half <= int(key):
            raise InvalidInput("A pip may not cost more than a half die, nor that more than a whole one.", key)


COSTS = Table(GAME, "power-costs", CostRow)
PART_DICE = Table(GAME, "part-dice", PartDieRow, _check_part_dice, open=True)
ADVANTAGES = Table(GAME, "advantages", AdvantageRow)


class Cost(Model):
    """What a power costs."""

    power: str
    """The power's name in the catalog."""
    category: Category
    """Its category."""
    duration: Duration
    """How long it lasts."""
    visibility: Visibility
    """Who can tell that it is in use."""
    base_points: int
    """Its cost before modifiers."""
    advantages: float
    """The sum of all its advantages."""
    limitations: float
    """The sum of all its limitations, with any that the power always has."""
    active_points: int
    """Its cost with advantages."""
    real_points: int
    """Its cost with limitations too: what the character pays."""
    end_cost: int
    """The END for a Phase of use."""


def cost_row(judge: Judge, key: str, edition: Edition) -> CostRow:
    older = f"{key}, 4th edition"
    return judge.read(COSTS, older if edition is Edition.FOURTH and older in judge.rows(COSTS) else key)


def costs_end(judge: Judge, power: Power, key: str, edition: Edition) -> bool:
    """Whether the power normally costs END, whatever its advantages."""
    changed = None if power.row.caller_priced else cost_row(judge, key, edition).costs_end
    return power.row.costs_end if changed is None else changed


def visibility(power: Power, tiring: bool) -> Visibility:
    if power.row.category is Category.MENTAL:
        return Visibility.MENTAL
    return power.row.visibility or (Visibility.VISIBLE if tiring else Visibility.INVISIBLE)


def total_advantages(judge: Judge, build: Build) -> Fraction:
    times = {
        "fadeLevel": build.fade_levels,
        "extraMindClass": build.mind_classes and len(build.mind_classes) - 1,
        "anyMind": build.any_mind,
        str(build.scope): build.scope not in (None, Scope.SINGLE),
    }
    named = (exact(judge.read(ADVANTAGES, key).advantage) * count for key, count in times.items() if count)
    return sum(named, exact(build.advantages))


def unit_cost(judge: Judge, build: Build, edition: Edition) -> Fraction | None:
    """The Active Points in one die, inch, level or point. None for a power that is bought whole."""
    if build.power.row.unit is None:
        return None
    row = cost_row(judge, build.key, edition)
    return Fraction(row.points, row.per) * (1 + total_advantages(judge, build))


def end_for_points(judge: Judge, points: int) -> int:
    """The END for so many Active Points, or for so much STR."""
    return _at_least_one(Fraction(points, look_up(judge, ENDURANCE, "pointsPerEnd")))


def movement_end(judge: Judge, inches: int) -> int:
    return -(-inches // look_up(judge, ENDURANCE, "inchesPerEnd"))


def price(judge: Judge, build: Build, edition: Edition) -> Cost:
    power = build.power
    base, limitations = Fraction(build.adders + (build.base_cost or 0)), exact(build.limitations)
    if not power.row.caller_priced:
        row = cost_row(judge, build.key, edition)
        base += row.flat + row.per_rec * (build.recovery or 0) + _bought(judge, build, row)
        limitations += exact(row.limitation)
    if build.doublings:
        base += build.doublings * look_up(judge, MOVEMENT, "pointsPerDoubling")
    if build.fade_levels:
        fade_period(judge, build.fade_levels, edition)
    advantages = total_advantages(judge, build)
    base_points = _at_least_one(base)
    active = round_cost(base_points * (1 + advantages))
    tiring = costs_end(judge, power, build.key, edition)
    return Cost(
        power=power.name,
        category=power.row.category,
        duration=build.lasts,
        visibility=Visibility.INVISIBLE if build.invisible_effects else visibility(power, tiring),
        base_points=base_points,
        advantages=float(advantages),
        limitations=float(limitations),
        active_points=active,
        real_points=_at_least_one(active / (1 + limitations)),
        end_cost=_end(judge, build, active) if tiring and not build.zero_end else 0,
    )


def explain(judge: Judge, build: Build, cost: Cost) -> None:
    judge.note(
        "{}: a base of {:,}, times {} for advantages, is {:,} Active Points; over {} for "
        "limitations, {:,} Real Points.",
        build.text,
        cost.base_points,
        figure(1 + cost.advantages),
        cost.active_points,
        figure(1 + cost.limitations),
        cost.real_points,
    )


def _at_least_one(points: Fraction) -> int:
    return max(round_cost(points), 1) if points else 0


def _bought(judge: Judge, build: Build, row: CostRow) -> Fraction:
    each = Fraction(row.points, row.per)
    if build.power.row.unit is None:
        return each
    dice = build.rolled
    if not dice.half and not dice.pips:
        return each * build.units
    if str(each) not in judge.rows(PART_DICE):
        raise InvalidInput(f"The table `part-dice` has no price for part of a die of {each} points.", "dice")
    part = judge.read(PART_DICE, str(each))
    # A die less a pip is sold as a half die.
    return each * (dice.whole - (dice.pips < 0)) + (part.pip if dice.pips > 0 else part.half)


def _end(judge: Judge, build: Build, active_points: int) -> int:
    if build.power.row.category is Category.MOVEMENT:
        return movement_end(judge, build.units)
    if build.power.row.unit and build.rolled == DiceCode(0):
        return 0
    return end_for_points(judge, active_points)
