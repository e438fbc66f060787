"""What a power's adders and modifiers are worth, and what they mean on a sheet."""

from fractions import Fraction
from math import ceil
from typing import Any

from featroll.systems.hero.importing.elements import Element
from featroll.systems.hero.powers.builds import Scope
from featroll.systems.hero.powers.catalog import Category, DamageKind, Duration, Power
from featroll.systems.hero.sheet import FOR_KINDS, AreaShape

_QUARTER, _HALF = Fraction(1, 4), Fraction(1, 2)

# The rate for a modifier's levels is in Hero Designer's template, and not in the file.
_RATES = {
    "ARMORPIERCING": _HALF,
    "PENETRATING": _HALF,
    "HARDENED": _QUARTER,
    "CUMULATIVE": _QUARTER,
    "MEGASCALE": _QUARTER,
    "INCREASEDSTUNMULTIPLIER": _QUARTER,
}
# An Explosion's levels are the inches in which it loses a Damage Class. Each shape starts with some.
_EXPLOSION_INCHES = {"": 1, "NORMAL": 1, "CONE": 2, "LINE": 3}
_SCOPES = {_QUARTER: Scope.ONE_OF_GROUP, Fraction(2): Scope.WHOLE_GROUP}
_STUN_MULTIPLIERS = {"INCREASEDSTUNMULTIPLIER": 1, "DECREASEDSTUNMULTIPLIER": -1}
_SWITCHES: dict[str, dict[str, Any]] = {
    "ARMORPIERCING": {"armor_piercing": True},
    "HARDENED": {"hardened": True},
    "AFFECTSDESOLID": {"affects_desolid": True},
    "AFFECTSPHYSICALWORLD": {"affects_solid": True},
}
_SHAPES = {"HEX": AreaShape.ONE_HEX, "ANY": AreaShape.ANY_AREA} | {each.value: each for each in AreaShape}
_DURATIONS = {
    "PERSISTENT": Duration.PERSISTENT,
    "CONTINUOUS": Duration.CONSTANT,
    "NONPERSISTENT": Duration.CONSTANT,
    "INSTANT": Duration.INSTANT,
}


def worth(element: Element, unpriced: list[str]) -> Fraction:
    """An adder's points, or a modifier's value. Whatever has levels at an unknown rate is added to `unpriced`."""
    value = sum((worth(adder, unpriced) for adder in element.tagged("ADDER")), Fraction())
    if element.get("SELECTED").lower() == "no":  # only a heading for the adders inside it
        return value
    value += element.number("BASECOST")
    levels, step = element.whole("LEVELS"), element.number("LVLVAL")
    if step > 0:
        value += ceil(levels / step) * element.number("LVLCOST")
    elif element.kind in _RATES:
        value += levels * _RATES[element.kind]
    elif element.kind == "EXPLOSION" and (shape := element.get("OPTIONID")) in _EXPLOSION_INCHES:
        value += max(levels - _EXPLOSION_INCHES[shape], 0) * _QUARTER
    elif levels > 0:
        unpriced.append(element.alias)
    if not (scales := [worth(modifier, unpriced) for modifier in element.tagged("MODIFIER")]):
        return value
    scaled = value * (1 + sum(each for each in scales if each > 0)) / (1 - sum(each for each in scales if each < 0))
    return round(scaled * 4) * _QUARTER


def modifier_fields(
    power: Power, modifiers: list[Element], unpriced: list[str], unapplied: list[str]
) -> dict[str, Any]:
    """The fields of a power with these modifiers. Those that only change its cost are added to `unapplied`."""
    fields: dict[str, Any] = {}
    values = []
    for modifier in modifiers:
        value = worth(modifier, unpriced)
        if (priced := _priced_by_the_rules(power, modifier, value)) is not None:
            fields |= priced
            continue
        values.append(value)
        if (effect := _effect(power, modifier)) is None:
            unapplied.append(modifier.alias)
        elif fields.get("duration") is not Duration.PERSISTENT or "duration" not in effect:
            fields |= effect
    kinds = {modifier.kind for modifier in modifiers}
    if "CHARGES" in kinds and "COSTSEND" not in kinds:
        fields["zero_end"] = True
    return fields | {
        "advantages": float(sum(value for value in values if value > 0)),
        "limitations": float(-sum(value for value in values if value < 0)),
    }


def _priced_by_the_rules(power: Power, modifier: Element, value: Fraction) -> dict[str, Any] | None:
    """The fields for a modifier that pricing adds by itself, and so must not be counted again."""
    if modifier.kind == "HANDTOHANDATTACK" and power.name == "Hand-to-Hand Attack":
        return {}
    if power.row.category is Category.ADJUSTMENT:
        if modifier.kind == "DELAYEDRETURNRATE":
            return {"fade_levels": int(value / _QUARTER)}
        if modifier.kind == "VARIABLEEFFECT" and value in _SCOPES:
            return {"scope": _SCOPES[value]}
    return None


def _area(modifier: Element) -> dict[str, Any] | None:
    """Only the plain kinds: a sheet cannot say that an area is doubled, or selective, or fades more slowly."""
    chosen = modifier.get("OPTIONID")
    if modifier.kind == "EXPLOSION" and chosen in ("", "NORMAL") and modifier.whole("LEVELS") <= 1:
        return {"area": AreaShape.EXPLOSION}
    if modifier.kind == "AOE" and chosen in _SHAPES and not modifier.tagged("ADDER"):
        return {"area": _SHAPES[chosen]}
    return None


def _effect(power: Power, modifier: Element) -> dict[str, Any] | None:
    kind = modifier.kind
    if kind == "REDUCEDEND" and modifier.get("OPTIONID") == "ZERO":
        return {"zero_end": True}
    if kind == "INVISIBLE":
        return {"invisible_effects": True}
    if kind in ("RANGED", "NORANGE") and power.row.reach:
        return {"ranged": kind == "RANGED"}
    if effect := _SWITCHES.get(kind) or _area(modifier):
        return effect if all(power.row.kind in FOR_KINDS[field] for field in effect) else None
    if kind in _DURATIONS:
        return {"duration": _DURATIONS[kind]}
    if kind in _STUN_MULTIPLIERS and power.row.damage is DamageKind.KILLING:
        return {"stun_multiplier_bonus": _STUN_MULTIPLIERS[kind] * modifier.whole("LEVELS")}
    return None
