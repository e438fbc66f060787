"""The weapons among a character's equipment: `Handgun`, `Glass Knife: In material, Ex Edge`."""

import re

from featroll.importing.shared.attacks import NOTHING_STATED, Stated, areas_in, harm_in, kind_of, usual_column
from featroll.importing.shared.drafts import Entry
from featroll.importing.shared.hints import Hints
from featroll.mechanics.powers.model import PowerKind

WEAPONS = "weapons"

_COUNT = re.compile(r"^(?:an?|one|two|three|his|her|a pair of|twin|\d{1,3}x?) ", re.IGNORECASE)
_FIRST = re.compile(r"\W*+([\w -]{2,15}+(?:\(\d++\))?)(?=[,.;)]|$)")
_POINTS = re.compile(r"\W*+(\d{1,4})(?: points?)?(?: of)?(?= \w)(?! areas?\b)", re.IGNORECASE)


def weapon_in(entry: Entry, hints: Hints) -> Entry | None:
    """An item that was read as a power is, as a weapon whose `rank` is its damage, if it is one."""
    name, description = _COUNT.sub("", entry.name), entry.description()
    is_usual, column = hints.words.is_weapon(name), usual_column(name)
    harm = harm_in(name, description, hints)
    if harm and harm.rank:
        damage, stated = harm.rank[0], harm.stated
    elif (points := _POINTS.match(description)) and (harm := harm_in(name, description[points.end() :], hints)):
        damage, stated = points[1], harm.stated
    elif (first := _FIRST.match(description)) and hints.words.rank.fullmatch(first[1]):
        damage, stated = first[1], Stated(areas=areas_in(description, first.end()))
    else:
        damage, stated = "", NOTHING_STATED
    if not is_usual:
        by_type = usual_column(f"{stated.damage_type} blast") if stated.damage_type else None
        stated = stated._replace(column=stated.column or column or by_type)
        is_attack = stated.column and (harm or kind_of(name) is PowerKind.ATTACK)
        if not damage or not (is_attack or (harm and harm.opens and stated.areas)):
            return None
    return Entry(name, entry.row, damage or None, stated=stated)
