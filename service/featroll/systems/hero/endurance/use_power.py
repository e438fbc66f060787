"""The operations that spend END and turn powers off."""

from typing import NamedTuple

from featroll.core.errors import RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import mutation
from featroll.core.text import listed
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import Score
from featroll.systems.hero.combat.plans import plan_use
from featroll.systems.hero.dice import DiceCode
from featroll.systems.hero.endurance.spending import holds_a_mind, spend_end, turn_off, turn_on
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import ChangedResult, OneCharacterInput, disregard_powers, named
from featroll.systems.hero.powers.builds import Build
from featroll.systems.hero.powers.catalog import Category, Duration, Unit
from featroll.systems.hero.powers.costs import PartStrength
from featroll.systems.hero.powers.moves import end_to_move, innate_movement, own_move
from featroll.systems.hero.powers.wielding import means_called
from featroll.systems.hero.sheet import OwnedPower, Sheet
from featroll.systems.hero.training import Maneuver


class UsePowerInput(PartStrength, OneCharacterInput):
    """A Phase's use of a power. For a Movement Power, `amountUsed` is all the inches moved, with the free ones."""

    power: Name
    """The power, by what the character calls it or by its name in the catalog. `STR` or a maneuver pays for a blow."""
    strength_used: Score | None = None
    """How much STR goes into a punch, a Hand-to-Hand Attack or an HKA, when not all of it."""
    new_attack: bool = False
    """A Mental Power that is on makes a new attack, which costs END. Keeping up one that has succeeded is free."""
    turn_off: bool = False
    """Turn the power off instead, which is free."""


class UsePowerResult(ChangedResult):
    """What using the power took."""

    end_cost: int
    """The END spent."""
    end_left: int
    """The END that remains."""
    amount_used: int | None
    """How much was used, after adjustments. Null for a power that is used whole."""
    dice_used: str | None
    """The dice to roll, with any that STR adds. Null for a power that has none."""


class _Use(NamedTuple):
    """`hero` is the power's owner with it on, before they have paid."""

    text: str
    end: int
    amount: int | None
    dice: DiceCode | None
    hero: Hero


def _punch(given: UsePowerInput, hero: Hero, maneuver: Maneuver | None) -> _Use:
    plan = plan_use(hero, None, given.dice_used, given.strength_used, given.amount_used, "diceUsed", maneuver)
    hero.check_able()
    return _Use(f"{plan.strength:,} STR", plan.end, plan.strength, plan.dice, hero)


def _move(given: UsePowerInput, judge: Judge, hero: Hero, full: Build) -> _Use:
    unwanted("for a Movement Power", diceUsed=given.dice_used, strengthUsed=given.strength_used)
    inches, _ = own_move(judge, hero, full, given.amount_used, "amountUsed")
    hero.check_able()
    text = full.model_copy(update={"amount": inches}).text
    return _Use(text, end_to_move(judge, full, inches, hero.sheet.edition), inches, None, hero)


def _exert(given: UsePowerInput, judge: Judge, hero: Hero, owned: OwnedPower, full: OwnedPower) -> _Use:
    plan = plan_use(hero, owned, given.dice_used, given.strength_used, given.amount_used, "diceUsed")
    used, unit, end = plan.power, full.power.row.unit, plan.end
    if holds_a_mind(owned) and not given.new_attack and used.units <= (owned.amount_used or full.units):
        judge.note("{} is already on, and a Mental Power that has succeeded costs no more END.", owned.label)
        end = 0
    runs_by_itself = owned.is_on and (owned.lasts is Duration.PERSISTENT or not hero.is_tiring(owned))
    if given.new_attack or not runs_by_itself:
        hero.check_able()
    return _Use(
        used.text, end, used.units if unit else None, plan.dice if unit is Unit.DIE or plan.strike else None, hero
    )


def _use(given: UsePowerInput, judge: Judge, hero: Hero) -> _Use:
    innate = innate_movement(judge, hero, given.power)
    owned, maneuver = (None, None) if innate else means_called(hero, given.power)
    if owned is None or owned.power.row.category is not Category.MENTAL:
        unwanted("except for a Mental Power", newAttack=given.new_attack)
    if owned is None:
        return _move(given, judge, hero, innate) if innate else _punch(given, hero, maneuver)
    full, part = hero.adjusted(owned), None
    if owned.power.row.category is Category.MOVEMENT:
        use = _move(given, judge, hero, full)
    else:
        use = _exert(given, judge, hero, owned, full)
        part = use.amount if use.amount is not None and use.amount < full.units else None
    if owned.lasts is Duration.INSTANT:
        return use
    judge.note("{} is on.", owned.label)
    return use._replace(hero=turn_on(hero, owned, part))


def _turn_off(given: UsePowerInput, judge: Judge, hero: Hero) -> UsePowerResult:
    unwanted(
        "when turning a power off",
        amountUsed=given.amount_used,
        diceUsed=given.dice_used,
        strengthUsed=given.strength_used,
        newAttack=given.new_attack,
    )
    power = hero.owned(given.power)
    if power.lasts is Duration.INSTANT:
        raise RuleViolation(f"{power.label} is Instant, so it is never on.", "turnOff")
    judge.note("{} was {}.", power.label, "on" if power.is_on else "off already")
    return UsePowerResult(
        character=judge.keep(turn_off(hero, power).sheet),
        end_cost=0,
        end_left=hero.end_left,
        amount_used=None,
        dice_used=None,
        **judge.report(f"{hero.name} turns off {power.label}."),
    )


@mutation(example={"character": {"sheet": Sheet.example}, "power": "Ice Lance", "amountUsed": 8})
def use_power(given: UsePowerInput, judge: Judge) -> UsePowerResult:
    """Pay a Phase's END for a power or for STR, and turn it on if it lasts.

    No other operation spends END. Call it in each Phase that a Constant power is kept up.
    """
    hero = Hero(judge, judge.sheet(given.character))
    if given.turn_off:
        return _turn_off(given, judge, hero)
    use = _use(given, judge, hero)
    hero.check_alive()
    disregard_powers(hero, "END Reserve")
    after = spend_end(use.hero, use.end)
    return UsePowerResult(
        character=judge.keep(after.sheet),
        end_cost=use.end,
        end_left=after.end_left,
        amount_used=use.amount,
        dice_used=str(use.dice) if use.dice else None,
        **judge.report(f"{named(hero)} uses {use.text} for {use.end:,} END, and has {after.end_left:,} left."),
    )


class EndSegmentResult(ChangedResult):
    """What the end of the segment did."""

    stopped_powers: list[str]
    """The powers that turned off."""


@mutation(example={"character": {"sheet": Sheet.example | {"stunned": True}}})
def end_segment(given: OneCharacterInput, judge: Judge) -> EndSegmentResult:
    """Turn off the END-costing powers of a character who is Stunned, knocked out or out of END."""
    hero = Hero(judge, judge.sheet(given.character))
    stopping = hero.stopping()
    stunned = "is" if hero.sheet.stunned else "is not"
    judge.note("{} has {:,} STUN and {:,} END, and {} Stunned.", hero.name, hero.stun_left, hero.end_left, stunned)
    names = [power.label for power in stopping]
    return EndSegmentResult(
        character=judge.keep(turn_off(hero, *stopping).sheet),
        stopped_powers=names,
        **judge.report(
            f"{named(hero)}'s powers turn off: {listed(names, 'and')}."
            if names
            else f"None of {named(hero)}'s powers turns off."
        ),
    )
