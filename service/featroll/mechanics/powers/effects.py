"""What a sheet's power works as: what the sheet states, then its whole name, then a pattern."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from featroll.core.errors import InvalidInput
from featroll.core.judge import NO_HOUSE_RULES, HouseRules
from featroll.core.tables import DOUBTFUL, Status
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.names import words_of
from featroll.mechanics.powers.damage import BROAD, DamageType
from featroll.mechanics.powers.finding import BODY_ARMOR, Finder, Match
from featroll.mechanics.powers.model import (
    CLOSE_COLUMNS,
    FIGURES,
    HARMFUL,
    Aim,
    AttackColumn,
    Effect,
    Mode,
    PowerKind,
    PowerRow,
    Reach,
    StuntRow,
)
from featroll.mechanics.powers.sheets import BasePower
from featroll.mechanics.powers.table import PowerTable


class Stated(NamedTuple):
    """What a game's own fields on a sheet say of a power, ahead of any row."""

    kind: PowerKind | None = None
    column: AttackColumn | None = None
    no_attack: bool = False


NOTHING_STATED = Stated()
NO_ATTACK = frozenset(
    words_of("absorption armor defense detection field immune immunity invulnerability protection reflection")
    + words_of("resistance sense shield")
)


class Stunt(NamedTuple):
    """A stunt that a power can try. `effect.shift` is from the power's own rank."""

    name: str
    effect: Effect
    tries: int


def effect_of(house: HouseRules, table: PowerTable, power: BasePower, stated: Stated = NOTHING_STATED) -> Effect | None:
    """None for a power that is not known. Whoever uses the effect cites it."""
    return _effect(house, table, power.name, power.acts_as, power.damage_type, stated)


def effect_named(house: HouseRules, table: PowerTable, name: str) -> Effect | None:
    return _effect(house, table, name, None, None, NOTHING_STATED)


def stunts_of(house: HouseRules, table: PowerTable, power: BasePower, effect: Effect | None) -> list[Stunt]:
    """The stunts of a power's row and those on its sheet, each with its earlier tries."""
    rows = {fold(stunt.name): stunt for stunt in (effect.stunts if effect else ())}
    tries = {fold(own.name): own.tries for own in power.stunts}
    for at, own in enumerate(power.stunts):
        usual = rows.get(fold(own.name))
        if own.acts_as:
            row_called(house, table, own.acts_as, f"stunts.{at}.actsAs")
            usual = StuntRow(name=own.name, acts_as=own.acts_as)
        elif usual is None:
            detail = f"{quoted(own.name)} is no usual stunt of this power. Give its `actsAs`."
            raise InvalidInput(detail, f"stunts.{at}.name", [stunt.name for stunt in rows.values()][:5])
        rows[fold(own.name)] = usual if own.shift is None else usual.but(shift=own.shift)
    made_of = effect.damage_type if effect else None
    return [Stunt(row.name, _stunt(house, table, row, made_of), tries.get(key, 0)) for key, row in rows.items()]


def check_power(house: HouseRules, table: PowerTable, power: BasePower, stated: Stated, field: str) -> None:
    """Refuse an `actsAs` or a stunt that is in no row. `field` is where the power is in the input."""
    try:
        stunts_of(house, table, power, effect_of(house, table, power, stated))
    except InvalidInput as error:
        raise error.under(field) from None


def row_called(house: HouseRules, table: PowerTable, name: str, field: str) -> Match:
    """The row that an `actsAs` or an input names. Unlike a sheet's own name, it must be one."""
    if found := _finder(house, table).find(name, mend=False):
        return found
    rows = house.rows(table)
    names = {other: key for key, row in rows.items() for other in row.other_names if "{" not in other}
    names |= {key: key for key in rows}
    near = list(dict.fromkeys(names[each] for each in nearest(name, names) or nearest(name, names, least=0)))
    raise InvalidInput(f"There is no power {quoted(name)}. `powers` lists them.", field, near)


@lru_cache(maxsize=64)
def _finder(house: HouseRules, table: PowerTable) -> Finder:
    """A house's rows go ahead of ours."""
    rows = house.rows(table)
    keys = sorted(rows, key=lambda key: rows[key] == table.rows.get(key))
    return Finder((key, rows[key].other_names) for key in keys)


