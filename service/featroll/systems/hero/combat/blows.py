"""A blow that has hit: its normal or killing dice, and what they do."""

from dataclasses import dataclass
from operator import add, mul
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.judge import Judge
from featroll.core.tables import Row, Table
from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import D6, Ways, pool
from featroll.systems.hero import GAME
from featroll.systems.hero.combat.defenses import Guard
from featroll.systems.hero.combat.harm import Harm, Victim
from featroll.systems.hero.combat.knockback import Footing, knockback_in_words
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.figures import DAMAGE
from featroll.systems.hero.odds import totals


class FaceRow(Row):
    body: Annotated[int, Field(ge=0, le=5)]
    half_body: Annotated[int, Field(ge=0, le=5)]


NORMAL_DICE = Table(GAME, "normal-dice", FaceRow)


class Damage(NamedTuple):
    """What a blow rolled, before defenses."""

    stun: int
    body: int
    multiplier: int | None = None


@dataclass(frozen=True)
class Blow:
    dice: DiceCode
    killing: bool = False
    multiplier_bonus: int = 0

    def __str__(self) -> str:
        return f"{self.dice} {'killing' if self.killing else 'normal'}"

    def roll(self, judge: Judge) -> Damage:
        rolled = self.dice.roll(judge, "damage")
        if self.killing:
            body, multiplier = rolled.total, self._multiplier(judge, judge.roll(6, "STUN multiplier"))
            judge.note(
                "{} rolls {:,} BODY, and a multiplier of {} makes {:,} STUN.", self, body, multiplier, body * multiplier
            )
            return Damage(body * multiplier, body, multiplier)
        faces = _faces(judge)
        body = sum(faces[face].body for face in rolled.whole) + sum(faces[face].half_body for face in rolled.half)
        judge.note("{} rolls {:,} STUN and {:,} BODY.", self, rolled.total, body)
        return Damage(rolled.total, body)

    def stun_odds(self, judge: Judge) -> Ways:
        total = totals(self.dice)
        return total.combine(pool(1, [self._multiplier(judge, face) for face in D6]), mul) if self.killing else total

    def body_odds(self, judge: Judge) -> Ways:
        if self.killing:
            return totals(self.dice)
        faces = _faces(judge).values()
        half = pool(self.dice.half, [face.half_body for face in faces])
        return pool(self.dice.whole, [face.body for face in faces]).combine(half, add)

    def _multiplier(self, judge: Judge, face: int) -> int:
        multiplier = face + self.multiplier_bonus - look_up(judge, DAMAGE, "multiplierPenalty")
        return max(multiplier, look_up(judge, DAMAGE, "leastMultiplier"))


def _faces(judge: Judge) -> dict[int, FaceRow]:
    return {face: judge.read(NORMAL_DICE, str(face)) for face in D6}


class Hit(NamedTuple):
    """What a blow did. `knockback` is as `Footing` gives it, or None if it was not rolled."""

    rolled: Damage
    stun_taken: int
    body_taken: int
    knockback: int | None
    harm: Harm

    def __str__(self) -> str:
        rolled = f"rolled {self.rolled.stun:,} STUN and {self.rolled.body:,} BODY"
        taken = f"{self.stun_taken:,} STUN and {self.body_taken:,} BODY taken"
        return f"{rolled}; {taken}{self.harm.in_words}{knockback_in_words(self.knockback)}"


def land(judge: Judge, blow: Blow, guard: Guard, victim: Victim, footing: Footing | None = None) -> Hit:
    rolled = blow.roll(judge)
    stun, body = guard.stun.lets_through(rolled.stun), guard.body.lets_through(rolled.body)
    knockback = footing.roll(judge, rolled.body) if footing else None
    return Hit(rolled, stun, body, knockback, victim.suffer(judge, stun, body))
