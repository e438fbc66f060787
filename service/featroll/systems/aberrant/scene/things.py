"""Things on the battlefield: what it takes to throw one, and to break one."""

from collections.abc import Mapping
from contextlib import suppress

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table, check_rising
from featroll.core.text import nearest, quoted
from featroll.mechanics.names import NamedRow, row_named
from featroll.mechanics.quantities import WeightText
from featroll.scenes.scenery import Thing
from featroll.systems.aberrant import GAME
from featroll.systems.aberrant.charts import AttackKind
from featroll.systems.aberrant.combat.declaration import Attack
from featroll.systems.aberrant.combat.sides import attacker_from
from featroll.systems.aberrant.nova import Nova
from featroll.systems.aberrant.scene.kit import Means
from featroll.systems.aberrant.sheet import Dots, Sheet, Weapon


class MaterialRow(NamedRow):
    durability: Dots


class SizeRow(Row):
    up_to: WeightText
    size: Dots
    throwing_size: Dots


def _check_sizes(rows: Mapping[str, SizeRow]) -> None:
    check_rising({key: row.up_to.pounds for key, row in rows.items()}, "upTo")


MATERIALS = Table(GAME, "materials", MaterialRow, open=True)
SIZES = Table(GAME, "thing-sizes", SizeRow, _check_sizes, open=True)


def durability_of(judge: Judge, material: str) -> int:
    row: MaterialRow | None = row_named(judge.house, MATERIALS, material)
    if row is None:
        known = list(judge.rows(MATERIALS))
        raise InvalidInput(
            f"{quoted(material)} is no material of this game's.", None, nearest(material, known) or known
        )
    judge.cite(MATERIALS, row)
    return row.durability


def _size_of(judge: Judge, thing: Thing) -> SizeRow | None:
    """None for what is fixed in place, or too heavy for the table."""
    fits = (key for key, row in judge.rows(SIZES).items() if thing.weight and thing.weight.pounds <= row.up_to.pounds)
    return judge.read(SIZES, key) if (key := next(fits, None)) else None


def structure_of(judge: Judge, thing: Thing, durability: int) -> int:
    """One that has no Size of its own has a car's."""
    return durability + (_size_of(judge, thing) or judge.read(SIZES, "car")).size


def hurling(judge: Judge, sheet: Sheet, thing: Thing) -> Means | None:
    """A heavy throw of the thing, if they are strong enough for it to have any range."""
    nova = Nova(sheet)
    row = _size_of(judge, thing) if nova.mega("strength") else None
    if row and nova.mega("strength") > row.throwing_size:
        attack = Attack(AttackKind.HEAVY_THROWN, object_size=row.throwing_size)
        with suppress(InvalidInput):  # the sheet lacks Athletics
            return Means(thing.id, attack, attacker_from(judge, nova, attack, Weapon(name=thing.name)))
    return None
