"""A row of the table of powers: a kind of effect, and that kind's few figures."""

from enum import auto
from typing import Annotated, Self

from pydantic import Field, model_validator

from featroll.core.errors import InvalidInput
from featroll.core.model import Choice, Model, Name, Shift
from featroll.core.text import listed
from featroll.mechanics.names import NamedRow
from featroll.mechanics.powers.damage import BROAD, DamageType, DamageTypeText


class PowerKind(Choice):
    """The kind of effect that a power has.

    OUT_OF_COMBAT has no part in a fight, but for any stunts. JUDGED may have one, which is left to the Judge.
    """

    ATTACK = auto()
    AFFLICTION = auto()
    SNARE = auto()
    DRAIN = auto()
    CONTROL = auto()
    TELEKINESIS = auto()
    ARMOR = auto()
    FIELD = auto()
    RESISTANCE = auto()
    ABSORPTION = auto()
    HEALING = auto()
    MOVEMENT = auto()
    CONCEALMENT = auto()
    SIZE = auto()
    BOOST = auto()
    OUT_OF_COMBAT = auto()
    JUDGED = auto()


class AttackColumn(Choice):
    """The column of the Advanced Set's Effects Table that an attack is read on."""

    BLUNT = auto()
    EDGED = auto()
    SHOOTING = auto()
    THROWING_EDGED = auto()
    THROWING_BLUNT = auto()
    ENERGY = auto()
    FORCE = auto()


class Reach(Choice):
    """RANGE is the range of the power's rank. THROWN is as far as its owner can throw."""

    TOUCH = auto()
    SAME_AREA = auto()
    ONE_AREA = auto()
    RANGE = auto()
    THROWN = auto()


class Aim(Choice):
    """What is rolled to hit: an ability, or the POWER's own rank. SIGHT only has to see its target."""

    FIGHTING = auto()
    AGILITY = auto()
    POWER = auto()
    SIGHT = auto()


class Save(Choice):
    """The ability that resists, by its Advanced Set name."""

    AGILITY = auto()
    ENDURANCE = auto()
    REASON = auto()
    INTUITION = auto()
    PSYCHE = auto()


class Inflicted(Choice):
    """What a failed save leaves. The TRANSFORMED and the CALMED are awake, but take no action."""

    UNCONSCIOUS = auto()
    BLIND = auto()
    POWERLESS = auto()
    TRANSFORMED = auto()
    CONTROLLED = auto()
    AFRAID = auto()
    CALMED = auto()


class WeaponKind(Choice):
    """The family of a weapon in the hand, which decides the talents that help with it."""

    GUN = auto()
    BOW = auto()
    BLUNT = auto()
    SHARP = auto()
    THROWN = auto()


class Mode(Choice):
    """Which of its kind's ways a power works in. `MODES` sorts them by kind."""

    LINGERING = auto()
    HEALTH = auto()
    POWERS = auto()
    INVULNERABLE = auto()
    REFLECTING = auto()
    REGENERATION = auto()
    SOLAR = auto()
    RECOVERY = auto()
    OTHERS = auto()
    IMMORTALITY = auto()
    FLIGHT = auto()
    GLIDING = auto()
    LEVITATION = auto()
    RUNNING = auto()
    LEAPING = auto()
    CLIMBING = auto()
    SWINGING = auto()
    SWIMMING = auto()
    DIGGING = auto()
    TELEPORTING = auto()
    INVISIBLE = auto()
    PHASED = auto()
    BLENDING = auto()
    GROWTH = auto()
    SHRINKING = auto()
    ELONGATION = auto()
    EXTRA_ATTACKS = auto()
    COMBAT_SENSE = auto()
    INITIATIVE = auto()
    SEES_UNSEEN = auto()
    FINDS_WEAKNESS = auto()
    LUCK = auto()
    STRENGTH = auto()


