"""The points that a scene shows, and what follows when the Judge sets them."""

from featroll.core.errors import InvalidInput
from featroll.systems.nth.injury.tracks import SIDES, Side, with_agony
from featroll.systems.nth.ranks import USELESS, Rank, rank_of
from featroll.systems.nth.sheet import Condition, Sheet, Track
from featroll.systems.nth.status import points_of


def meters_of(sheet: Sheet) -> list[tuple[str, int, int | None]]:
    if (endurance := sheet.score("endurance")).number is None:
        return points_of(sheet)
    return [*points_of(sheet), ("Endurance", endurance.number, (sheet.base.endurance or endurance).number)]


def with_meter(sheet: Sheet, name: str, current: int) -> Sheet:
    """`name` is one of `meters_of`."""
    if current < 0:
        raise InvalidInput(f"{name} cannot be below zero.")
    if name == "Drama Points":
        return sheet.but(drama_points=current)
    if name == "Endurance":
        return _with_endurance(sheet, rank_of(current))
    track, _, agony = name.upper().partition(" ")
    side = SIDES[Track(track)]
    return with_agony(sheet, side, rank_of(current)) if agony else _with_points(sheet, side, rank_of(current))


def _with_points(sheet: Sheet, side: Side, points: Rank) -> Sheet:
    """Losing the last point starts them dying, as a wound would. Getting any back ends that, and their Agony."""
    had, sheet = sheet.score(side.score), sheet.with_score(side.score, points)
    if points.index and not had.index:
        return with_agony(sheet, side, USELESS).with_conditions(lost=(side.failing,))
    can_resist = getattr(sheet.attributes, side.attribute) and side.finished not in sheet.conditions
    return sheet.with_conditions(side.failing) if had.index and not points.index and can_resist else sheet


def _with_endurance(sheet: Sheet, endurance: Rank) -> Sheet:
    """Useless Endurance is death, so raising it from there undoes one."""
    had, sheet = sheet.score("endurance"), sheet.with_score("endurance", endurance)
    if not endurance.index:
        return sheet.with_conditions(Condition.DEAD, lost=(Condition.DYING,))
    return sheet if had.index else sheet.with_conditions(lost=(Condition.DEAD,))
