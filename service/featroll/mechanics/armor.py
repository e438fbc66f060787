"""The names that players give to body armor and force fields, in the games that have ranks."""

import re
from functools import lru_cache

from featroll.core.text import fold
from featroll.mechanics.names import Names

ARMOR_NAMES = frozenset(
    {
        "armor",
        "armor plating",
        "armor skin",
        "armored body",
        "armored hide",
        "armored skin",
        "battle armor",
        "body armor",
        "body resistance",
        "body armor suit",
        "dense flesh",
        "dermal armor",
        "natural armor",
        "thick hide",
        "tough hide",
        "tough skin",
    }
)
_FIELD_NAMES = (
    "energy shield",
    "force field",
    "force field generation",
    "force field generator",
    "force field projection",
    "force screen",
    "personal force field",
    "{harm} force field",
    "{mind} force field",
)
_ARMOR = Names((name, True) for name in ARMOR_NAMES)
_FIELDS = Names((name, True) for name in _FIELD_NAMES)
_QUALIFIER = re.compile(r"[():/,.\[\]\u2013\u2014]|\s-\s|\b(?:vs|versus|against|with)\b")
# These say that the power beats such protection, gives it to someone else, or stops only what does no damage.
_NOT_WORN = re.compile(
    r"\b(?:piercing|penetration|others|no|none|(?:ignore|pierce|penetrate|negate|disrupt|shred|grant|create)s?|bypass)\b"
    r"|^(?!.*physical).*\b(?:vs|versus|against) (?:emotion|hostile|magic|mental|power|psi|psychic|vampirism)"
)


def _pieces(name: str) -> list[str]:
    """The name and each of its qualifiers, or nothing if one of them says that it does not protect its owner."""
    return [] if _NOT_WORN.search(fold(name)) else [fold(piece) for piece in _QUALIFIER.split(name.casefold())]


@lru_cache(maxsize=2048)
def is_armor_name(name: str) -> bool:
    """`Body Armour`, `Natural Body Armor` and `Clay Shell (Body Armor)` are armor. `Body Armor Creation` is not."""
    return any(_ARMOR.find(piece) or piece.endswith((" body armor", " body armour")) for piece in _pieces(name))


@lru_cache(maxsize=2048)
def is_force_field_name(name: str) -> bool:
    """`Force Fields` and `Sonic Force Field (personal)` are fields. `Force Field vs. Magic` stops no blow."""
    return any(map(_FIELDS.find, _pieces(name)[:1]))
