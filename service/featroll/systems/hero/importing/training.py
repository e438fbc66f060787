"""Reading Combat Skill Levels and martial maneuvers. The notes have them all, whether or not they can be played."""

import re
from collections.abc import Iterator

from pydantic import ValidationError

from featroll.core.errors import InvalidInput
from featroll.core.text import fold, one_line
from featroll.systems.hero.importing.elements import Element
from featroll.systems.hero.importing.leftovers import MOST_NAME, Leftovers
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.sheet import MOST_TRAINING, OwnedPower, loosely
from featroll.systems.hero.training import CombatLevels, LevelKind, Maneuver, ManeuverKind

_HAND, _RANGED, _MENTAL = LevelKind.HAND_TO_HAND, LevelKind.RANGED, LevelKind.MENTAL
_LEVEL_KINDS = {
    "ALL": [LevelKind.ALL],
    "HTH": [_HAND],
    "RANGED": [_RANGED],
    "MENTAL": [_MENTAL],
    "HTHRANGED": [_HAND, _RANGED],
    "HTHMENTAL": [_HAND, _MENTAL],
    "MENTALRANGED": [_MENTAL, _RANGED],
    "MARTIAL": [LevelKind.MARTIAL],
    "DCV": [LevelKind.DCV],
}
_WITH_NAMED_ATTACKS = ("SINGLE", "SINGLESINGLE", "SINGLESTRIKE", "STRIKE", "TIGHT", "BROAD", "MAGIC")
# The first of these that a maneuver's EFFECT holds says what it is.
_MANEUVER_KINDS = {
    "[KILLINGDC]": ManeuverKind.KILLING_STRIKE,
    "Grab ": ManeuverKind.GRAB,
    "Block": ManeuverKind.BLOCK,
    "Dodge": ManeuverKind.DODGE,
    "[NORMALDC]": ManeuverKind.STRIKE,
}
_PLAYED = re.compile(
    r"\[\w+\]|Strike|Block|Abort|Dodge(,? (Affects )?all attacks)?|Target Falls|Grab \w+ Limbs?|for holding on", re.I
)


def read_maneuvers(sections: list[Element], powers: list[OwnedPower], leftovers: Leftovers) -> list[Maneuver]:
    items = [item for section in sections for item in section.children if item.tag != "LIST"]
    extra = sum(_whole(item.get("LEVELS")) for item in items if item.kind == "EXTRADC")
    taken, found = {"str", *(loosely(each.label) for each in powers)}, list[Maneuver]()
    for item in (each for each in items if each.kind != "EXTRADC"):
        maneuver = _maneuver(item, extra) if len(found) < MOST_TRAINING else None
        if maneuver is None or loosely(maneuver.name) in taken:
            leftovers.warn(item.place, "No rule plays this part of their martial arts. It is kept in `notes`.", "notes")
            continue
        if re.search(r"\w", _PLAYED.sub("", item.get("EFFECT"))):
            message = f"It is played as a plain {maneuver.kind.label}. See `notes` for the rest of its effect."
            leftovers.warn(item.place, message, f"maneuvers.{len(found)}")
        taken.add(loosely(maneuver.name))
        found.append(maneuver)
    return found


def _maneuver(item: Element, extra_classes: int) -> Maneuver | None:
    effect = item.get("EFFECT")
    kind = next((kind for sign, kind in _MANEUVER_KINDS.items() if sign in effect), None)
    if item.tag != "MANEUVER" or kind is None or fold(item.get("CATEGORY")) == "ranged" or "Must Follow" in effect:
        return None
    name = one_line(item.get("NAME") or item.get("ALIAS") or item.get("DISPLAY"), MOST_NAME)
    attacks = kind not in (ManeuverKind.BLOCK, ManeuverKind.DODGE)
    # In the 5th edition it takes two of a maneuver's classes to make one of killing damage.
    classes = (_whole(item.get("DC")) + extra_classes) // (2 if kind is ManeuverKind.KILLING_STRIKE else 1)
    try:
        return Maneuver(
            name=name,
            kind=kind,
            ocv=0 if kind is ManeuverKind.DODGE else _whole(item.get("OCV")),
            dcv=_whole(item.get("DCV")),
            damage_classes=classes if attacks else 0,
            fells=attacks and "Target Falls" in effect,
        )
    except (InvalidInput, ValidationError):
        return None


def read_levels(
    sections: list[Element], powers: list[OwnedPower], maneuvers: list[Maneuver], leftovers: Leftovers
) -> list[CombatLevels]:
    found: list[CombatLevels] = []
    for skill in (each for section in sections for each in section.children if each.kind == "COMBAT_LEVELS"):
        try:
            levels = list(_levels(skill, powers, maneuvers))
        except (InvalidInput, ValidationError):
            levels = []
        if not levels or len(found) + len(levels) > MOST_TRAINING:
            message = "It is not clear what these levels cover. They are in `notes`: add them to `combatLevels`."
            leftovers.warn(skill.place, message, "combatLevels")
            continue
        if skill.tagged("MODIFIER"):
            message = "These levels always count. See `notes` for their modifiers."
            leftovers.warn(skill.place, message, f"combatLevels.{len(found)}")
        found += levels
    return found


def _levels(skill: Element, powers: list[OwnedPower], maneuvers: list[Maneuver]) -> Iterator[CombatLevels]:
    option, count = skill.get("OPTIONID"), _whole(skill.get("LEVELS"))
    yield from (CombatLevels(levels=count, kind=kind) for kind in _LEVEL_KINDS.get(option, ()))
    if option not in _WITH_NAMED_ATTACKS:
        return
    said = f" {fold(skill.get('OPTION_ALIAS'))} "

    def is_named(*names: str | None) -> bool:
        return any(name and fold(name) and f" {fold(name)} " in said for name in names)

    aimed = (
        each
        for each in powers
        if each.power.row.reach or each.kind in (Kind.MIND_BLOW, Kind.MIND_HOLD, Kind.DEFLECTION)
    )
    attacks = [each.label for each in aimed if is_named(each.label, each.power.name, each.framework_name)]
    attacks += [each.name for each in maneuvers if is_named(each.name, "martial arts", "martial maneuvers")]
    if attacks := attacks + ["STR"] * is_named("punch"):
        yield CombatLevels(levels=count, attacks=attacks)


def _whole(text: str) -> int:
    """A maneuver writes `+2`, or `--` for a value that it has no use for."""
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,4}", text) else 0
