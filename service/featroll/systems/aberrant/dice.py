"""Throwing a pool of ten-sided dice."""

from dataclasses import dataclass
from typing import TypedDict

from featroll.core.errors import LimitExceeded
from featroll.core.judge import Judge
from featroll.core.operation import RolledResult
from featroll.core.text import counted, listed

SIDES = 10
TARGET = 8
NO_AGAIN = SIDES + 1  # a face that no die shows
MOST_DICE = 200
_MOST_FACES_TOLD = 20


class ThrownResult(RolledResult):
    pool: int
    """The dice in the pool after every modifier. Zero or less is a chance die."""
    chance_die: bool
    """Whether a chance die was rolled in place of the pool."""
    target_number: int
    """The lowest face that is a success: 8, or 10 on a chance die."""
    automatic_successes: int
    """The successes that needed no die."""
    successes: int
    """All successes, rolled and automatic."""
    dramatic_failure: bool
    """Whether a chance die first showed 1, with no automatic success to cancel it."""


class ThrownFields(TypedDict):
    pool: int
    chance_die: bool
    target_number: int
    automatic_successes: int
    successes: int
    dramatic_failure: bool


@dataclass(frozen=True)
class Pool:
    """A pool that is ready to throw."""

    dice: int
    again: int
    rote: bool
    automatic: int = 0

    @property
    def chance_die(self) -> bool:
        return self.dice <= 0

    @property
    def lowest_success(self) -> int:
        return SIDES if self.chance_die else TARGET

    @property
    def lowest_again(self) -> int:
        return max(self.again, SIDES) if self.chance_die else self.again

    def __str__(self) -> str:
        widened = self.again < SIDES and not self.chance_die
        extras = [f"{self.again}-again"] * widened + ["no 10-again"] * (self.again == NO_AGAIN) + ["rote"] * self.rote
        dice = "a chance die" if self.chance_die else counted(self.dice, "die", "dice")
        return dice + (f" ({', '.join(extras)})" if extras else "")


class Tally:
    """Adds up a pool, with a step for each item."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._dice = 0

    def add(self, what: str, dice: int) -> None:
        self._dice += dice
        if self._judge.takes_notes:
            self._judge.note("{}: {:+}.", what, dice)

    def add_any(self, what: str, dice: int) -> None:
        """As `add`, but with no step for zero."""
        if dice:
            self.add(what, dice)

    def pool(self, again: int, rote: bool, automatic: int = 0) -> Pool:
        if self._dice > MOST_DICE:
            raise LimitExceeded(f"The pool comes to {self._dice:,} dice: the limit is {MOST_DICE}.")
        pool = Pool(self._dice, again, rote, automatic)
        if not self._judge.takes_notes:
            return pool
        self._judge.note(f"A pool of {pool.dice} is {pool}." if pool.chance_die else f"The pool is {pool}.")
        if pool.chance_die and pool.again < SIDES:
            self._judge.note("A chance die ignores {}-again.", pool.again)
        return pool


@dataclass(frozen=True)
class Throw:
    """How a pool fell."""

    pool: Pool
    successes: int
    dramatic_failure: bool
    faces: tuple[int, ...]

    @property
    def fields(self) -> ThrownFields:
        return {
            "pool": self.pool.dice,
            "chance_die": self.pool.chance_die,
            "target_number": self.pool.lowest_success,
            "automatic_successes": self.pool.automatic,
            "successes": self.successes,
            "dramatic_failure": self.dramatic_failure,
        }

    def __str__(self) -> str:
        outcome = "a dramatic failure" if self.dramatic_failure else successes(self.successes)
        automatic = f", {self.pool.automatic} of them automatic" if self.pool.automatic else ""
        faces = f" [{' '.join(map(str, self.faces))}]" if len(self.faces) <= _MOST_FACES_TOLD else ""
        return f"{outcome} on {self.pool}{faces}{automatic}"


def successes(count: float) -> str:
    return counted(count, "success", "successes")


def throw(judge: Judge, pool: Pool) -> Throw:
    """Roll the pool, then any rote re-rolls, then each wave of added dice."""
    target, again = pool.lowest_success, pool.lowest_again
    every_face: list[int] = []

    def roll(count: int, purpose: str) -> list[int]:
        faces = judge.roll_many(count, SIDES, purpose)
        every_face.extend(faces)
        if faces and judge.takes_notes:
            shown = f" ({listed(map(str, faces), 'and')})" if count <= 30 else ""
            judge.note("{}{}: {}.", purpose.capitalize(), shown, successes(sum(face >= target for face in faces)))
        return faces

    faces = roll(1, "chance die") if pool.chance_die else roll(pool.dice, "pool")
    botched = pool.chance_die and faces == [1]
    if pool.rote and not botched:
        faces += roll(sum(face < target for face in faces), "rote re-roll")
    rolled = 0
    while faces:
        rolled += sum(face >= target for face in faces)
        faces = roll(sum(face >= again for face in faces), f"{again}-again")
    if pool.automatic:
        cancels = ", so the 1 is no dramatic failure" * botched
        judge.note("{} automatic and {} rolled make {}{}.", pool.automatic, rolled, pool.automatic + rolled, cancels)
    return Throw(pool, rolled + pool.automatic, botched and not pool.automatic, tuple(every_face))
