"""The words that a game's characters are written in."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from featroll.core.errors import InvalidInput
from featroll.core.model import Choice
from featroll.mechanics.ranks import Ladder

NAME = "name"
POWERS = "powers"
IDENTITY = "identity"
PROSE = "prose"  # a section that goes to the notes, and ends any list
ASIDE = "aside"  # a remark inside a list
ARMOR = "armor"  # a key or a column that gives body armor outright

_GEAR = "equipment|gear|weapons|weaponry|armament|armaments|possessions|paraphernalia|inventory"

# Alone, any of these may be a power. Joined to another word, it is a heading.
_KIT = frozenset({"accessories", "devices", "gadgets", "items", "tools"})
_ASIDES = frozenset({"allies", "base", "enemies", "friends", "headquarters", "limitations", "vehicle", "vehicles"})
_FULL = re.compile(r"\b(?:max|maximum|full|starting)\b", re.IGNORECASE)
JOINT = re.compile(r" ?[/&+] ?| (?i:and) ")

_COMMON = {
    NAME: "character|character name|char name|hero|hero name|villain|villain name|npc|npc name|code name|full name",
    IDENTITY: "real name|secret identity|secret id|true name|alter ego|civilian name|civilian identity",
    PROSE: "history|background|biography|bio|description|appearance|personality|role playing|role playing notes"
    f"|{_GEAR}|vehicles|occupation|legal status|marital status|status"
    "|place of birth|known relatives|base of operations|group affiliation|affiliation|group|team|first appearance"
    "|height|weight|eyes|hair|age|sex|gender|player|source|quote|motivation|trivia|weakness|weaknesses|movement"
    "|alias|aliases|alignment|reputation|morale",
    ASIDE: "note|notes|limitation|limitations|power stunt|power stunts|stunt|stunts|range|damage|duration"
    "|effect|effects",
}
# Headings that say nothing of who the character is.
_GENERIC = re.compile(
    r"(?:primary|secondary|physical|mental|variable|derived|base|game|character|abilit(?:y|ies)|attributes?|statistics"
    r"|stats?|block|sheet|scores?|ranks?|numbers?|values?|faserip|fase|and|no|num|initial|starting|current"
    r"|rolls?)*+"
)
_NOT_NOW = re.compile(
    r"\b(?:lost|former(?:ly)?|old|past|previous(?:ly)?|spent|used|earned|gained|lifetime|pool|fund|taken|wanted|planned"
    r"|future|potential|latent|dormant|inactive|removed|retired|unused|cost|bonus|mod|modifier|shift)\b",
    re.IGNORECASE,
)
_NO_IDENTITY = frozenset({"", "secret", "public", "publiclyknown", "known", "unknown", "unrevealed", "none", "na"})
_QUALIFIER = re.compile(r"(?:rank)?(?:rank|number|num|no|value|val|score|name)$")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


@lru_cache(maxsize=4096)
def _squeeze(label: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", label).casefold())


def squeeze(label: str) -> str:
    """`Real Name`, `real_name` and `realName` as one word. Text too long to be a label is no label."""
    return _squeeze(label) if len(label) <= 60 else "?"


def is_generic(heading: str) -> bool:
    return _GENERIC.fullmatch(squeeze(heading)) is not None


def is_gear(label: str) -> bool:
    """`Equipment`, `Weapons/Gear`."""
    words = [squeeze(word).rstrip("0123456789") for word in JOINT.split(label[:60])]
    return any(word in (*_GEAR.split("|"), "weapon") or (word in _KIT and len(words) > 1) for word in words)


def is_aside(label: str) -> bool:
    """Whether a heading such as `Allies/Enemies` is over something other than a list of the sheet's."""
    return is_gear(label) or not _ASIDES.isdisjoint(map(squeeze, JOINT.split(label[:60])))


def means_full(qualifier: str) -> bool:
    """Whether a heading's other words, as in `Health (max)`, say that it gives the full value."""
    return _FULL.search(qualifier) is not None


def is_not_now(qualifier: str) -> bool:
    """Whether a heading's other words, as in `Powers (lost)`, say that it is not what the character has now."""
    return _NOT_NOW.search(qualifier) is not None


