"""Where dice come from, and the record of those that were rolled."""

import hashlib
import os
from enum import auto
from functools import lru_cache

from featroll.core.errors import InvalidInput, MoreRollsNeeded
from featroll.core.model import Choice, Model


class DiceSource(Choice):
    """Where the dice came from: the caller's `rolls`, a `seed`, or the operating system."""

    SUPPLIED = auto()
    SEEDED = auto()
    RANDOM = auto()


class Die(Model):
    """One die as it fell."""

    sides: int
    """How many sides it has."""
    value: int
    """The face that came up."""
    purpose: str
    """What it was rolled for."""


class Dice(Model):
    """Every die that a call rolled."""

    source: DiceSource
    """Where the dice came from."""
    rolls: list[Die]
    """The dice, in the order they were read."""
    unused: list[int]
    """The caller's `rolls` that were not needed."""


def seeded(seed: str, position: int, sides: int) -> int:
    """Die number `position`, from 0, of `seed`. Callers check rolls against this formula: it never changes."""
    return 1 + int.from_bytes(hashlib.sha256(f"{seed}:{position}".encode()).digest()) % sides


_WORD = 2**32
_entropy: list[int] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_entropy.clear)  # or both processes would roll the same dice


def _random(sides: int) -> int:
    """A fair die from the operating system, which is asked for a few hundred at a time."""
    while True:
        try:
            word = _entropy.pop()
        except IndexError:
            _entropy.extend(memoryview(os.urandom(1024)).cast("I"))
            continue
        if word < _WORD - _WORD % sides:  # the last few words would favor the low faces
            return 1 + word % sides


@lru_cache(maxsize=4096)
def _die(sides: int, value: int, purpose: str) -> Die:
    return Die(sides=sides, value=value, purpose=purpose)


_SUPPLIED, _SEEDED, _RANDOM = DiceSource


class Cup:
    """Deals one call's dice, from the caller's rolls, a seed or the operating system, and remembers them."""

    __slots__ = ("rolled", "seed", "supplied")

    def __init__(self, supplied: list[int] | None = None, seed: str | None = None) -> None:
        self.supplied = supplied
        self.seed = seed
        self.rolled: list[Die] = []

    def roll(self, sides: int, purpose: str, still_wanted: int = 1) -> int:
        position = len(self.rolled)
        if self.supplied is not None:
            if position == len(self.supplied):
                raise MoreRollsNeeded(still_wanted, sides, purpose)
            value = self.supplied[position]
            if value > sides:
                raise InvalidInput(f"A d{sides} ({purpose}) shows 1 to {sides}, not {value}.", f"rolls.{position}")
        elif self.seed is not None:
            value = seeded(self.seed, position, sides)
        else:
            value = _random(sides)
        self.rolled.append(_die(sides, value, purpose))
        return value

    def record(self) -> Dice:
        if self.supplied is None:
            source, unused = _RANDOM if self.seed is None else _SEEDED, []
        else:
            source, unused = _SUPPLIED, self.supplied[len(self.rolled) :]
        return Dice.unchecked({"source": source, "rolls": self.rolled, "unused": unused})
