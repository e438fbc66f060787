"""House rules for tables that this game no longer has."""

from featroll.core.errors import InvalidInput
from featroll.core.model import Json, Model
from featroll.mechanics.powers.damage import DamageType
from featroll.mechanics.powers.effects import NO_ATTACK
from featroll.mechanics.powers.former import with_former_rows
from featroll.mechanics.powers.model import HARMFUL, Aim, AttackColumn, Effect, PowerKind, Reach, WeaponKind
from featroll.systems.nth.powers.table import POWERS
from featroll.systems.nth.ranks import RankText
from featroll.systems.nth.sheet import Aiming, PowerUse, Track

_AIMS: dict[Aiming, Json] = {
    Aiming.FIGHTING: {"reach": Reach.TOUCH, "aim": Aim.FIGHTING, "area": False},
    Aiming.SHOOT: {"reach": Reach.RANGE, "aim": Aim.AGILITY, "area": False},
    Aiming.OBSERVE: {"reach": Reach.RANGE, "aim": Aim.SIGHT, "area": False},
    Aiming.CUNNING: {"reach": Reach.RANGE, "aim": Aim.AGILITY, "area": True},
}
_KEPT = {"column", "reach", "aim", "area", "damage_type", "weapon", "catch_intensity"}
_ATTACKS_WITH_NO_ROW = ("breath", "emission", "generation")


class _PowerName(Model):
    """A row of one of our own words gave only what it changed."""

    use: PowerUse | None = None
    aimed_with: Aiming | None = None
    track: Track | None = None
    held: bool | None = None
    catch_intensity: RankText | None = None


def _use_of(word: str, ours: Effect | None) -> PowerUse:
    if word.casefold() in _ATTACKS_WITH_NO_ROW or (ours and ours.kind is PowerKind.ATTACK):
        return PowerUse.ATTACK
    if ours and ours.kind is PowerKind.ARMOR:
        return PowerUse.ARMOR
    if word.casefold() in NO_ATTACK:
        return PowerUse.OTHER
    raise InvalidInput("This field is required.", "use")


def _convert(word: str, old: _PowerName, ours: Effect | None) -> Json:
    use = old.use or _use_of(word, ours)
    if use is PowerUse.OTHER:
        return {"kind": PowerKind.JUDGED} if ours is None or ours.kind in (*HARMFUL, PowerKind.ARMOR) else {}
    if use is PowerUse.ARMOR:
        return {"kind": PowerKind.ARMOR, "stops": [DamageType.MENTAL] if old.track is Track.SANITY else []}
    row: Json = {"kind": PowerKind.ATTACK, "column": AttackColumn.FORCE, "shift": 0}
    if ours and ours.kind is PowerKind.ATTACK:
        row |= ours.model_dump(include=_KEPT)
    row |= _AIMS[old.aimed_with] if old.aimed_with else {}
    if old.track is Track.SANITY or (old.track and row.get("damageType") == DamageType.MENTAL):
        row["damageType"] = DamageType.MENTAL if old.track is Track.SANITY else None
    if old.held is not None:
        usual = WeaponKind.BLUNT if row.get("reach") == Reach.TOUCH else WeaponKind.GUN
        row["weapon"] = (row.get("weapon") or usual) if old.held else None
    return row | ({"catchIntensity": old.catch_intensity.text} if old.catch_intensity else {})


def migrate(sections: Json) -> Json:
    return with_former_rows(sections, "power-names", POWERS, _PowerName, _convert)
