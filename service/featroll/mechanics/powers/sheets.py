"""The parts of a sheet that say what a power or a weapon works as."""

from typing import Annotated

from pydantic import Field

from featroll.core.model import Count, Model, Name, Shift
from featroll.mechanics.powers.damage import DamageTypeText
from featroll.mechanics.powers.model import AttackColumn


class PowerStunt(Model):
    """A trick with a power that its owner has tried before, or has thought up."""

    name: Name
    """What the stunt is called: one of those that `powers` lists for the power, or your own with `actsAs`."""
    tries: Count = 0
    """How often it has been tried. It gets easier with practice."""
    acts_as: Name | None = None
    """For a stunt of your own, the power that it works as."""
    shift: Shift | None = None
    """The columns by which it differs from the power's rank, such as -1."""


Stunts = Annotated[list[PowerStunt], Field(max_length=30)]


class BasePower(Model):
    listed_last = ("acts_as", "damage_type", "stunts")

    name: Name
    """What the power is called. A call names it as its `ability`, in any case."""
    acts_as: Name | None = None
    """The power that it works as, whatever it is called: a name that the game's `powers` lists."""
    damage_type: DamageTypeText | None = None
    """What it is made of as an attack, or stops as a resistance: fire, cold, electricity, sonic, mental and so on."""
    stunts: Stunts = []
    """The power stunts that have been tried with it."""


class BaseWeapon(Model):
    name: Name
    """What the weapon is called. A usual name, such as Handgun or Sword, fills in whatever is left out."""
    damage: Count | None = None
    """The points that a hit does."""
    range: Count | None = None
    """The most areas that it reaches."""
    column: AttackColumn | None = None
    """The kind of attack that it makes."""
    damage_type: DamageTypeText | None = None
    """What its harm is made of, such as fire."""
