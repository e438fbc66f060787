"""What lies about in a scene. These are also how a document holds them."""

from math import dist
from typing import Annotated

from pydantic import Field

from featroll.core.model import Count, Model, Name
from featroll.core.text import one_line
from featroll.mechanics.quantities import WeightText
from featroll.scenes.points import MOST_METERS, Place, Point

MOST_THINGS = 200
MOST_HAZARDS = 50


class _Scenery(Model):
    id: Name
    """The id that it was given."""
    name: Name
    """What it is called."""

    def __str__(self) -> str:
        return one_line(self.name, 60)


class Thing(_Scenery):
    """Something that can be lifted, thrown, broken or hidden behind."""

    at: Place | None = None
    """Where it lies. With none, it is at hand for anyone."""
    weight: WeightText | None = None
    """What it weighs. With none, it is fixed in place."""
    material: Name | None = None
    """What it is made of. With none, it cannot be broken."""
    damage: Count = 0
    """The damage that it has taken."""


class Hazard(_Scenery):
    """Fire, gas or the like, which hurts whoever is inside it at the end of each round."""

    at: Place
    """Its center."""
    radius: Annotated[float, Field(ge=0, le=MOST_METERS)]
    """How far it reaches from there, in meters."""
    intensity: Name
    """A rank, or dice in HERO and Aberrant."""

    def holds(self, point: Point) -> bool:
        return dist(self.at.point, point) <= self.radius
