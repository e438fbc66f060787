"""Keeping count of Drama Points."""

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.sheet import Sheet

MOST_POINTS = 1_000_000


def point_cost(judge: Judge) -> int:
    return figure_of(judge, "drama-point-cost")


def drama_points_of(sheet: Sheet, at: str = "character") -> int:
    return need(sheet.drama_points, f"{at}.sheet.dramaPoints", "and the sheet lacks it")


def changed_points(judge: Judge, owner: str, held: int, change: int, field: str) -> int:
    """What is left of a store of Drama Points."""
    if held + change < 0:
        raise RuleViolation(f"That takes {counted(-change, 'Drama Point')}, and {owner} has {held}.", field)
    if held + change > MOST_POINTS:
        raise InvalidInput(f"Nobody can hold more than {MOST_POINTS:,} Drama Points.", field)
    judge.note("Drama Points for {} go from {} to {}.", owner, held, held + change)
    return held + change


def with_drama_points(judge: Judge, sheet: Sheet, change: int, at: str = "character") -> Sheet:
    left = changed_points(judge, sheet.name, drama_points_of(sheet, at), change, f"{at}.sheet.dramaPoints")
    return sheet.but(drama_points=left)
