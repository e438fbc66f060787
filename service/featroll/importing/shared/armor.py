"""Armor that goes by none of its usual names, and is known by what is said of it."""

import re

from featroll.importing.shared.drafts import Entry
from featroll.importing.shared.hints import MATERIAL
from featroll.mechanics.powers.finding import is_armor_name

AGAINST_BLOWS = re.compile(
    r"(?: [a-z]++){0,2} (?:vs\.?|versus|against|from)(?: all)? (?:physical|blunt|edged)| physical", re.IGNORECASE
)

_SOUNDS_WORN = re.compile(r"\barmou?r$|^armou?red (?:\w+ )?(?:costume|suit|uniform|vest|shell|scales|form)\b", re.I)
# These stop blows by rules of their own, or do something to another's armor.
_NOT_WORN = re.compile(
    r"\b(?:field|shield|screen|wall|barrier|bubble|others?|ignor|pierc|penetrat|bypass|destr|no\b)", re.IGNORECASE
)
_ACTS_AS = re.compile(r"\b(?:acts?|counts?|serves?|treat(?:ed)?) as (?:\S++ ){0,2}?body armou?r", re.IGNORECASE)
_GIVES = re.compile(r"(?:^\W*+|\b(?:provid|giv|grant)\w{0,3}(?: him| her| them| it)?(?: with)? )$", re.IGNORECASE)
BODY_ARMOR = re.compile(r"\)?(?: rank)? body armou?r", re.IGNORECASE)


def may_be_armor(text: str) -> bool:
    """A quick look, which spares most text the slower one."""
    lower = text.lower()
    return "rmo" in lower or "protection" in lower


def mark_armor(entry: Entry, description: str) -> None:
    """`Clay Skin: gives Good body armor` and `Vest: Gd protection vs. physical` are armor.

    `Claws: they cut through Good body armor` is not.
    """
    if not entry.rank or is_armor_name(entry.name) or _NOT_WORN.search(entry.name):
        return
    description = description[:2000]
    before, rank, after = description.partition(entry.rank)
    protects = after.lower().startswith(" protection") and AGAINST_BLOWS.match(after)
    given = rank and _GIVES.search(before[-40:]) and (protects or BODY_ARMOR.match(after))
    if given or _ACTS_AS.search(description) or (_SOUNDS_WORN.search(entry.name) and not MATERIAL.match(after)):
        entry.armor = entry.armor_inferred = True
