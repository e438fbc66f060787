"""The powers: what each is, apart from its price."""

from dataclasses import dataclass, field
from enum import auto
from functools import cache
from typing import Annotated

from featroll.core.errors import InvalidInput
from featroll.core.model import Choice, Written
from featroll.core.tables import Row, Table
from featroll.core.text import fold, listed, nearest, quoted
from featroll.systems.hero import GAME
from featroll.systems.hero.powers.kinds import Kind


class Edition(Choice):
    """The edition of HERO. It decides the Time Chart, and what Aid costs."""

    FOURTH = auto()
    FIFTH = auto()


class Category(Choice):
    """A power's category, each with rules of its own."""

    ADJUSTMENT = auto()
    MENTAL = auto()
    MOVEMENT = auto()
    SIZE = auto()
    SPECIAL = auto()
    STANDARD = auto()


class Duration(Choice):
    """INSTANT: for a moment. CONSTANT: while it is kept up. PERSISTENT: until it is turned off."""

    INSTANT = auto()
    CONSTANT = auto()
    PERSISTENT = auto()


class Visibility(Choice):
    """Who can tell that a power is in use.

    VISIBLE: anyone, by three sense groups. MENTAL: only those with a Mental Power or Mental Awareness. WHEN_USED:
    anyone, but only as the change happens. INVISIBLE: nobody.
    """

    VISIBLE = auto()
    MENTAL = auto()
    WHEN_USED = auto()
    INVISIBLE = auto()


class Unit(Choice):
    """What a power's amount counts. A POINT is of defense, of STR, or of the character that the power makes."""

    DIE = auto()
    INCH = auto()
    INCH_OF_RADIUS = auto()
    LEVEL = auto()
    POINT = auto()
    END = auto()


class DamageKind(Choice):
    """How damage dice are read. NORMAL dice add up to STUN; KILLING dice add up to BODY."""

    NORMAL = auto()
    KILLING = auto()


class Reach(Choice):
    """How a power that is aimed at DCV gets to its target."""

    HAND = auto()
    RANGED = auto()


class PowerRow(Row):
    kind: Kind | None = None
    category: Category
    duration: Duration
    costs_end: bool = True
    unit: Unit | None = None
    options: list[str] = []
    caller_priced: bool = False
    defense: bool = False
    split: bool = False
    damage: DamageKind | None = None
    reach: Reach | None = None
    visibility: Visibility | None = None
    noticed_at_once: bool = False
    aliases: list[str] = []


# Fixed, because a sheet is checked against it as it is read, where no house rules apply.
POWERS = Table(GAME, "powers", PowerRow, fixed=True)


@dataclass(frozen=True)
class Power:
    name: str
    row: PowerRow = field(compare=False)

    def __str__(self) -> str:
        return self.name


@cache
def powers_by_name() -> dict[str, Power]:
    """Every power, under its folded name and each of its other names."""
    return {fold(each): Power(name, row) for name, row in POWERS.rows.items() for each in (name, *row.aliases)}


def parse_power(text: str, field: str | None = None) -> Power:
    wanted = fold(text)
    if power := powers_by_name().get(wanted):
        return power
    containing = [name for name in POWERS.rows if wanted and wanted in fold(name)]
    raise InvalidInput(f"There is no power {quoted(text)}.", field, containing[:5] or nearest(text, POWERS.rows))


def check_category(power: Power, category: Category | None, field: str = "power") -> None:
    if category and power.row.category is not category:
        names = [name for name, row in POWERS.rows.items() if row.category is category]
        raise InvalidInput(f"{power} is not one of the {category.label} Powers: {listed(names)}.", field)


PowerText = Annotated[Power, Written(Power, parse_power, "power", "Energy Blast")]