def is_identity(text: str) -> bool:
    """`Identity: Secret` does not say who they are."""
    return squeeze(text) not in _NO_IDENTITY


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Each mapping goes from a key, which is a label too, to its other labels with `|` between them.

    A label may serve twice, as `R` does for Reason and Resources: the second use takes the second meaning.
    """

    ladder: Ladder[Any]
    group: str  # the sheet's field that holds the abilities
    abilities: Mapping[str, str]
    scores: Mapping[str, str]
    lists: Mapping[str, str]
    sample: str  # a few lines of a stat block, for the error that says what was expected
    texts: Mapping[str, str] = field(default_factory=dict)
    uses: Mapping[str, type[Choice]] = field(default_factory=dict)  # the keys that say what a power does in a fight
    is_weapon: Callable[[str], bool] = lambda name: False  # whether the name alone is enough to fight with

    @cached_property
    def labels(self) -> list[tuple[str, str]]:
        """Each label, with its key."""
        groups = (self.abilities, self.scores, self.lists, self.texts, _COMMON)
        return [
            (label, key)
            for group in groups
            for key, labels in group.items()
            for label in labels.split("|") + ([] if key in (PROSE, ASIDE) else [key.replace("_", " ")])
            if label
        ]

    @cached_property
    def _meanings(self) -> dict[str, tuple[str, ...]]:
        meanings: dict[str, tuple[str, ...]] = {}
        for label, key in self.labels:
            meanings[squeeze(label)] = (*meanings.get(squeeze(label), ()), key)
        return meanings

    def meanings(self, label: str) -> tuple[str, ...]:
        """The keys that a label may stand for, the likeliest first."""
        return self._meanings.get(squeeze(label), ())

    def key(self, label: str) -> str | None:
        meanings = self._meanings.get(squeeze(label))
        return meanings[0] if meanings else None

    def qualified_stats(self, label: str) -> tuple[str, ...]:
        """The stats that a label such as `fightingRank` or `current_health` may stand for."""
        return tuple(filter(self.is_stat, self.meanings(_QUALIFIER.sub("", squeeze(label).replace("current", "")))))

    def is_stat(self, key: str | None) -> bool:
        return key in self.abilities or key in self.scores

    @cached_property
    def order(self) -> list[str]:
        return list(self.abilities)

    @cached_property
    def initials(self) -> str:
        """`faserip`"""
        return "".join(key[0] for key in self.abilities)

    @cached_property
    def label_pattern(self) -> str:
        return any_of({label.replace(" ", "[ _-]?") for label, _ in self.labels})

    @cached_property
    def rank_pattern(self) -> str:
        """Any rank's name, however it is spelled."""
        ladder = self.ladder
        joint = "[ _,\u2010-\u2015-]?"
        return any_of({(joint if " " in ladder.names[at] else "").join(word) for word, at in ladder.spellings.items()})

    @cached_property
    def rank(self) -> re.Pattern[str]:
        """A rank's name and any number that goes with it: `Ty6`, `Good [10]`, `30 (Rm)`."""
        name, number = rf"(?:{self.rank_pattern})(?![^\W\d]|['\u2019])", r"\d{1,7}(?:,\d{3})?(?!\d)"
        after = rf"\.?\s{{0,9}}[(\[]\s?{number}\s?[)\]]|\s{{0,9}}(?:[/:,;\u2013-]\s?)?{number}"
        before = rf"{number}\s?(?:[(\[]{name}[)\]]|/{name})"
        return re.compile(rf"(?<![\w'\u2019])(?:(?P<name>{name})(?P<number>{after})?|{before})", re.IGNORECASE)

    @cached_property
    def value(self) -> re.Pattern[str]:
        """What a readable value starts with: a rank, or a number."""
        return re.compile(rf"[(\[]?(?:{self.rank.pattern}|[-+\u2212\u2013]?\d[\d,.]{{0,12}})[)\]]?", re.IGNORECASE)

    def is_value(self, text: str) -> bool:
        return self.value.fullmatch(text) is not None

    def holds(self, name: str, number: str) -> bool:
        """Whether `name` is a rank, and `number` one of its numbers."""
        try:
            return self.ladder.parse(f"{name} ({number})") is not None
        except InvalidInput:
            return False


def any_of(patterns: set[str]) -> str:
    """Alternatives, longest first, grouped by first letter so that most are never tried."""
    by_letter: dict[str, list[str]] = {}
    for pattern in sorted(patterns, key=lambda each: (-len(each), each)):
        by_letter.setdefault(pattern[0], []).append(pattern[1:])
    return "|".join(f"{letter}(?:{'|'.join(rests)})" for letter, rests in by_letter.items())
