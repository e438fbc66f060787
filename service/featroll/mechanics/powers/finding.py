"""From a name on a sheet to a row of the table: the whole name first, and then a few whole patterns."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from featroll.core.text import fold, nearest
from featroll.mechanics.names import Names, words_of
from featroll.mechanics.powers.damage import BROAD, TYPE_OF_WORD, DamageType
from featroll.mechanics.powers.table import shared_rows

_QUALIFIER = re.compile(r"[():/,.\[\]\u2013\u2014]|\s-\s|\b(?:vs|versus|against|with)\b")
# These say that the power beats such protection, gives it to someone else, or stops only what does no damage.
_NOT_WORN = re.compile(
    r"\b(?:piercing|penetration|others|no|none|(?:ignore|pierce|penetrate|negate|disrupt|shred|grant|create)s?|bypass)\b"
    r"|^(?!.*physical).*\b(?:vs|versus|against) (?:emotion|hostile|magic|mental|power|psi|psychic|vampirism)"
)
_DEGREE = re.compile(
    r"^\s*(?:(?:limited|unlimited|partial|minor|greater|superior|innate|natural|permanent|localized|low.level|variable"
    r"|twin|dual|organic|bionic|cybernetic|tactile)\s+)+",
    re.IGNORECASE,
)
_FOR_OTHERS = re.compile(r"[(\[]\s*others?(?: only)?\s*[)\]]", re.IGNORECASE)
_TURNED = re.compile(r"(control|manipulation|generation|detection) (?:of |over )?(.+)", re.IGNORECASE)
_SEVERAL = re.compile(r"/|,|&|\s(?:and|or)\s", re.IGNORECASE)
_DEFENSES = {
    "Resistance": "resist|resistance|resistant|protection|partial (?:immunity|invulnerability)",
    "Invulnerability": "immune|immunity|immunitie|invulnerable|invulnerability|invulnerabilitie|impervious",
    "Absorption": "absorb|absorption",
    "Energy Reflection": "reflect|reflection",
}
_FILLER = frozenset(words_of("and or all most attack damage based extreme form of harm power to vs against from"))
_SHORTEST_SLIP = 7  # shorter words are too often one letter from another word

BODY_ARMOR, FORCE_FIELD = "Body Armor", "Force Field Generation"


class Match(NamedTuple):
    """A row's name, and the types of harm that the sheet's name gives it."""

    row: str
    types: tuple[DamageType, ...] = ()
    is_guess: bool = False


class Finder:
    def __init__(self, rows: Iterable[tuple[str, Iterable[str]]]) -> None:
        """`rows` are names with their other names. Of two that are alike, the earlier row has it."""
        others = dict(rows)
        meanings = [*((key, key) for key in others), *((name, key) for key in others for name in others[key])]
        self._whole = Names(each for each in meanings if "{" not in each[0])
        self._names = Names((name, (key, "{" in name)) for name, key in meanings)
        self._words = {word for name, _ in meanings for word in words_of(name)} | TYPE_OF_WORD.keys() | _FILLER
        self._words |= set(re.findall("[a-z]+", " ".join(_DEFENSES.values())))
        self._by_initial = {initial: list(words) for initial, words in groupby(sorted(self._words), itemgetter(0))}

    def find(self, name: str, *, mend: bool = True) -> Match | None:
        found = self._plainly(name)
        if found or not mend:
            return found
        mended = re.sub(r"[^\W\d_]+", lambda word: self._mended(word[0]), name)
        return (self._plainly(mended) if mended != name else None) or self._first_of_several(mended)

    def _plainly(self, name: str) -> Match | None:
        bare = _DEGREE.sub("", name)
        return self._as_written(name) or (self._as_written(bare) if bare != name else None)

    def _first_of_several(self, name: str) -> Match | None:
        """`Flight/Levitation` is two known powers under one rank. `Fire and Smoke Control` is not."""
        found = [self._plainly(part) for part in _SEVERAL.split(name) if part.strip()]
        return found[0]._replace(is_guess=True) if len(found) > 1 and found[0] and all(found) else None

    def _as_written(self, name: str) -> Match | None:
        worn = not _NOT_WORN.search(fold(name))
        if key := self._whole.exactly(name):
            return Match(key)
        if (turned := _TURNED.fullmatch(name.strip())) and (key := self._whole.exactly(f"{turned[2]} {turned[1]}")):
            return Match(key)
        if defense := _defense(name):
            return defense
        if found := self._names.find(name):
            key, is_pattern = found
            if _FOR_OTHERS.search(name):  # `Flight (Others)` does not fly its owner
                return None
            return Match(key, _types_in(name), is_pattern) if worn or key not in (BODY_ARMOR, FORCE_FIELD) else None
        return self._protection(name) if worn else None

    def _protection(self, name: str) -> Match | None:
        """`Clay Shell (Body Armor)` is armor, and `Force Field with air supply` a field."""
        pieces = [fold(piece) for piece in _QUALIFIER.split(name.casefold())]
        if any(
            self._whole.find(each) == BODY_ARMOR or each.endswith((" body armor", " body armour")) for each in pieces
        ):
            return Match(BODY_ARMOR)
        first = self._names.find(pieces[0])
        return Match(FORCE_FIELD) if first and first[0] == FORCE_FIELD else None

    def _mended(self, word: str) -> str:
        """The known word that this one is a slip for, or else itself."""
        plain = "".join(words_of(word))
        if len(plain) < _SHORTEST_SLIP or plain in self._words:
            return word
        return next(iter(nearest(plain, self._by_initial.get(plain[0], ()), limit=1, least=89)), word)


def _types_in(name: str) -> tuple[DamageType, ...]:
    """The types that the words of a name speak of. A word may run on, as in Fireblast."""
    found = (known for word in words_of(name) for known in TYPE_OF_WORD if word.startswith(known))
    types = tuple(dict.fromkeys(TYPE_OF_WORD[word] for word in found))
    return tuple(kind for kind in types if kind not in BROAD) or types


def _defense(name: str) -> Match | None:
    """`Resistance to Cold, Heat and Disease`, `Immune: Toxins` or `Fire Absorption`."""
    text = " ".join(words_of(name))
    for row, said in _DEFENSES.items():
        after, before = re.fullmatch(f"(?:{said}) (.+)", text), re.fullmatch(f"(.+) (?:{said})", text)
        if not (found := after or before):
            continue
        words = [word for word in found[1].split() if word not in _FILLER]
        types = tuple(dict.fromkeys(TYPE_OF_WORD[word] for word in words if word in TYPE_OF_WORD))
        # A list may also hold what does no damage, such as aging. `Fire Elemental Resistance` is no list.
        is_list = bool(after) and len(types) > 1
        if types and (is_list or all(word in TYPE_OF_WORD for word in words)):
            return Match(row, types)
    return None


@lru_cache(maxsize=1)
def _our_finder() -> Finder:
    rows: Mapping[str, Mapping[str, list[str]]] = shared_rows()
    return Finder((key, row.get("otherNames", [])) for key, row in rows.items())


@lru_cache(maxsize=4096)
def usual_row(name: str) -> str | None:
    """The shared row that a name stands for, for an importer, which knows no house."""
    found = _our_finder().find(name)
    return found.row if found else None


def is_armor_name(name: str) -> bool:
    """`Body Armour`, `Natural Body Armor` and `Clay Shell (Body Armor)` are armor. `Body Armor Creation` is not."""
    return usual_row(name) == BODY_ARMOR
