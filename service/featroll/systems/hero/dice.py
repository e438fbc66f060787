"""Dice as HERO players write them: whole d6, a half die, and pips."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Written
from featroll.core.text import quoted

MOST_DICE = 200
MOST_PIPS = 200

_DICE = re.compile(
    r"""
    (?= [0-9.½] | d6 )
    (?P<whole>[0-9]{1,9})?
    (?P<half> \.50* | \ ?½ | (?:^|[\ -])1/2 )?
    \ ?d6?
    (?P<added_half> \ ?\+\ ? (?: (?:½|1/2|0?\.5)\ ?d6? | 1?d3 ) )?
    (?: \ ?(?P<sign>[-+])\ ?(?P<pips>[0-9]{1,9}) (?:\ ?pips?)? )?
    """,
    re.VERBOSE,
)
_PIPS_ALONE = re.compile(r"([0-9]{1,9}) ?pips?")
_LOOKALIKES = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2044": "/"})


@dataclass(frozen=True)
class DiceCode:
    whole: int
    half: bool = False
    pips: int = 0

    def __str__(self) -> str:
        count = f"{self.whole or ''}½" if self.half else self.whole
        return f"{count}d6{self.pips:+}" if self.pips else f"{count}d6"

    @property
    def mean(self) -> Fraction:
        return Fraction(7 * self.whole + 4 * self.half + 2 * self.pips, 2)

    @property
    def buyable(self) -> bool:
        """Whether a power can have just these dice: whole ones, and then one of ½, +1 and -1."""
        return not self.pips or (abs(self.pips) == 1 and not self.half and self.mean > 0)

    def roll(self, judge: Judge, purpose: str) -> "Faces":
        """The half die is a d6 too, and comes last."""
        faces = judge.roll_many(self.whole + self.half, 6, purpose)
        return Faces(faces[: self.whole], faces[self.whole :], self.pips)


@dataclass(frozen=True)
class Faces:
    whole: list[int]
    half: list[int]
    pips: int

    @property
    def total(self) -> int:
        return max(sum(self.whole) + sum(map(halved, self.half)) + self.pips, 0)


def halved(face: int) -> int:
    return (face + 1) // 2


def parse_dice(text: str) -> DiceCode:
    plain = " ".join(text.translate(_LOOKALIKES).lower().split())
    if alone := _PIPS_ALONE.fullmatch(plain):
        plain = f"0d6+{alone[1]}"
    match = _DICE.fullmatch(re.sub("^1?d3", "½d6", plain))
    if not match or (match["half"] and match["added_half"]):
        raise InvalidInput(f'{quoted(text)} is not HERO dice. Write them like "8d6", "2.5d6", "2½d6" or "3d6+1".')
    dice = DiceCode(
        whole=int(match["whole"] or not match["half"]),
        half=bool(match["half"] or match["added_half"]),
        pips=int(match["sign"] + match["pips"]) if match["pips"] else 0,
    )
    if dice.whole + dice.half > MOST_DICE or abs(dice.pips) > MOST_PIPS:
        raise InvalidInput(f"{quoted(text)} is too much: the most is {MOST_DICE} dice and {MOST_PIPS} pips.")
    return dice


DiceText = Annotated[DiceCode, Written(DiceCode, parse_dice, "dice", "2½d6", max_length=40)]
