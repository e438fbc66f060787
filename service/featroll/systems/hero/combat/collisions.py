"""Falling, being knocked into things, and what things are made of."""

import re
from typing import NamedTuple

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.figures import look_up
from featroll.systems.hero import GAME
from featroll.systems.hero.bounds import Score
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.dice import MOST_DICE, DiceCode, parse_dice
from featroll.systems.hero.figures import BATTLEFIELD
from featroll.systems.hero.sheet import DamageType

_STATED = re.compile(r"def ([0-9]{1,3}) body ([1-9][0-9]{0,2})")
_HAZARD = re.compile(r"(.*?)(?: (normal|killing))?(?:,? (physical|energy))?", re.DOTALL)


class MaterialRow(Row):
    defense: Score
    body: Score


MATERIALS = Table(GAME, "materials", MaterialRow, open=True)


class Toughness(NamedTuple):
    defense: int
    body: int

    @property
    def most_dice(self) -> int:
        """A thing does no more damage than it could take."""
        return self.defense + self.body


def toughness_of(judge: Judge, material: str) -> Toughness:
    """A material, a kind of one such as `high-grade steel`, or its own figures: `DEF 5, BODY 3`."""
    words, rows = fold(material), judge.rows(MATERIALS)
    if stated := _STATED.fullmatch(words):
        return Toughness(int(stated[1]), int(stated[2]))
    if known := [name for name in rows if f" {words}".endswith(f" {fold(name)}")]:
        row = judge.read(MATERIALS, max(known, key=len))
        return Toughness(row.defense, row.body)
    detail = f'There is no material {quoted(material)}. Name one, or write its figures as "DEF 5, BODY 3".'
    raise InvalidInput(detail, None, nearest(material, rows) or ["wood", "brick", "steel"])


def hazard_blow(intensity: str) -> tuple[Blow, DamageType]:
    """`4d6`, `2d6 killing` or `6d6 physical`. It is normal energy damage unless it says otherwise."""
    match = _HAZARD.fullmatch(" ".join(intensity.lower().split()))
    assert match
    return Blow(parse_dice(match[1]), match[2] == "killing"), DamageType(match[3] or "energy")


def _dice(judge: Judge, inches: float, per: str, most: int = MOST_DICE) -> Blow:
    return Blow(DiceCode(min(round(inches) // look_up(judge, BATTLEFIELD, per), most, MOST_DICE)))


def collision(judge: Judge, inches: float, thing: Toughness | None) -> Blow:
    """Being knocked back into a thing. One that cannot be broken sets no limit."""
    return _dice(judge, inches, "inchesPerImpactDie", thing.most_dice if thing else MOST_DICE)


def skid(judge: Judge, inches: float) -> Blow:
    return _dice(judge, inches, "inchesPerSkidDie")


def falling_speed(judge: Judge, fallen: float) -> int:
    """The inches a Segment at which someone is falling, as they pass so many inches."""
    gain, most = (look_up(judge, BATTLEFIELD, key) for key in ("fallGainInches", "fallMostInches"))
    speed = covered = gain
    while covered < fallen and speed < most:
        speed += gain
        covered += speed
    return min(speed, most)


def landing(judge: Judge, fallen: float) -> Blow:
    """A drop that is shorter than one Segment's does its own inches."""
    return _dice(judge, min(falling_speed(judge, fallen), fallen), "inchesPerImpactDie")
