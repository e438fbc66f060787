"""What the table does for a combatant once the fight is finished. The book awards nothing for winning one."""

from collections.abc import Iterator
from math import ceil

from featroll.core.judge import Judge
from featroll.core.text import counted
from featroll.scenes.fighters import Exit
from featroll.systems.nth.feats.results import Action
from featroll.systems.nth.figures import figure_of, state_figure
from featroll.systems.nth.follow_up import FollowUp, When, Who, follow_up
from featroll.systems.nth.injury.follow_ups import resistance
from featroll.systems.nth.injury.recovery import PAGES_AN_HOUR
from featroll.systems.nth.injury.tracks import SIDES, Side, agony_of
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.scene.fighters import NthFight, NthFighter
from featroll.systems.nth.scene.moving import field_figure
from featroll.systems.nth.scene.states import Rescuer
from featroll.systems.nth.sheet import Condition, Sheet

_HOURS_A_YEAR = 365 * 24


def after_the_fight(fight: NthFight, fighter: NthFighter) -> Iterator[FollowUp]:
    saved, conceded = fighter.get(Rescuer).count, fighter.exit is Exit.CONCEDED
    for count, figure, why in (
        (saved, "rescue-points", "saving bystanders"),
        (conceded, "concede-points", "conceding"),
    ):
        if count and fighter.sheet.drama_points is not None and (points := count * field_figure(fight, figure)):
            reason = f"Earn {counted(points, 'Drama Point')} for {why}"
            yield follow_up("nth.earnDramaPoints", Who.CHARACTER, When.NOW, reason, points=points)
    yield from _healing(fight.silent_judge, fighter.sheet)


def _healing(judge: Judge, sheet: Sheet) -> Iterator[FollowUp]:
    if Condition.DEAD in sheet.conditions:
        return
    failing = [track for track, side in SIDES.items() if side.failing in sheet.conditions]
    if failing:  # nobody heals until they are stable
        yield from (resistance(Who.CHARACTER, Action.KILL, track) for track in failing)
        return
    for track, side in SIDES.items():
        if hours := _hours_to_heal(judge, sheet, side):
            reason = f"Rest {counted(hours, 'hour')}, to heal all {track.label}"
            yield follow_up("nth.heal", Who.CHARACTER, When.LATER, reason, what=track, hours=hours)
    if sheet.base.endurance or sheet.base.will or sheet.complications:
        days = figure_of(judge, "recovery-days")
        reason = f"Rest {counted(days, 'day')}, to recover from lasting harm"
        yield follow_up("nth.passTime", Who.CHARACTER, When.LATER, reason, days=days)


def _hours_to_heal(judge: Judge, sheet: Sheet, side: Side) -> int:
    """Long enough for the points, and for sleeping off a knockout."""
    now: Rank | None = getattr(sheet, side.score)
    healer: Rank | None = getattr(sheet.attributes, side.attribute)
    if not (now and healer and healer.index) or side.finished in sheet.conditions:
        return 0
    lost = ((getattr(sheet.base, side.score) or now).number or 0) - (now.number or 0)
    lost += agony_of(sheet, side).number or 0
    pages = lost * figure_of(judge, "healing-pages") / (healer.number or lost or 1)
    if side.score == "health" and Condition.UNCONSCIOUS in sheet.conditions:
        pages = max(pages, state_figure(judge, "knockout-pages"))
    return min(ceil(pages / PAGES_AN_HOUR), _HOURS_A_YEAR)
