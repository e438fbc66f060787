"""Flash."""

from featroll.core.characters import CharacterInput
from featroll.core.judge import Judge
from featroll.core.operation import RolledResult, mutation
from featroll.core.text import counted
from featroll.mechanics.figures import look_up
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.effects.users import EffectInput, read_power
from featroll.systems.hero.figures import SENSES
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_TARGET, hero_in
from featroll.systems.hero.sheet import Sheet


def own_flash_defense(hero: Hero, *, sight: bool = True) -> int:
    return sum(each.units for each in hero.in_effect("Flash Defense") if each.other_sense != sight)


def segments_blind(judge: Judge, body: int, flash_defense: int) -> int:
    return max(body - flash_defense, 0) * look_up(judge, SENSES, "segmentsPerBody")


class FlashInput(EffectInput):
    """A Flash that has hit."""

    target: CharacterInput[Sheet] | None = None
    """Its victim, in place of `flashDefense`."""
    flash_defense: Points | None = None
    """The victim's Flash Defense for that sense."""


class FlashResult(RolledResult):
    """What a Flash did."""

    body: int
    """The BODY on its dice."""
    segments: int
    """How many Segments the sense is lost for, counting this one."""


@mutation(example={"damage": "6d6", "flashDefense": 2, "rolls": [6, 3, 1, 4, 5, 2]})
def flash(given: FlashInput, judge: Judge) -> FlashResult:
    """Roll how long a Flash blinds its victim."""
    target, defense = hero_in(judge, given.target, "target"), given.flash_defense or 0
    dice, power, title = read_power(given, judge, "Flash", target)
    if target:
        unwanted(FROM_TARGET, flashDefense=given.flash_defense)
        defense = own_flash_defense(target, sight=not power or power.option == "targeting")
    body = Blow(dice).roll(judge).body
    segments = segments_blind(judge, body, defense)
    judge.note("Flash Defense takes {:,} off that BODY.", defense)
    outcome = f"the sense is lost for {counted(segments, 'Segment')}" if segments else "no effect"
    return FlashResult(body=body, segments=segments, **judge.report_roll(f"{title}: {outcome}."))
