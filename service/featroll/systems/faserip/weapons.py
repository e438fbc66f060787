"""The table of weapons, and what a weapon on a sheet does."""

from featroll.core.judge import Judge
from featroll.core.model import Count, Positive
from featroll.core.tables import Status, Table
from featroll.mechanics.names import NamedRow, row_named
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.mechanics.powers.model import CLOSE_COLUMNS, AttackColumn, WeaponKind
from featroll.systems.faserip import GAME
from featroll.systems.faserip.ranks import RankText
from featroll.systems.faserip.sheet import Weapon


class WeaponRow(NamedRow):
    kind: WeaponKind
    price: RankText | None = None
    column: AttackColumn | None = None  # None for a weapon that only stuns
    damage: Count = 0
    damage_type: DamageTypeText | None = None
    stun: RankText | None = None  # the intensity that Endurance must resist
    range: Count | None = None  # None for one that is swung, or thrown as far as Strength allows
    thrown: bool = False
    shots: Positive | None = None
    burst: bool = False  # one roll hits up to three adjacent targets
    area: bool = False
    attacks: Positive = 1  # in a round
    slow: bool = False  # it fires every other round


WEAPONS = Table(GAME, "weapons", WeaponRow, open=True)

_KINDS = {
    AttackColumn.BLUNT: WeaponKind.BLUNT,
    AttackColumn.EDGED: WeaponKind.SHARP,
    AttackColumn.THROWING_BLUNT: WeaponKind.THROWN,
    AttackColumn.THROWING_EDGED: WeaponKind.THROWN,
}


def figures_of(judge: Judge, weapon: Weapon) -> WeaponRow | None:
    """What the sheet states, filled in from the table. None if the two do not come to an attack.

    Whoever uses the figures cites them: `judge.cite(WEAPONS, figures)`.
    """
    stated = weapon.model_dump(exclude={"name"}, exclude_none=True, by_alias=False)
    row: WeaponRow | None = row_named(judge.house, WEAPONS, weapon.name)
    if row:
        return row.but(**stated, **({"stun": None} if weapon.column and weapon.damage else {})) if stated else row
    if weapon.damage is None:
        return None
    column = weapon.column or (AttackColumn.SHOOTING if weapon.range else AttackColumn.BLUNT)
    kind = _KINDS.get(column, WeaponKind.GUN)
    # With no range stated, a gun reaches as far as the book's plainest one.
    guessed = {"range": judge.rows(WEAPONS)["Handgun"].range} if kind is WeaponKind.GUN and not weapon.range else {}
    status = Status.RECONSTRUCTED if guessed or not weapon.column else Status.PRINTED
    thrown = kind is WeaponKind.THROWN or (column in CLOSE_COLUMNS and bool(weapon.range))
    return WeaponRow(kind=kind, column=column, thrown=thrown, status=status).but(**stated | guessed)
