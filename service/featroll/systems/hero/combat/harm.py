"""What the STUN and BODY that get past defenses do to their victim."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.mechanics.odds import Ways
from featroll.systems.hero.bounds import MOST_TAKEN
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.figures import DAMAGE
from featroll.systems.hero.hero import Hero


class Harm(NamedTuple):
    """Each part is None when too little is known of the victim to tell. `hero` is the victim afterward."""

    stunned: bool | None
    stun_left: int | None
    hero: Hero | None

    @property
    def knocked_out(self) -> bool | None:
        return None if self.stun_left is None else self.stun_left <= 0

    @property
    def in_words(self) -> str:
        if self.hero and self.hero.dead:
            return ", dead"
        words = ", knocked out" if self.knocked_out else ", Stunned" if self.stunned else ""
        return f"{words}, dying" if self.hero and self.hero.dying else words


class Victim(NamedTuple):
    """As much as is known of someone who is hit. `shrugs_off` is the most STUN that does not leave them Stunned."""

    shrugs_off: int | None = None
    stun: int | None = None
    hero: Hero | None = None

    @classmethod
    def bare(cls, judge: Judge, constitution: int | None, stun: int | None) -> "Victim":
        return cls(None if constitution is None else _shrugs_off(judge, constitution), stun)

    @classmethod
    def of(cls, judge: Judge, hero: Hero) -> "Victim":
        return cls(_shrugs_off(judge, hero.value(Characteristic.CON)), hero.stun_left, hero)

    def suffer(self, judge: Judge, stun: int, body: int = 0) -> Harm:
        stunned = None if self.shrugs_off is None else stun > self.shrugs_off
        left = None if self.stun is None else self.stun - stun
        if stunned is not None and judge.takes_notes:
            outcome = "Stunned" if stunned else "not Stunned"
            judge.note("Their CON withstands {:,} STUN, and they take {:,}: {}.", self.shrugs_off, stun, outcome)
        if left is not None and judge.takes_notes:
            judge.note("{:,} STUN falls to {:,}{}.", self.stun, left, ": knocked out" if left <= 0 else "")
        return Harm(stunned, left, self.hero and _hurt(self.hero, stun, body, bool(stunned)))

    def stun_chance(self, taken: Ways) -> float | None:
        limit = self.shrugs_off
        return None if limit is None else taken.chance(lambda stun: stun > limit)

    def knockout_chance(self, taken: Ways) -> float | None:
        left = self.stun
        return None if left is None else taken.chance(lambda stun: stun >= left)


def _shrugs_off(judge: Judge, constitution: int) -> int:
    return constitution * look_up(judge, DAMAGE, "stunnedPercent") // 100


def _hurt(hero: Hero, stun: int, body: int, stunned: bool) -> Hero:
    sheet = hero.sheet
    if not stun and not body:
        return hero
    return hero.with_points(
        stun_taken=min(sheet.stun_taken + stun, MOST_TAKEN),
        body_taken=min(sheet.body_taken + body, MOST_TAKEN),
        stunned=sheet.stunned or stunned,
        stabilized=sheet.stabilized and not body,
    )
