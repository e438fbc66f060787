"""Health boxes, and the penalty for having few of them left."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.mechanics.figures import figures
from featroll.systems.aberrant import GAME
from featroll.systems.aberrant.charts import DiceRow, keyed_by

WOUND_PENALTIES = Table(GAME, "wound-penalties", DiceRow, keyed_by("210"))
FULL_TRACK = figures(GAME, "full-track", least=-1, most=100)


class Health(NamedTuple):
    boxes: int
    damage: int = 0

    @property
    def remaining(self) -> int:
        return self.boxes - self.damage


def wound_penalty(judge: Judge, health: Health) -> int:
    key = str(health.remaining)
    return judge.read(WOUND_PENALTIES, key).dice if health.damage and key in judge.rows(WOUND_PENALTIES) else 0


def incapacitates(judge: Judge, after: Health) -> bool:
    """Whether damage that leaves the track so puts its victim out of action."""
    limit = judge.rows(FULL_TRACK)["boxesLeft"]
    if falls := after.remaining <= limit.value:
        judge.cite(FULL_TRACK, limit)
        judge.note("That incapacitates them.")
    return falls


def health_in_words(judge: Judge, health: Health) -> str:
    penalty = wound_penalty(judge, health)
    return f"{health.remaining} of {health.boxes} Health left" + (f", {penalty:+} to pools" if penalty else "")


def mark(judge: Judge, health: Health, amount: int) -> Health:
    """The track with `amount` more damage, or less if it is negative. What does not fit is not kept."""
    after = Health(health.boxes, min(max(health.damage + amount, 0), health.boxes))
    if not judge.takes_notes:
        return after
    excess = abs(health.damage + amount - after.damage)
    spare = f", with {excess:,} over" if excess else ""
    change = f"from {health.damage} to {after.damage}{spare}"
    judge.note("Damage on the track goes {}: {}.", change, health_in_words(judge, after))
    return after
