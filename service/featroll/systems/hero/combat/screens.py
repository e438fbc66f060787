"""What a blow must get through before it reaches its target: a Force Wall, or an Entangle."""

from typing import NamedTuple

from featroll.core.judge import Judge
from featroll.mechanics.figures import look_up
from featroll.systems.hero.figures import EFFECTS
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.powers.kinds import Kind
from featroll.systems.hero.sheet import DamageType, OwnedPower


class Screen(NamedTuple):
    """`body` is None for a Force Wall, which has none: it stops a whole blow, or it breaks."""

    defense: int
    body: int | None = None

    def lets_through(self, stun: int, body: int) -> tuple[int, int]:
        if self.body is None and body <= self.defense:
            return 0, 0
        stopped = self.defense + (self.body or 0)
        return max(stun - stopped, 0), max(body - stopped, 0)

    def after(self, body: int) -> "Screen | None":
        """What a blow's BODY leaves of it."""
        damage = max(body - self.defense, 0)
        if self.body is None:
            return None if damage else self
        return Screen(self.defense, self.body - damage) if damage < self.body else None


def pierced(judge: Judge, defense: int) -> int:
    """What Armor Piercing leaves of a defense, rounded the defender's way."""
    return -(-defense * look_up(judge, EFFECTS, "piercedPercent") // 100)


def wall_on(hero: Hero) -> OwnedPower | None:
    """Their Force Wall that is up, as the sheet has it."""
    return next((each for each in hero.sheet.powers if each.kind is Kind.WALL and each.is_on), None)


def wall_screen(judge: Judge, owner: Hero, wall: OwnedPower, kind: DamageType, *, piercing: bool) -> Screen:
    used = owner.as_used(wall)
    points = (used.pd if kind is DamageType.PHYSICAL else used.ed) or 0
    points = points * look_up(judge, EFFECTS, "wallDefensePercent") // 100
    defense = pierced(judge, points) if piercing and not wall.hardened else points
    judge.note("{} stops the blow unless it does more than {:,} BODY.", wall.label, defense)
    return Screen(defense)