MODES = {
    kind: [Mode(mode) for mode in modes.split()]
    for kind, modes in {
        PowerKind.ATTACK: "LINGERING",
        PowerKind.DRAIN: "HEALTH POWERS",
        PowerKind.RESISTANCE: "INVULNERABLE",
        PowerKind.ABSORPTION: "REFLECTING",
        PowerKind.HEALING: "REGENERATION SOLAR RECOVERY OTHERS IMMORTALITY",
        PowerKind.MOVEMENT: "FLIGHT GLIDING LEVITATION RUNNING LEAPING CLIMBING SWINGING SWIMMING DIGGING TELEPORTING",
        PowerKind.CONCEALMENT: "INVISIBLE PHASED BLENDING",
        PowerKind.SIZE: "GROWTH SHRINKING ELONGATION",
        PowerKind.BOOST: "EXTRA_ATTACKS COMBAT_SENSE INITIATIVE SEES_UNSEEN FINDS_WEAKNESS LUCK STRENGTH",
    }.items()
}
_AIMED = ("reach", "aim", "area", "damageType", "stoppedByField")
FIGURES: dict[PowerKind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    PowerKind.ATTACK: (("column",), (*_AIMED, "mode", "weapon", "fullForce", "catchIntensity")),
    PowerKind.AFFLICTION: (("save", "state", "reach"), (*_AIMED, "weapon")),
    PowerKind.CONTROL: (("save", "state", "reach"), _AIMED),
    PowerKind.DRAIN: (("mode", "reach"), (*_AIMED, "save")),
    PowerKind.SNARE: (("reach",), (*_AIMED, "weapon")),
    PowerKind.TELEKINESIS: (("reach",), ()),
    PowerKind.ARMOR: ((), ("stops", "worn")),
    PowerKind.FIELD: ((), ("reach",)),
    PowerKind.RESISTANCE: ((), ("stops", "mode")),
    PowerKind.ABSORPTION: ((), ("stops", "mode")),
    PowerKind.HEALING: (("mode",), ("reach",)),
    PowerKind.MOVEMENT: (("mode",), ()),
    PowerKind.CONCEALMENT: (("mode",), ()),
    PowerKind.SIZE: (("mode",), ()),
    PowerKind.BOOST: (("mode",), ()),
    PowerKind.OUT_OF_COMBAT: ((), ()),
    PowerKind.JUDGED: ((), ()),
}
"""For each kind, the figures that a row must give, and those that it may."""
_ANY_FIGURE = frozenset(name for needed, optional in FIGURES.values() for name in needed + optional)

HARMFUL = frozenset({PowerKind.ATTACK, PowerKind.AFFLICTION, PowerKind.SNARE, PowerKind.DRAIN})
CLOSE_COLUMNS = frozenset({AttackColumn.BLUNT, AttackColumn.EDGED})


class StuntRow(Model):
    """A stunt that works as another row, some columns weaker."""

    name: Name
    acts_as: Name
    shift: Shift = 0
    column: AttackColumn | None = None
    damage_type: DamageTypeText | None = None


class PowerRow(NamedRow):
    labels = NamedRow.labels | {"description", "stunts", "anywhere"}

    kind: PowerKind
    description: Annotated[str, Field(max_length=1000)] = ""
    mode: Mode | None = None
    shift: Shift = 0  # it works at its rank shifted by this
    column: AttackColumn | None = None
    reach: Reach | None = None
    aim: Aim | None = None
    area: bool = False  # it takes everyone in the target's area
    damage_type: DamageTypeText | None = None
    full_force: bool = False  # the blow cannot be pulled
    stopped_by_field: bool = False  # by any force field, however weak
    weapon: WeaponKind | None = None
    catch_intensity: Name | None = None
    save: Save | None = None
    state: Inflicted | None = None
    stops: list[DamageTypeText] = []
    worn: bool = False  # armor that is put on, so no power takes it away
    stunts: list[StuntRow] = []
    anywhere: bool = False  # its name is a word that counts anywhere in a sheet's name

    @model_validator(mode="after")
    def _has_its_kinds_figures(self) -> Self:
        needed, optional = FIGURES[self.kind]
        given = _ANY_FIGURE & self.model_dump(exclude_defaults=True).keys()
        if lacking := next((name for name in needed if name not in given), None):
            raise InvalidInput(f"A power of the kind {self.kind} needs this.", lacking)
        if spare := sorted(given - {*needed, *optional}):
            raise InvalidInput(f"A power of the kind {self.kind} has no use for this.", spare[0])
        if self.mode and self.mode not in MODES[self.kind]:
            raise InvalidInput(f"For the kind {self.kind} this should be {listed(MODES[self.kind])}.", "mode")
        return self


class Effect(PowerRow):
    """What one power on a sheet works as: its row, with what the sheet and the power's own name add to it.

    Whatever has a target has its `reach` and `aim` filled in.
    """

    name: str | None  # the row's; None where the sheet states an attack or armor that no row is

    @property
    def lacks_damage_type(self) -> bool:
        """A resistance that does not say what it resists can do nothing."""
        return self.kind in (PowerKind.RESISTANCE, PowerKind.ABSORPTION) and not self.stops

    def stops_harm(self, damage_type: DamageType | None, *, is_energy: bool | None = None) -> bool:
        """Whether this is a defense against such harm. `is_energy` is None for what does no damage, as a poison.

        Energy covers every attack on the Energy column, and physical those on the others, unless mental or magical.
        """
        if damage_type in self.stops:
            return True
        if is_energy is None or damage_type in (DamageType.MENTAL, DamageType.MAGIC, *BROAD):
            return False
        return (DamageType.ENERGY if is_energy else DamageType.PHYSICAL) in self.stops
