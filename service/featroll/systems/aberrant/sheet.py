"""A nova's character sheet."""

from enum import auto
from typing import Annotated, Self, TypeVar

from pydantic import Field, field_validator, model_validator

from featroll.core.characters import BaseSheet
from featroll.core.errors import InvalidInput
from featroll.core.model import Choice, Model, Name, Shift
from featroll.core.text import fold, quoted

MOST_DOTS = 100
Dots = Annotated[int, Field(ge=0, le=MOST_DOTS)]
Size = Annotated[int, Field(ge=1, le=100)]
Amount = Annotated[int, Field(ge=0, le=10_000)]


class Attributes(Model):
    """Dots in each of the nine Attributes."""

    strength: Dots | None = None
    """Physical power."""
    dexterity: Dots | None = None
    """Physical finesse."""
    stamina: Dots | None = None
    """Physical resistance."""
    intelligence: Dots | None = None
    """Mental power."""
    wits: Dots | None = None
    """Mental finesse."""
    resolve: Dots | None = None
    """Mental resistance."""
    presence: Dots | None = None
    """Social power."""
    manipulation: Dots | None = None
    """Social finesse."""
    composure: Dots | None = None
    """Social resistance."""


class Skill(Model):
    """A Skill and its dots."""

    name: Name
    """What it is called, in any case. Attacks use Athletics, Brawl, Firearms and Weaponry."""
    dots: Dots
    """The dice it adds."""


class FireMode(Choice):
    """The four kinds of autofire and the two of burst fire."""

    AUTOFIRE_FULL_CLIP = auto()
    AUTOFIRE_LONG = auto()
    AUTOFIRE_MEDIUM = auto()
    AUTOFIRE_SHORT = auto()
    BURST = auto()
    SHORT_BURST = auto()


class WeaponKind(Choice):
    """The kind of attack that a weapon makes. BRAWL is for the likes of claws, and FIREARM covers bows."""

    BRAWL = auto()
    ARMED = auto()
    FIREARM = auto()
    THROWN = auto()


class Weapon(Model):
    """A weapon in its present state."""

    name: Name
    """What an attack's `weapon` calls it, in any case."""
    bonus: Shift = 0
    """The dice it adds."""
    armor_piercing: Dots = 0
    """The points of armor it ignores."""
    durability: Dots | None = None
    """The successes it can bear in an armed attack. Without it, wear is not tracked."""
    ammo: Amount | None = None
    """The bullets it holds now. Without it, they are not tracked."""
    full_clip: bool = False
    """Whether it can empty its clip in one attack."""
    kind: WeaponKind | None = None
    """How it attacks. Without it: FIREARM if it has `ammo`, `fullClip` or `fireModes`, else ARMED."""
    fire_modes: Annotated[list[FireMode], Field(max_length=len(FireMode))] = []
    """Its kinds of autofire and burst fire. A scene offers these, and once any are listed `attack` allows no other."""
    range: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """Its short range in yards, for a scene with a map. Each further band is twice as long."""

    @property
    def usual_kind(self) -> WeaponKind:
        shoots = self.ammo is not None or self.full_clip or self.fire_modes
        return self.kind or (WeaponKind.FIREARM if shoots else WeaponKind.ARMED)

    @property
    def known_modes(self) -> list[FireMode]:
        clip = FireMode.AUTOFIRE_FULL_CLIP
        return [mode for mode in FireMode if mode in self.fire_modes or (mode is clip and self.full_clip)]


Named = TypeVar("Named", Skill, Weapon)


class Sheet(BaseSheet):
    """A nova or a baseline. Only the name is required."""

    example = {
        "name": "Breakwater",
        "attributes": {"strength": 4, "dexterity": 3, "stamina": 4, "wits": 2, "composure": 3},
        "megaAttributes": {"strength": 2},
        "skills": [
            {"name": "Athletics", "dots": 3},
            {"name": "Brawl", "dots": 3},
            {"name": "Firearms", "dots": 1},
            {"name": "Weaponry", "dots": 2},
        ],
        "size": 5,
        "willpower": 5,
        "weapons": [{"name": "Boat hook", "bonus": 2, "durability": 3}],
    }

    attributes: Attributes = Field(default_factory=Attributes)
    """The nine Attributes."""
    mega_attributes: Attributes = Field(default_factory=Attributes)
    """Dots in Mega-Attributes. One that is left out has none."""
    skills: Annotated[list[Skill], Field(max_length=100)] = []
    """Skills, with their dots."""
    size: Size | None = None
    """Size, which Stamina adds to for Health."""
    bonus_health: Dots = 0
    """Health boxes beyond Stamina and Size, such as those that a power gives."""
    armor: Dots = 0
    """The dice that armor takes off an attacker's pool."""
    flight: Annotated[int, Field(ge=1, le=100_000)] | None = None
    """The yards that they can fly in a turn beside an action, if a power lets them."""
    willpower: Dots | None = None
    """Willpower points left to spend."""
    damage: Amount = 0
    """Health boxes that are marked."""
    incapacitated: bool = False
    """Whether they are out of action. Damage that fills the track sets it, and any healing clears it."""
    quick_draw: bool = False
    """Whether they have the Merit that draws a weapon without using an action."""
    weapons: Annotated[list[Weapon], Field(max_length=100)] = []
    """Weapons carried."""

    @field_validator("skills", "weapons")
    @classmethod
    def _named_once(cls, items: list[Named]) -> list[Named]:
        names = [_key(item.name) for item in items]
        for position, name in enumerate(names):
            if name in names[:position]:
                raise InvalidInput(f"{quoted(items[position].name)} is listed twice.", f"{position}.name")
        return items

    @model_validator(mode="after")
    def _damage_fits(self) -> Self:
        stamina = self.attributes.stamina
        if stamina is not None and self.size is not None:
            check_damage(self.damage, stamina + self.size + self.bonus_health)
        return self


def check_damage(damage: int, health: int) -> None:
    if damage > health:
        raise InvalidInput(f"The track has only {health} boxes to mark.", "damage")


def _key(name: str) -> str:
    return fold(name) or name


def find(items: list[Named], name: str) -> Named | None:
    wanted = _key(name)
    return next((item for item in items if _key(item.name) == wanted), None)
