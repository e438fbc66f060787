"""The size operation."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import exactly_one
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, query
from featroll.mechanics.quantities import LengthText
from featroll.systems.hero.bounds import Levels
from featroll.systems.hero.inputs import hero_in
from featroll.systems.hero.powers.stature import Size, size_of
from featroll.systems.hero.sheet import Sheet


class SizeInput(Input):
    """A change of size."""

    growth: Levels | None = None
    """Levels of Growth."""
    shrinking: Levels | None = None
    """Levels of Shrinking, in place of `growth`."""
    character: CharacterInput[Sheet] | None = None
    """A character, in place of levels. The Size Powers that are on count."""
    height: LengthText | None = None
    """Their usual height, with its unit: `1.8 m`, `6 ft`."""


class SizeResult(Size, Result):
    """What the change of size does."""

    height_meters: float | None
    """Their new height. Null without `height`."""


@query(example={"growth": 6, "height": "1.8 m"})
def size(given: SizeInput, judge: Judge) -> SizeResult:
    """Work out what Growth or Shrinking does."""
    exactly_one(growth=given.growth, shrinking=given.shrinking, character=given.character)
    hero = hero_in(judge, given.character)
    found = hero.size if hero else size_of(judge, given.growth or 0, given.shrinking or 0)
    judge.note("Growth {} and Shrinking {} are in effect.", found.growth, found.shrinking)
    judge.note("STR {:+}, BODY {:+}, STUN {:+}.", found.strength, found.body, found.stun)
    summary = (
        f"Height times {found.height_multiple:.3g}: DCV {found.dcv:+}, others' PER rolls {found.perception:+}, "
        f'knockback {found.knockback_inches:+}".'
    )
    meters = float(given.height.meters) * found.height_multiple if given.height else None
    return SizeResult(
        growth=found.growth,
        shrinking=found.shrinking,
        height_multiple=found.height_multiple,
        strength=found.strength,
        body=found.body,
        stun=found.stun,
        knockback_inches=found.knockback_inches,
        dcv=found.dcv,
        perception=found.perception,
        height_meters=meters,
        **judge.report(summary),
    )
