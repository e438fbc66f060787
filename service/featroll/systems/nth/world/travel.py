"""Covering ground: how long it takes, and rough going."""

import math
from bisect import bisect_left
from fractions import Fraction

from featroll.core.errors import InvalidInput, RuleViolation, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name, Positive
from featroll.core.operation import Result, mutation, query
from featroll.core.text import counted, figure
from featroll.mechanics.quantities import METERS_PER_YARD
from featroll.systems.nth.feats.attempt import Tally
from featroll.systems.nth.feats.challenges import OvercomeResult, try_to_overcome
from featroll.systems.nth.feats.inputs import ActionInput, able_actor
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import USELESS, RankText
from featroll.systems.nth.world.intensities import Category, look_up
from featroll.systems.nth.world.movement import (
    SECONDS_PER_PAGE,
    YARDS_PER_AREA,
    Distance,
    MovementInput,
    Speed,
    acceleration,
    endurance_of,
    mover_in_words,
    speed_of,
)


class TravelInput(MovementInput):
    """A journey, by its length or by its time."""

    distance: Distance | None = None
    """How far to go, with its unit: `30 areas`, `2 miles`."""
    pages: Positive | None = None
    """How long to go on for, in place of `distance`."""
    starting_speed: Speed = 0
    """Areas per Page in the Page before. Without it, a standing start."""


class TravelResult(Result):
    """A journey, with acceleration."""

    pages: float
    """The whole Pages that it takes."""
    seconds: float
    """The same in seconds."""
    areas: float
    """Its length in Areas."""
    yards: float
    """Its length in yards."""
    meters: float
    """Its length in meters."""
    areas_per_page: float
    """The speed reached in its last Page."""
    free_action: bool
    """Whether it fits in one Page at no more than half of top speed, and so is a Free Action."""


@query(example={"rank": "Monstrous", "endurance": "Excellent", "distance": "1 mile"})
def travel(given: TravelInput, judge: Judge) -> TravelResult:
    """Work out the time to cover a distance, or the distance covered in a time, with acceleration."""
    exactly_one(distance=given.distance, pages=given.pages)
    top, start = speed_of(judge, given), Fraction(str(given.starting_speed))
    gain = acceleration(need(endurance_of(judge, given), "endurance", "to accelerate"))
    if start > top:
        raise RuleViolation(f"Top speed is {counted(float(top), 'Area')} a Page.", "startingSpeed")
    ramp = max(math.ceil((top - start) / gain) - 1, 0)  # the Pages spent below top speed
    judge.note("Gaining {} a Page, they reach top speed in Page {:,}.", figure(float(gain)), ramp + 1)

    def covered(pages: int) -> Fraction:
        rising = min(pages, ramp)
        return rising * start + gain * rising * (rising + 1) / 2 + (pages - rising) * top

    if given.distance is None:
        pages = need(given.pages, "pages")
        areas = covered(pages)
    elif (areas := given.distance.yards / YARDS_PER_AREA) <= covered(ramp):
        pages = bisect_left(range(ramp + 1), areas, key=covered)
    else:
        pages = ramp + math.ceil((areas - covered(ramp)) / top)
    return TravelResult(
        pages=float(pages),
        seconds=float(pages * SECONDS_PER_PAGE),
        areas=float(areas),
        yards=float(areas * YARDS_PER_AREA),
        meters=float(areas * YARDS_PER_AREA * METERS_PER_YARD),
        areas_per_page=float(min(start + pages * gain, top)),
        free_action=pages <= 1 and areas * figure_of(judge, "free-move-divisor") <= top,
        **judge.report(f"{mover_in_words(judge, given)} {counted(float(areas), 'Area')} in {counted(pages, 'Page')}."),
    )


class CrossTerrainInput(ActionInput):
    """Rough going. With nothing in the way, the intensity is Useless."""

    obstruction: RankText | None = None
    """The size of one large obstruction, as a rank of Growth. It is the base intensity."""
    clutter: Tally = 0
    """Columns lost to clutter, as the Judge sets them: 1 or 2 for light, 3 or 4 for moderate."""
    incline: Tally = 0
    """Columns lost to a slope. The book's figures are lost, so the Judge sets them."""
    surface: Name | None = None
    """A slick surface from the catalog, such as `oil`."""
    slickness: Tally | None = None
    """Columns lost to slickness. With `surface`, it picks from that surface's range; without it, the least is taken."""


def _slickness(given: CrossTerrainInput, judge: Judge) -> int:
    if given.surface is None:
        return given.slickness or 0
    entry = look_up(judge, given.surface, "surface", Category.SLICKNESS)
    least = need(entry.min_shift, "surface", "to be one with a shift")
    if given.slickness is None:
        return least
    if given.slickness < least or (entry.max_shift is not None and given.slickness > entry.max_shift):
        allowed = f"{least} or more" if entry.max_shift is None else f"from {least} to {entry.max_shift}"
        raise InvalidInput(f"For {entry.label}, `slickness` is {allowed}.", "slickness")
    return given.slickness


@mutation(example={"rank": "Good", "clutter": 2, "surface": "oil", "rolls": [70]})
def cross_terrain(given: CrossTerrainInput, judge: Judge) -> OvercomeResult:
    """Roll Agility to Overcome an obstruction, clutter, a slope or a slick surface."""
    shifts = [(-given.clutter, "Clutter"), (-given.incline, "Incline"), (-_slickness(given, judge), "Slickness")]
    return try_to_overcome(
        judge, able_actor(judge, given, "terrain"), given.obstruction or USELESS, shifts, "tries to cross rough ground"
    )
