"""A blow that has hit: its normal or killing dice, and what they do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import add, mul
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.tables import Row, Table
from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import D6, Ways, pool
from featroll.systems.hero import GAME
from featroll.systems.hero.combat.defenses import Barrier, Guard
from featroll.systems.hero.combat.harm import Harm, Victim
from featroll.systems.hero.combat.knockback import Footing, knockback_in_words
from featroll.systems.hero.combat.screens import Screen
from featroll.systems.hero.dice import DiceCode, Faces, halved
from featroll.systems.hero.figures import DAMAGE
from featroll.systems.hero.odds import totals


class FaceRow(Row):
    body: Annotated[int, Field(ge=0, le=5)]
    half_body: Annotated[int, Field(ge=0, le=5)]


NORMAL_DICE = Table(GAME, "normal-dice", FaceRow)
CLASSES_PER_DIE = 3  # of killing damage


class Damage(NamedTuple):
    """What a blow rolled, before defenses."""

    stun: int
    body: int
    multiplier: int | None = None
    faces: Faces | None = None


@dataclass(frozen=True)
class Blow:
    dice: DiceCode
    killing: bool = False
    multiplier_bonus: int = 0
    piercing: bool = False

    def __str__(self) -> str:
        return f"{self.dice} {'killing' if self.killing else 'normal'}" + (" Armor Piercing" if self.piercing else "")

    def roll(self, judge: Judge) -> Damage:
        faces = self.dice.roll(judge, "damage")
        multiplier = self._multiplier(judge, judge.roll(6, "STUN multiplier")) if self.killing else None
        rolled = _count(judge, faces, multiplier)
        if multiplier is None:
            judge.note("{} rolls {:,} STUN and {:,} BODY.", self, rolled.stun, rolled.body)
        else:
            template = "{} rolls {:,} BODY, and a multiplier of {} makes {:,} STUN."
            judge.note(template, self, rolled.body, multiplier, rolled.stun)
        return rolled

    def stun_odds(self, judge: Judge) -> Ways:
        return _stun_odds(self.dice, self._multipliers(judge))

    def mean_stun(self, judge: Judge, barrier: Barrier) -> float:
        return _mean_stun(self.dice, self._multipliers(judge), barrier)

    def _multipliers(self, judge: Judge) -> tuple[int, ...]:
        return tuple(self._multiplier(judge, face) for face in D6) if self.killing else ()

    def body_odds(self, judge: Judge) -> Ways:
        if self.killing:
            return totals(self.dice)
        faces = _faces(judge).values()
        half = pool(self.dice.half, [face.half_body for face in faces])
        return pool(self.dice.whole, [face.body for face in faces]).combine(half, add)

    def odds_through(self, judge: Judge, screens: Sequence[Screen]) -> tuple[Ways, Ways]:
        """The STUN and the BODY that get past screens. Each depends on both, so the two are counted as one number."""
        if not screens:
            return self.stun_odds(judge), self.body_odds(judge)
        base = max(self.body_odds(judge).counts) + 1
        if self.killing:
            multipliers = pool(1, self._multipliers(judge))
            both = totals(self.dice).combine(multipliers, lambda body, times: body * times * base + body)
        else:
            faces = _faces(judge).items()
            whole = pool(self.dice.whole, [face * base + row.body for face, row in faces])
            half = pool(self.dice.half, [halved(face) * base + row.half_body for face, row in faces])
            both = whole.combine(half, lambda one, other: one + other + self.dice.pips * base)
        past = {number: _past(screens, *divmod(number, base)) for number in both.counts}
        return both.map(lambda number: past[number][0]), both.map(lambda number: past[number][1])

    def _multiplier(self, judge: Judge, face: int) -> int:
        multiplier = face + self.multiplier_bonus - look_up(judge, DAMAGE, "multiplierPenalty")
        return max(multiplier, look_up(judge, DAMAGE, "leastMultiplier"))


def _stun_odds(dice: DiceCode, multipliers: tuple[int, ...]) -> Ways:
    return totals(dice).combine(pool(1, multipliers), mul) if multipliers else totals(dice)


@lru_cache(maxsize=4096)  # every decision in a scene weighs the same few blows again
def _mean_stun(dice: DiceCode, multipliers: tuple[int, ...], barrier: Barrier) -> float:
    return _stun_odds(dice, multipliers).map(barrier.lets_through).mean


def _faces(judge: Judge) -> dict[int, FaceRow]:
    return {face: judge.read(NORMAL_DICE, str(face)) for face in D6}


def _count(judge: Judge, rolled: Faces, multiplier: int | None) -> Damage:
    total = rolled.total
    if multiplier is not None:
        return Damage(total * multiplier, total, multiplier, rolled)
    faces = _faces(judge)
    body = sum(faces[face].body for face in rolled.whole) + sum(faces[face].half_body for face in rolled.half)
    return Damage(total, body, None, rolled)


def weakened(judge: Judge, rolled: Damage, classes: int) -> Damage:
    """An Explosion away from its center. The highest dice go first."""
    faces, lost = rolled.faces, classes // (1 if rolled.multiplier is None else CLASSES_PER_DIE)
    if not lost or faces is None:
        return rolled
    kept = sorted(faces.whole)[: max(len(faces.whole) - lost, 0)]
    left = Faces(kept, faces.half, faces.pips) if lost <= len(faces.whole) else Faces([], [], 0)
    judge.note("The Explosion has lost its highest dice, which leaves {}.", len(left.whole) + len(left.half))
    return _count(judge, left, rolled.multiplier)


def _past(screens: Sequence[Screen], stun: int, body: int) -> tuple[int, int]:
    for screen in screens:
        stun, body = screen.lets_through(stun, body)
    return stun, body


class Hit(NamedTuple):
    """What a blow did. `knockback` is as `Footing` gives it, or None if it was not rolled.

    `screens` has what is left of each that was in its way: None for one that it broke.
    """

    rolled: Damage
    stun_taken: int
    body_taken: int
    knockback: int | None
    harm: Harm
    screens: Sequence[Screen | None] = ()

    @property
    def in_words(self) -> str:
        taken = f"{self.stun_taken:,} STUN and {self.body_taken:,} BODY taken"
        return f"{taken}{self.harm.in_words}{knockback_in_words(self.knockback)}"

    def __str__(self) -> str:
        return f"rolled {self.rolled.stun:,} STUN and {self.rolled.body:,} BODY; {self.in_words}"


def land(
    judge: Judge,
    rolled: Damage,
    guard: Guard,
    victim: Victim,
    footing: Footing | None = None,
    screens: Sequence[Screen] = (),
) -> Hit:
    """Nobody is knocked back while a screen in front of them still stands."""
    stun, body, left = rolled.stun, rolled.body, []
    for screen in screens:
        left.append(screen.after(body))
        stun, body = screen.lets_through(stun, body)
        judge.note("{:,} STUN and {:,} BODY get through to the other side.", stun, body)
    knockback = footing.roll(judge, body) if footing and not any(left) else None
    stun, body = guard.stun.lets_through(stun), guard.body.lets_through(body)
    return Hit(rolled, stun, body, knockback, victim.suffer(judge, stun, body), left)
