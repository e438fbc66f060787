"""What a game supplies so that its fights have a battlefield."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple

from featroll.core.characters import S
from featroll.core.text import counted
from featroll.mechanics.quantities import METERS_PER_YARD, parse_length
from featroll.scenes.fight import Fight
from featroll.scenes.fighters import Fighter
from featroll.scenes.scenery import Hazard, Thing

_LARGEST_SMALL_UNIT = 5  # meters


class Unit(NamedTuple):
    """A game's own measure of distance. `spellings` are those that a length may use, as in `inch|inches|hex`."""

    name: str
    plural: str
    meters: float
    spellings: str

    def read(self, length: str) -> float:
        return float(parse_length(length, **{self.spellings: Fraction(self.meters) / METERS_PER_YARD}).meters)

    def words(self, meters: float) -> str:
        """`3 areas`, or `12 yards` for less than one."""
        count = meters / self.meters
        if round(count, 1) < 1 and self.meters > _LARGEST_SMALL_UNIT:
            return counted(round(meters / METERS_PER_YARD), "yard")
        return counted(round(count, 1 if count < 10 else None), self.name, self.plural)


class Pace(NamedTuple):
    """How far someone can go in this turn, in meters. It is all zeros for someone who is held fast."""

    run: float = 0.0
    fly: float = 0.0
    leap: float = 0.0  # how far upward they can jump to strike a flier
    part: float = 0.5  # the share of a move that still leaves them an action
    climb: float = 1.0  # what a flier pays for each meter that they rise
    run_power: str | None = None  # the sheet's name for the power that moves them
    fly_power: str | None = None
    verb: str = "moves"  # on foot, or `teleports` and the like


class Threat(NamedTuple):
    """What one combatant could do to another in a turn, as an average share of what would end that one's fight.

    Distance, cover and passing states do not count, since they will change.
    """

    near: float  # with their best attack of any kind, when they are face to face
    far: float = 0.0  # with their best from a distance
    range: float = 0.0  # in meters, up to which that one has little or no penalty
    limit: float = 0.0  # beyond which it cannot be made


class Ground(ABC, Generic[S]):
    """A fight's battlefield, in one game's figures. It keeps nothing, so make one wherever it is needed.

    Distances are in meters. The rulings that every game shares, such as that a rescue needs no roll, rest on the table
    that `reach` and `flying_height` are read from, so that a result which used them has its caveat.
    """

    unit: ClassVar[Unit]

    def __init__(self, fight: Fight[S]) -> None:
        self.fight = fight

    @property
    @abstractmethod
    def reach(self) -> float:
        """How far an ordinary blow reaches."""

    @property
    @abstractmethod
    def flying_height(self) -> float:
        """How high a flier goes to be out of reach. Without a map, every flier is at this height."""

    @abstractmethod
    def pace(self, fighter: Fighter[S]) -> Pace:
        """It is asked in every turn, so keep it quick. `fighter.momentum` is how far they went in their last."""

    @abstractmethod
    def threat(self, attacker: Fighter[S], target: Fighter[S]) -> Threat: ...

    def stays_aloft(self, flier: Fighter[S]) -> bool:
        return self.fight.is_standing(flier) and self.pace(flier).fly > 0

    def has_moved(self, fighter: Fighter[S], meters: float) -> None:
        """What a move of their own costs them, or ends. `fighter.flying` says how they made it."""

    def has_rescued(self, fighter: Fighter[S], other: Fighter[S]) -> None:
        """What they earn for catching someone, or carrying them clear."""

    def has_left(self, fighter: Fighter[S]) -> None:
        """What follows when they flee or concede, which `fighter.exit` says."""

    @abstractmethod
    def drop(self, fallen: float) -> float:
        """How far someone falls in a round, once they have fallen that far."""

    @abstractmethod
    def land(self, fighter: Fighter[S], fallen: float) -> None:
        """Hurt someone who has hit the ground, and tell of it."""

    @abstractmethod
    def throwing_range(self, fighter: Fighter[S], thing: Thing) -> float:
        """0 for a thing that they cannot throw."""

    @abstractmethod
    def check_material(self, material: str) -> None:
        """Raise InvalidInput, with suggestions and no field, for a material that the game does not know."""

    @abstractmethod
    def check_intensity(self, intensity: str) -> None:
        """The same for a hazard's intensity."""

    def is_harmed_by(self, fighter: Fighter[S], hazard: Hazard) -> bool:
        """Someone whom a hazard cannot hurt has no cause to keep out of it."""
        return True

    @abstractmethod
    def suffer(self, fighter: Fighter[S], hazard: Hazard) -> None:
        """Hurt someone who ends a round inside a hazard, and tell of it. They may be down already."""
