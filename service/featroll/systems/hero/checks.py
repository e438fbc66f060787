"""The roll behind every attack and test: 3d6, at or under a target."""

from functools import lru_cache
from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import pool
from featroll.systems.hero.figures import ROLLS
from featroll.systems.hero.rounding import round_ability

THREE_DICE = pool(3)


class Roll(NamedTuple):
    total: int
    target: int
    success: bool

    @property
    def margin(self) -> int:
        return self.target - self.total

    def __str__(self) -> str:
        return f"rolled {self.total}, needing {self.target} or less"


class Check(NamedTuple):
    """`highest` is the highest roll that succeeds. It differs from `target` where a 3 or an 18 overrules that."""

    target: int
    highest: int

    def passes(self, roll: int) -> bool:
        return roll <= self.highest

    @property
    def odds(self) -> float:
        return _chance_of(self.highest)

    def roll(self, judge: Judge, purpose: str) -> Roll:
        total = sum(judge.roll_many(3, 6, purpose))
        made = self.passes(total)
        if judge.takes_notes:
            always = "" if made == (total <= self.target) else " always"
            judge.note(
                "Rolled {} against {} or less, which{} {}.", total, self.target, always, "succeeds" if made else "fails"
            )
        return Roll(total, self.target, made)


@lru_cache(maxsize=64)
def _chance_of(highest: int) -> float:
    return THREE_DICE.chance(lambda roll: roll <= highest)


def check_against(judge: Judge, target: int) -> Check:
    highest = min(target, look_up(judge, ROLLS, "alwaysFails") - 1)
    return Check(target, max(highest, look_up(judge, ROLLS, "alwaysSucceeds")))


def combat_value(judge: Judge, score: int) -> int:
    """CV from DEX, or ECV from EGO."""
    return round_ability(score, look_up(judge, ROLLS, "pointsPerCv"))


def roll_target(judge: Judge, score: int) -> int:
    return look_up(judge, ROLLS, "characteristicBase") + round_ability(score, look_up(judge, ROLLS, "pointsPerRoll"))


def characteristic_check(judge: Judge, value: int, modifier: int = 0) -> Check:
    target = roll_target(judge, value)
    judge.note("A characteristic of {:,} rolls {} or less, with {:+} to that.", value, target, modifier)
    return check_against(judge, target + modifier)


def to_hit(judge: Judge, offense: int, defense: int, names: tuple[str, str] = ("OCV", "DCV")) -> Check:
    base = look_up(judge, ROLLS, "attackBase")
    target = base + offense - defense
    judge.note("{}, plus {} {}, less {} {}, is {} or less to hit.", base, names[0], offense, names[1], defense, target)
    return check_against(judge, target)
