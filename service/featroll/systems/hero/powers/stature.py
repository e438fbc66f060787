"""What Growth and Shrinking do."""

from featroll.core.judge import Judge
from featroll.core.model import Model
from featroll.mechanics.figures import look_up
from featroll.systems.hero.figures import SIZE


class Size(Model):
    growth: int
    """The levels of Growth."""
    shrinking: int
    """The levels of Shrinking."""
    height_multiple: float
    """Their height, as a multiple of their usual one."""
    strength: int
    """The STR added."""
    body: int
    """The BODY added."""
    stun: int
    """The STUN added."""
    knockback_inches: int
    """The change in the knockback that they take."""
    dcv: int
    """The change in their DCV."""
    perception: int
    """The change in others' PER rolls to notice them."""


USUAL_SIZE = Size.model_validate(dict.fromkeys(Size.model_fields, 0) | {"height_multiple": 1.0})


def size_of(judge: Judge, growth: int, shrinking: int) -> Size:
    def times(count: int, key: str) -> int:
        return count and count * look_up(judge, SIZE, key)

    per_doubling = look_up(judge, SIZE, "levelsPerDoubling") if growth else 1
    divisor = look_up(judge, SIZE, "shrinkingHeightDivisor") if shrinking else 1
    doublings = growth // per_doubling
    return Size(
        growth=growth,
        shrinking=shrinking,
        height_multiple=2 ** (growth / per_doubling) / divisor**shrinking,
        strength=times(growth, "growthStrength"),
        body=times(growth, "growthBody"),
        stun=times(growth, "growthStun"),
        knockback_inches=times(shrinking, "shrinkingKnockback") - times(growth, "growthKnockback"),
        dcv=times(shrinking, "shrinkingDcv") - times(doublings, "growthDcv"),
        perception=times(doublings, "growthPerception") - times(shrinking, "shrinkingPerception"),
    )