def _by_word(house: HouseRules, table: PowerTable, name: str) -> Match | None:
    """The row of a house's word that counts anywhere in a name. One that says "no attack" wins, then the longest."""
    rows, words = house.rows(table), words_of(name)
    spaced, ours = f" {' '.join(words)} ", _finder(NO_HOUSE_RULES, table)
    found = [key for key, row in rows.items() if row.anywhere and f" {' '.join(words_of(key))} " in spaced]
    # Resistance to Frost is not the house's Frost.
    if not found or NO_ATTACK & set(words) - {word for each in found for word in words_of(each)}:
        return None
    key = max(found, key=lambda key: (rows[key].kind is PowerKind.JUDGED, len(key)))
    known, own = ours.find(name), ours.find(key)
    if known is None or words == words_of(key):
        return Match(key)
    usual, changed = table.rows[known.row], table.rows[own.row] if own else None
    # Whatever a house makes of our Lightning and Blast, Lightning Speed and Mental Blast are something else.
    is_our_attack = changed is not None and changed.kind in HARMFUL
    if usual.kind not in HARMFUL and (is_our_attack or rows[key].kind is PowerKind.JUDGED):
        return None
    if changed and is_our_attack and usual.damage_type is DamageType.MENTAL is not changed.damage_type:
        return None
    return Match(key, known.types)


@lru_cache(maxsize=8192)
def _effect(
    house: HouseRules, table: PowerTable, name: str, acts_as: str | None, damage_type: DamageType | None, stated: Stated
) -> Effect | None:
    rows = house.rows(table)
    match = row_called(house, table, acts_as, "actsAs")._replace(is_guess=False) if acts_as else None
    match = match or _by_word(house, table, name) or _finder(house, table).find(name)
    figures = _figures(rows, match, stated)
    if figures is None:
        return None
    needed, optional = FIGURES[figures["kind"]]
    types = [damage_type] if damage_type else list(match.types if match and figures["name"] == match.row else ())
    # A name says nothing new of a row that has its own type: a Psychic Knife's row is already mental.
    if types and "stops" in optional and (damage_type or figures["kind"] is not PowerKind.ARMOR):
        figures["stops"] = types
        if figures.get("mode") is Mode.INVULNERABLE and BROAD & set(types):
            figures["mode"] = None  # nobody is proof against every blow, so the sheet's rank stands
    elif types and "damageType" in optional and (damage_type or not figures.get("damage_type")):
        figures["damage_type"] = damage_type or next((kind for kind in types if kind not in BROAD), None)
    return _aimed(figures) if "reach" in needed or figures["kind"] is PowerKind.ATTACK else Effect(**figures)


def _figures(rows: Mapping[str, PowerRow], match: Match | None, stated: Stated) -> dict[str, Any] | None:
    row = rows[match.row] if match else None
    if row and stated.no_attack and row.kind in HARMFUL:
        return None
    if match is None or row is None or stated.kind not in (None, row.kind):
        if stated.kind is None:
            return None
        name = BODY_ARMOR if stated.kind is PowerKind.ARMOR else None
        column = stated.column or (AttackColumn.ENERGY if stated.kind is PowerKind.ATTACK else None)
        return {"name": name, "kind": stated.kind, "column": column, "status": Status.PRINTED}
    figures = row.__dict__ | {"name": match.row}
    if match.is_guess and row.status is Status.PRINTED:
        figures["status"] = Status.RECONSTRUCTED
    if stated.column:
        figures |= {"column": stated.column, "status": Status.PRINTED}
        if stated.column is not row.column:
            figures |= {"shift": 0, "mode": None}
        if (stated.column in CLOSE_COLUMNS) != (row.column in CLOSE_COLUMNS):
            figures |= {"reach": None, "aim": None, "area": False}
    return figures


def _aimed(figures: dict[str, Any]) -> Effect:
    """A touch is rolled on Fighting and a missile on Agility. What is saved against at a distance needs no roll."""
    kind = figures["kind"]
    reach = figures.get("reach") or (Reach.TOUCH if figures["column"] in CLOSE_COLUMNS else Reach.RANGE)
    if kind is PowerKind.TELEKINESIS:
        return Effect(**figures)
    from_afar = Aim.AGILITY if kind in (PowerKind.ATTACK, PowerKind.SNARE) else Aim.SIGHT
    aim = figures.get("aim") or (Aim.FIGHTING if reach is Reach.TOUCH else from_afar)
    return Effect(**figures).but(reach=reach, aim=aim)


@lru_cache(maxsize=2048)
def _stunt(house: HouseRules, table: PowerTable, stunt: StuntRow, made_of: DamageType | None) -> Effect:
    stated = Stated(PowerKind.ATTACK, stunt.column) if stunt.column else NOTHING_STATED
    effect = _effect(house, table, stunt.name, stunt.acts_as, stunt.damage_type, stated)
    assert effect is not None
    is_plain = effect.kind is PowerKind.ATTACK and effect.damage_type is None
    # The rules for stunts are in one source only.
    status = effect.status if effect.status in DOUBTFUL else Status.UNCONFIRMED
    changes = {"damage_type": made_of} if is_plain else {}
    return effect.but(shift=effect.shift + stunt.shift, stunts=[], status=status, **changes)
