"""Entangle. Breaking one is a blow against it, which `combat/screens.py` resolves."""

from featroll.core.characters import CharacterInput
from featroll.core.judge import Judge
from featroll.core.operation import RolledResult, mutation
from featroll.mechanics.figures import look_up
from featroll.systems.hero.combat.blow_inputs import Snare
from featroll.systems.hero.combat.blows import Blow
from featroll.systems.hero.combat.screens import Screen
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.effects.users import EffectInput, read_power
from featroll.systems.hero.figures import EFFECTS
from featroll.systems.hero.inputs import hero_in
from featroll.systems.hero.sheet import Sheet


def entangle_defense(judge: Judge, dice: DiceCode) -> int:
    return dice.whole * look_up(judge, EFFECTS, "entangleDefensePerDie")


def roll_entangle(judge: Judge, dice: DiceCode, earlier: Screen | None) -> Screen | None:
    """What holds the victim afterward."""
    body, defense = Blow(dice).roll(judge).body, entangle_defense(judge, dice)
    if not body or not earlier:
        return Screen(defense, body) if body else earlier
    judge.note("It adds to the Entangle that already holds them.")
    further = look_up(judge, EFFECTS, "furtherEntangleBody")
    return Screen(max(defense, earlier.defense), max(body, earlier.body or 0) + further)


def leaves_half_phase(judge: Judge, entangle: Screen, body: int) -> bool:
    """Whether a blow of this much BODY breaks out with force to spare."""
    left = entangle.body or 0
    return (body - entangle.defense - left) * 100 >= left * look_up(judge, EFFECTS, "breakOutPercent")


class EntangleInput(EffectInput):
    """An Entangle that has hit."""

    target: CharacterInput[Sheet] | None = None
    """Its victim."""
    entangle: Snare | None = None
    """An Entangle that already holds them."""


class EntangleResult(RolledResult):
    """What holds the victim now. Give both figures to `damage`, as its `entangle`."""

    defense: int
    """The Entangle's DEF."""
    body: int
    """Its BODY. At 0 the victim is free."""


@mutation(example={"damage": "4d6", "rolls": [6, 3, 1, 4]})
def entangle(given: EntangleInput, judge: Judge) -> EntangleResult:
    """Roll the BODY of an Entangle, which holds its victim at DCV 0 until it is broken."""
    dice, _, title = read_power(given, judge, "Entangle", hero_in(judge, given.target, "target"))
    held = roll_entangle(judge, dice, given.entangle.screen if given.entangle else None)
    defense, body = (held.defense, held.body or 0) if held else (0, 0)
    outcome = f"it holds with {defense:,} DEF and {body:,} BODY" if body else "it rolls no BODY, and does not hold"
    return EntangleResult(defense=defense, body=body, **judge.report_roll(f"{title}: {outcome}."))
