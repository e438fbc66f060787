"""Using a power at part strength, by choice or for want of END."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from featroll.core.errors import FeatrollError, RuleViolation
from featroll.core.model import Model
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.combat.plans import Plan, W, plan_use
from featroll.systems.hero.dice import DiceCode, DiceText


class DiceUsed(Model):
    """How much of a power to roll."""

    damage: DiceText | None = None
    """The dice of the power to use, when not all that there is END for."""


class AmountUsed(Model):
    """How much of a power to turn on."""

    amount_used: Points | None = None
    """The points, levels or dice to turn on, when not all that there is END for."""


def within(
    plan: Plan[W], end: int, dice: DiceCode | None = None, strength: int | None = None, amount: int | None = None
) -> Plan[W]:
    """The most of a plan's weapon that `end` pays for. STR is held back first, and whatever is given is kept."""
    use = partial(plan_use, plan.hero, plan.weapon, maneuver=plan.maneuver)
    plan = use(dice, strength, amount)
    if plan.end > end and strength is None and plan.strength:
        strength = _most(plan.strength, lambda n: use(dice, n).end > end)
        plan = use(dice, strength)
    power = plan.power
    if plan.end > end and dice is None and amount is None and power is not None and power.power.row.unit:
        whole = power.units - (power.rolled.pips < 0)
        amount = _most(whole, lambda n: use(None, strength, n).end > end)
        plan = use(None, strength, amount)
    return plan


def _most(top: int, too_dear: Callable[[int], bool]) -> int:
    return bisect_left(range(1, top + 1), True, key=too_dear)


def as_chosen(
    plan: Plan[W], end: int, dice: DiceCode | None = None, strength: int | None = None, amount: int | None = None
) -> Plan[W]:
    """As `within`, for an option's `input`, which is refused if it asks for more than `end` pays for."""
    try:
        plan = within(plan, end, dice, strength, amount)
    except FeatrollError as error:
        raise error.under("input") from None
    if plan.end > end:
        field = "damage" if dice else "amountUsed" if amount else "strengthUsed"
        raise RuleViolation(f"That costs {plan.end:,} END, and {plan.hero.name} can spare {end:,}.", f"input.{field}")
    return plan
