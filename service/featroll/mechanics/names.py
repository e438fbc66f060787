"""Telling what a power or a talent is from its whole name.

A word that is merely somewhere in a name decides nothing: Lightning Speed is not Lightning.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from featroll.core.judge import HouseRules
from featroll.core.model import Name
from featroll.core.tables import Row, Table
from featroll.core.text import fold

_ENERGY = (
    "acid bio-electric bio-electrical bio-energy cold corrosive cosmic cryo disintegration disintegrator disruptor "
    "eldritch electric electrical electricity electro electromagnetic electrostatic energy fire flame frost gamma heat "
    "hellfire ice ion laser lava lightning magic magical magma microwave molten mystic mystical nova nuclear "
    "particle photon plasma radiation solar stellar"
)
_FORCE = (
    "air concussion concussive darkforce force gravitic gravity kinetic repulsor sonic sound telekinetic water wind"
)
SLOTS = {
    "energy": _ENERGY,
    "force": _FORCE,
    "harm": f"{_ENERGY} {_FORCE}",
    "mind": "mental mind psi psionic psychic telepathic",
    "beast": "animal ant bee bird cat dinosaur dog fish insect rat reptile sea-life snake spider wolf",
    "sensed": f"{_ENERGY} and aura death emotion gravity life magnetic metal motion optical poison spirit weather",
    "make": (
        "adamantium assault automatic battle bone broad combat compound concealed crystal detachable diamond double "
        "enchanted great hand heavy hunting iron long machine metal mini poison poisoned poisonous razor retractable "
        "service sharp short silver sniper steel stone sub twin venomous vibranium war wooden"
    ),
}
"""What a slot stands for in a pattern such as `{energy} blast`: one to three of these words."""

_SPELLINGS = {"armour": "armor", "armoured": "armored", "defence": "defense", "knives": "knife", "sabre": "saber"}
_PLURAL = re.compile(r"(?<=ch|sh|ss)es$|(?<=\w[^s])s$")
_NOTE = re.compile(r"[(\[]([^()\[\]]*)[)\]]|\s[x#]?\d+$")  # or a count, as in `Claws x2`
_PATTERN = re.compile(rf"(.*)\{{({'|'.join(SLOTS)})\}}(.*)")

T = TypeVar("T")


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    singular = _SPELLINGS.get(word) or _PLURAL.sub("", word)
    return _SPELLINGS.get(singular, singular)


def words_of(name: str) -> list[str]:
    """A name's words, in the singular and in American spelling."""
    return [_singular(word) for word in fold(name.replace("&", " and ")).split()]


def _spelling(name: str) -> str:
    """What is left of a name without its case, plurals, British spellings, hyphens and spaces."""
    return "".join(words_of(name))


@lru_cache
def _filling(slot: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(map(_spelling, SLOTS[slot].split()))}){{1,3}}")


def _readings(name: str) -> list[str]:
    """A note in brackets may be part of the name, as in `Blast (Mental)`, before it is passed over."""
    bare = _NOTE.sub(" ", name)
    readings = (name, f"{' '.join(_NOTE.findall(name))} {bare}", bare)
    return [spelling for spelling in dict.fromkeys(map(_spelling, readings)) if spelling]


class Names(Generic[T]):
    """Whole names and patterns, each with what it stands for. Of two that are alike, the first counts."""

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        self._whole: dict[str, T] = {}
        self._patterns: dict[str, list[tuple[str, str, str, T]]] = {}  # by their last two letters, if any
        for name, meaning in meanings:
            if pattern := _PATTERN.fullmatch(name):
                start, end = _spelling(pattern[1]), _spelling(pattern[3])
                self._patterns.setdefault(end[-2:] if end[1:] else "", []).append((start, pattern[2], end, meaning))
            else:
                self._whole.setdefault(_spelling(name), meaning)

    def exactly(self, name: str) -> T | None:
        """As `find`, with no pattern and no note in brackets passed over."""
        return self._whole.get(_spelling(name))

    def find(self, name: str) -> T | None:
        for spelling in _readings(name):
            if spelling in self._whole:
                return self._whole[spelling]
            patterns = self._patterns.get(spelling[-2:], []) + self._patterns.get("", [])
            for start, slot, end, meaning in patterns:
                fits = spelling.startswith(start) and spelling.endswith(end)
                if fits and _filling(slot).fullmatch(spelling, len(start), len(spelling) - len(end)):
                    return meaning
        return None


class NamedRow(Row):
    """A row that a name on a sheet finds, by its key or by one of `other_names`, which may be patterns."""

    labels = frozenset({"otherNames"})

    other_names: list[Name] = []


R = TypeVar("R", bound=NamedRow)


@lru_cache(maxsize=4096)
def row_named(house: HouseRules, table: Table[R], name: str) -> R | None:
    """The row that a sheet's name stands for, if any. The caller cites it."""
    rows, key = house.rows(table), _names_in(house, table).find(name)
    if rows is not table.rows and not (key and _spelling(key) in _readings(name)):
        key = _house_word(rows, table.rows, name, is_known=bool(key)) or key
    return rows[key] if key else None


@lru_cache(maxsize=256)
def _names_in(house: HouseRules, table: Table[R]) -> Names[str]:
    """A key goes ahead of another row's other name, and a house's row ahead of ours."""
    rows = house.rows(table)
    keys = sorted(rows, key=lambda key: rows[key] == table.rows.get(key))
    return Names([*((key, key) for key in keys), *((other, key) for key in keys for other in rows[key].other_names)])


def _house_word(rows: Mapping[str, R], ours: Mapping[str, R], name: str, *, is_known: bool) -> str | None:
    """A house knows its own sheets, so a word that it brings into play counts anywhere in a name.

    One of ours that it has changed counts in any name that we know. The longest wins.
    """
    spaced = f" {' '.join(words_of(name))} "
    found = [key for key in rows if fold(key) and f" {' '.join(words_of(key))} " in spaced]
    changed = [key for key in found if rows[key] != ours.get(key)]
    own = [key for key in changed if is_known or key not in ours]
    return max(own, key=len, default=None)
