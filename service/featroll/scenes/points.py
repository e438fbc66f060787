"""Points on a map, in meters. `z` is height."""

from math import dist, hypot
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from featroll.core.errors import InvalidInput
from featroll.core.model import Model

MOST_METERS = 1e9
SLACK = 0.05  # points are kept to the centimeter, so a distance may be out by a little


class Point(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def toward(self, goal: "Point", meters: float) -> "Point":
        """The point that far along the way to `goal`, or beyond it."""
        share = meters / gap if (gap := dist(self, goal)) else 0.0
        return _on_the_map(*(mine + (theirs - mine) * share for mine, theirs in zip(self, goal, strict=True)))

    def away_from(self, other: "Point", meters: float) -> "Point":
        """The point that far off, on the level. From the very same spot, it is to the east."""
        east, north = self.x - other.x, self.y - other.y
        gap = hypot(east, north)
        east, north = (east / gap, north / gap) if gap else (1.0, 0.0)
        return _on_the_map(self.x + east * meters, self.y + north * meters, self.z)

    def at_height(self, z: float) -> "Point":
        return _on_the_map(self.x, self.y, z)

    def beside(self, start: "Point", end: "Point") -> tuple[float, float]:
        """How far along the line from `start` through `end` this point comes, and how far off that line it lies."""
        length = dist(start, end)
        along = sum((p - s) * (e - s) for p, s, e in zip(self, start, end, strict=True)) / length if length else 0.0
        return along, max(dist(start, self) ** 2 - along**2, 0.0) ** 0.5

    @property
    def place(self) -> "Place":
        return Place(x=self.x, y=self.y, z=self.z)


ORIGIN = Point()


def _on_the_map(x: float, y: float, z: float) -> Point:
    x, y, z = (round(min(max(each, -MOST_METERS), MOST_METERS), 2) + 0.0 for each in (x, y, z))
    return Point(x, y, max(z, 0.0))


def _above_ground(z: float) -> float:
    if z < 0:
        raise InvalidInput("This is below ground: a height is 0 or more.")
    return z


Meters = Annotated[float, Field(ge=-MOST_METERS, le=MOST_METERS)]


class Place(Model):
    """A point on the map, in meters in every game."""

    x: Meters
    """How far east it is."""
    y: Meters
    """How far north it is."""
    z: Annotated[Meters, AfterValidator(_above_ground)] = 0.0
    """Its height above the ground."""

    @property
    def point(self) -> Point:
        return Point(self.x, self.y, self.z)
