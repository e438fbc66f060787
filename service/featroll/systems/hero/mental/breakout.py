"""The two ways out of a Mental Power: the victim's own EGO roll, and another mentalist's help."""

from featroll.core.characters import CharacterInput
from featroll.core.errors import RuleViolation, at_most_one
from featroll.core.judge import Judge
from featroll.core.model import Shift
from featroll.core.operation import Input, Result, RolledResult, RollingInput, mutation, query
from featroll.systems.hero.bounds import Points, Score
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.checks import THREE_DICE, Check
from featroll.systems.hero.inputs import hero_in, named, require_able, score_of
from featroll.systems.hero.mental.contact import Contact, ContactInput, make_contact
from featroll.systems.hero.mental.minds import EGO_ATTACK, breakout_check
from featroll.systems.hero.odds import totals
from featroll.systems.hero.results import (
    AttackRoll,
    Chance,
    RollOddsResult,
    RollResult,
    attack_roll,
    odds_result,
    roll_result,
    with_modifier,
)
from featroll.systems.hero.sheet import Sheet


class BreakoutOddsInput(Input):
    """A breakout roll to work out the odds of."""

    ego: Score | None = None
    """The victim's EGO."""
    character: CharacterInput[Sheet] | None = None
    """The victim, in place of `ego`."""
    margin: Points
    """How far the effect exceeded its level, as `mentalAttack` gave it."""
    modifier: Shift = 0
    """Any other bonus or penalty to the roll."""


class BreakoutInput(BreakoutOddsInput, RollingInput):
    """A breakout roll to make."""


def _breakout(given: BreakoutOddsInput, judge: Judge) -> tuple[Check, str]:
    """The check, and what to call it."""
    ego = score_of(judge, Characteristic.EGO, given.character, "ego", given.ego)
    hero = hero_in(judge, given.character)
    if hero and hero.senseless:
        require_able(given, hero)
    elif hero and hero.sheet.stunned:
        judge.note("{} is Stunned, but a breakout roll is not an action.", hero.name)
    whose = named(hero, after="'s breakout roll") or "Breakout roll"
    return breakout_check(judge, ego, given.margin, given.modifier), whose + with_modifier(given.modifier)


@mutation(example={"ego": 14, "margin": 7, "rolls": [2, 3, 5]})
def breakout(given: BreakoutInput, judge: Judge) -> RollResult:
    """Make the EGO roll that breaks out of a Mental Power."""
    check, title = _breakout(given, judge)
    roll = check.roll(judge, "breakout roll")
    return roll_result(judge, check, roll, title, "Breaks out" if roll.success else "Still held")


@query(example={"ego": 14, "margin": 7})
def breakout_odds(given: BreakoutOddsInput, judge: Judge) -> RollOddsResult:
    """Work out the exact chance to break out of a Mental Power, without rolling."""
    return odds_result(judge, *_breakout(given, judge), "break out")


class FreeVictimOddsInput(ContactInput):
    """A rescue to work out the odds of. The helper is the attacker, and the victim is the target."""

    original_roll: Points
    """The effect roll of the power that holds the victim."""


class FreeVictimInput(FreeVictimOddsInput, RollingInput):
    """A rescue to try. The helper is the attacker, and the victim is the target."""


class FreeVictimResult(RolledResult):
    """How a rescue turned out."""

    attack: AttackRoll
    """The helper's ECV attack roll."""
    effect_roll: int | None
    """The total of the helper's dice. Null on a miss."""
    freed: bool
    """Whether that beat the original roll."""


class FreeVictimOddsResult(Chance, Result):
    """A rescue's exact odds. `target` and `odds` are those of the attack roll."""

    effect_chance: float
    """The chance that a hit beats the original roll."""
    success_chance: float
    """The chance of both the hit and that."""


def _rescue(given: FreeVictimOddsInput, judge: Judge) -> Contact:
    at_most_one(targetEgo=given.target_ego, targetEcv=given.target_ecv)
    contact = make_contact(given, judge)
    if contact.power.power.name == EGO_ATTACK:
        raise RuleViolation("An EGO Attack is over at once: it neither holds a victim nor frees one.", "power")
    judge.note("{} must roll more than {:,}.", contact.power.rolled, given.original_roll)
    return contact


_EXAMPLE = {"power": "Mind Control", "damage": "6d6", "ecv": 7, "targetEcv": 4, "originalRoll": 22}


@mutation(example=_EXAMPLE | {"rolls": [3, 4, 4, 6, 5, 4, 4, 3, 2]})
def free_victim(given: FreeVictimInput, judge: Judge) -> FreeVictimResult:
    """Try to free someone from a Mental Power, by hitting them and beating its effect roll."""
    contact = _rescue(given, judge)
    attack = contact.check.roll(judge, "attack roll")
    rolled = contact.power.rolled.roll(judge, "effect").total if attack.success else None
    freed = rolled is not None and rolled > given.original_roll
    how = "It misses" if rolled is None else f"Its effect is {rolled:,} against {given.original_roll:,}"
    summary = f"{contact.title}: {attack}. {how}. {'Freed' if freed else 'Still held'}."
    return FreeVictimResult(
        attack=attack_roll(contact.check, attack), effect_roll=rolled, freed=freed, **judge.report_roll(summary)
    )


@query(example=_EXAMPLE)
def free_victim_odds(given: FreeVictimOddsInput, judge: Judge) -> FreeVictimOddsResult:
    """Work out the exact chance to free someone from a Mental Power, without rolling."""
    contact = _rescue(given, judge)
    check, effects = contact.check, totals(contact.power.rolled)

    def beats(effect: int) -> bool:
        return effect > given.original_roll

    success = THREE_DICE.both(check.passes, effects, beats)
    return FreeVictimOddsResult(
        target=check.target,
        odds=check.odds,
        effect_chance=effects.chance(beats),
        success_chance=success,
        **judge.report(f"{contact.title}: {check.odds:.1%} to hit, and {success:.1%} to hit and free them."),
    )
