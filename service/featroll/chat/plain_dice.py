"""Dice that belong to no game."""

import re
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.core.operation import RolledResult, RollingInput, mutation
from featroll.core.text import quoted

_MOST_DICE = 200
_MOST_SIDES = 1000
_TERM = re.compile(r"([-+]?)(?:([0-9]{0,6})d([0-9]{1,6}|%)|([0-9]{1,6}))")
_SUM = re.compile(rf"[0-9]{{0,6}}d(?:[0-9]{{1,6}}|%)(?:(?=[-+]){_TERM.pattern})*")


def as_sum(text: str) -> str | None:
    """The text in its usual form, if it is a sum that starts with dice."""
    plain = re.sub(r" ?([-+]) ?", r"\1", " ".join(text.lower().replace("\u2212", "-").split()))
    plain = re.sub("^percentiles?( dice)?", "d%", plain)
    return plain if _SUM.fullmatch(plain) else None


class DiceInput(RollingInput):
    """Dice to add up."""

    dice: Annotated[str, Field(max_length=100)]
    """A sum that starts with dice: `d100`, `d%`, `2d6+1` or `1d20-1d4`."""
    modifier: Shift = 0
    """Anything else that is added."""


class DiceResult(RolledResult):
    """What the dice came to."""

    total: int
    """The sum."""


@mutation(example={"dice": "2d6+1", "rolls": [3, 4]})
def dice(given: DiceInput, judge: Judge) -> DiceResult:
    """Roll plain dice, and add them up."""
    if (written := as_sum(given.dice)) is None:
        raise InvalidInput(f'{quoted(given.dice)} is not dice. Write them like "d100" or "2d6+1".', "dice")
    total, shown = given.modifier, []
    for sign, count, sides, number in _TERM.findall(written):
        faces = [int(number)] if number else _thrown(judge, int(count or 1), 100 if sides == "%" else int(sides))
        total += -sum(faces) if sign == "-" else sum(faces)
        shown += [] if number else faces
    written += f"{given.modifier:+}" if given.modifier else ""
    faces_shown = f" ({', '.join(map(str, shown))})" if shown != [total] and len(shown) <= 20 else ""
    return DiceResult(total=total, **judge.report_roll(f"{written}: {total:,}{faces_shown}."))


def _thrown(judge: Judge, count: int, sides: int) -> list[int]:
    if not (1 <= count <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
        raise InvalidInput(f"Roll 1 to {_MOST_DICE} dice of a kind, each with 2 to {_MOST_SIDES:,} sides.", "dice")
    faces = judge.roll_many(count, sides, "plain dice")
    judge.note("{}d{} shows {}.", count, sides, ", ".join(map(str, faces)))
    return faces
