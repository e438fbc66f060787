"""Hero Designer's attributes, as a player would write them on a sheet."""

import re
from fractions import Fraction

from featroll.core.text import counted, figure
from featroll.systems.hero.importing.names import power_of
from featroll.systems.hero.powers.catalog import Unit

NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.[0-9]{1,20})?")

_HEADINGS = {"MARTIALARTS": "Martial arts", "DISAD_POINTS": "Points from disadvantages"}
_PHRASES = {
    "PDLEVELS": "{} PD",
    "EDLEVELS": "{} ED",
    "MDLEVELS": "{} Mental Defense",
    "FDLEVELS": "{} Flash Defense",
    "POWDLEVELS": "{} Power Defense",
    "LENGTHLEVELS": '{}" longer',
    "HEIGHTLEVELS": '{}" taller',
    "POINTS": "{} points",
    "SFX": "special effect: {}",
    "CHARACTERISTIC": "based on {}",
    "QUANTITY": "{} of them",
    "OCV": "{} OCV",
    "DCV": "{} DCV",
    "DC": "+{} DC",
    "PHASE": "{} Phase",
    "ROLL": "roll {}",
    "CATEGORY": "{}",
    "COMMENTS": "{}",
    "EFFECT": "{}",
}
_SWITCHES = {
    "ULTRA_SLOT": "fixed slot",
    "ADDSTR": "STR adds",
    "USEWEAPON": "with a weapon",
    "USESTANDARDEFFECT": "standard effect",
    "USE_END_RESERVE": "uses the END Reserve",
    "LEVELSONLY": "levels only",
    "ISLIMITATION": "a limitation",
}
_MEASURES = {"HEIGHT": "inches", "WEIGHT": "lb"}
# The steps of the Time Chart, for a file that gives only an option's id.
_PERIODS = {"FIVEMINUTES": "5 minutes", "20MINUTES": "20 minutes", "6HOURS": "6 hours", "FIVEYEARS": "5 years"}
_BLANKS = {"[NORMALDC]": "normal damage", "[KILLINGDC]": "killing damage", "[STRDC]": "STR"}
_QUARTERS = ("", "¼", "½", "¾")


def heading(name: str) -> str:
    return _HEADINGS.get(name) or _words(name).capitalize()


def option_in_words(id: str) -> str:
    """A short id, such as OAF, is what players say too."""
    return _PERIODS.get(id) or (id if len(id) <= 3 else _words(id))


def detail(name: str, value: str) -> str:
    """A line about the character: `Height: 66 inches`."""
    unit = _MEASURES.get(name) if NUMBER.fullmatch(value) else None
    return f"{heading(name)}: {figure(round(float(value), 1))} {unit}" if unit else f"{heading(name)}: {value}"


def phrase(tag: str, kind: str, name: str, value: str) -> str:
    """One attribute of an item, whose element is `tag` and whose XMLID is `kind`."""
    if NUMBER.fullmatch(value):
        number = Fraction(value)
        if name == "BASECOST":
            return _modifier(number) if tag == "MODIFIER" else counted(_plain(number), "point")
        if name == "LEVELS":
            return _levels(tag, kind, _plain(number))
        value = value.removesuffix(".0")
    if value == "Yes":
        return _SWITCHES.get(name) or _words(name)
    if name == "EFFECT":
        value = re.sub(r"\[[A-Z]{1,20}\] ?", lambda blank: f"{_BLANKS.get(blank[0].strip(), '')} ".lstrip(), value)
    return _PHRASES[name].format(value.strip()) if name in _PHRASES else f"{_words(name)}: {value}"


def _words(name: str) -> str:
    return name.replace("_", " ").lower()


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)


def _modifier(value: Fraction) -> str:
    whole, quarters = divmod(abs(value) * 4, 4)
    if quarters.denominator != 1:
        return f"{float(value):+}"
    return f"{'-' if value < 0 else '+'}{whole or ''}{_QUARTERS[int(quarters)]}"


def _levels(tag: str, kind: str, levels: float) -> str:
    power = power_of(kind) if tag not in ("MODIFIER", "ADDER") else None
    unit = power.row.unit if power else None
    if unit is Unit.DIE or kind in ("LUCK", "UNLUCK"):
        return f"{levels}d6"
    if unit in (Unit.INCH, Unit.INCH_OF_RADIUS):
        return f'{levels}"'
    if unit in (Unit.POINT, Unit.END):
        return counted(levels, "point")
    return counted(levels, "level") if unit or tag in ("MODIFIER", "ADDER", "POWER", "VPP") else f"{levels:+}"
