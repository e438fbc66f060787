"""What a fighter has learned: Combat Skill Levels and martial maneuvers."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from featroll.core.errors import exactly_one
from featroll.core.model import Choice, Model, Name
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import NO_REPEATS

Bonus = Annotated[int, Field(ge=-20, le=20)]


class LevelKind(Choice):
    """What Combat Skill Levels are with. MARTIAL is the sheet's maneuvers, and DCV adds to that alone."""

    ALL = auto()
    HAND_TO_HAND = auto()
    RANGED = auto()
    MENTAL = auto()
    MARTIAL = auto()
    DCV = auto()


class CombatLevels(Model):
    """Combat Skill Levels. They add to the OCV or the ECV of each attack that they cover."""

    levels: Annotated[int, Field(ge=1, le=50)]
    """How many."""
    kind: LevelKind | None = None
    """The kind of combat that they cover."""
    attacks: Annotated[list[Name], Field(min_length=1, max_length=100), NO_REPEATS] | None = None
    """The sheet's powers and maneuvers that they cover, or `STR`, in place of `kind`."""

    @model_validator(mode="after")
    def _check_levels(self) -> Self:
        exactly_one(kind=self.kind, attacks=self.attacks)
        return self


class ManeuverKind(Choice):
    """What a maneuver is."""

    STRIKE = auto()
    KILLING_STRIKE = auto()
    GRAB = auto()
    BLOCK = auto()
    DODGE = auto()


class Maneuver(Model):
    """A martial maneuver."""

    name: Name
    """What it is called. Give that as the `power` of an attack."""
    kind: ManeuverKind = ManeuverKind.STRIKE
    """What it is."""
    ocv: Bonus = 0
    """What it adds to OCV."""
    dcv: Bonus = 0
    """What it adds to DCV, until their next Phase."""
    damage_classes: Annotated[int, Field(ge=0, le=60)] = 0
    """The dice that it adds to STR, with any extra Damage Classes. For a KILLING_STRIKE, three make a die."""
    fells: bool = False
    """Its target falls, as from a Martial Throw or a Legsweep."""

    @model_validator(mode="after")
    def _check_maneuver(self) -> Self:
        if not self.attacks:
            unwanted(f"for a {self.kind.label}", damageClasses=self.damage_classes or None, fells=self.fells)
        if self.kind is ManeuverKind.DODGE:
            unwanted("for a Dodge", ocv=self.ocv or None)
        return self

    @property
    def attacks(self) -> bool:
        return self.kind not in (ManeuverKind.BLOCK, ManeuverKind.DODGE)
