"""How much ground an area attack covers."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.tables import Row, Table
from featroll.mechanics.figures import look_up
from featroll.systems.hero import GAME
from featroll.systems.hero.figures import COMBAT
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.builds import Quarters
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.rounding import exact, round_ability, round_cost
from featroll.systems.hero.sheet import AreaShape, OwnedPower

_POINTS_PER_CLASS = 5


class AreaRow(Row):
    advantage: Quarters
    inches: Annotated[int, Field(ge=0, le=100)] = 0
    points_per_inch: Annotated[float, Field(ge=0.1, le=100)] | None = None
    inches_per_class: Annotated[int, Field(ge=1, le=100)] | None = None


AREAS = Table(GAME, "areas", AreaRow)


class Area(NamedTuple):
    """`inches` is a radius, whose first is the center hex, or a length. `fades` is the inches for each class lost."""

    shape: AreaShape
    inches: int
    fades: int | None = None

    def __str__(self) -> str:
        return "One Hex" if self.shape is AreaShape.ONE_HEX else f'{self.inches:,}" {self.shape.label}'

    def covers(self, inches_from_center: float) -> bool:
        return round(inches_from_center) < self.inches

    def classes_lost(self, inches_from_center: float) -> int:
        return round(inches_from_center) // self.fades if self.fades else 0


def area_of(hero: Hero, weapon: OwnedPower, used: OwnedPower) -> Area | None:
    """The area of a power on the sheet, at the strength that is `used`."""
    if weapon.kind is Kind.DARKNESS:
        return Area(AreaShape.RADIUS, used.units)
    if weapon.area is None:
        return None
    row, cost = hero.judge.read(AREAS, weapon.area), hero.cost(weapon, used)
    if row.inches_per_class:
        inches = round_ability(cost.base_points, _POINTS_PER_CLASS) * row.inches_per_class
    else:
        points = round_cost(cost.base_points * (1 + exact(max(cost.advantages - row.advantage, 0.0))))
        inches = row.inches + round_ability(points / exact(row.points_per_inch) if row.points_per_inch else Fraction())
    if weapon.area is AreaShape.ANY_AREA:
        inches = _radius_holding(inches)
    return Area(weapon.area, max(inches, 1), row.inches_per_class)


def _radius_holding(hexes: int) -> int:
    """The widest ring of hexes that so many fill: 1, 7, 19 and so on."""
    radius = 1
    while 3 * radius * (radius + 1) + 1 <= hexes:
        radius += 1
    return radius


def hex_dcv(judge: Judge, inches: float) -> int:
    """A range that is not known is taken to be beyond the next hex."""
    dcv = look_up(judge, COMBAT, "nextHexDcv" if 0 < round(inches, 1) <= 1 else "hexDcv")
    judge.note("An area attack is aimed at a hex, which has DCV {}.", dcv)
    return dcv


def scatter(missed_by: int, inches: float) -> int:
    """How many inches off a miss lands. An 18 misses by at least 1."""
    off = max(missed_by, 1)
    return min(off, max(int(inches // 2), 1)) if inches else off
