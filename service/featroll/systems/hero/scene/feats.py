"""Rolling anything on a sheet, for the Judge to rule on."""

from typing import Any

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.model import Model, Name, Shift
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.figures import look_up
from featroll.scenes.prompts import Decision
from featroll.systems.hero.characteristics.scores import BY_NAME, PRIMARY, Characteristic
from featroll.systems.hero.checks import characteristic_check
from featroll.systems.hero.figures import EFFECTS, ROLLS
from featroll.systems.hero.results import with_modifier
from featroll.systems.hero.scene.actions import pay
from featroll.systems.hero.scene.contenders import Contender
from featroll.systems.hero.scene.names import roll_in_words, short
from featroll.systems.hero.sheet import OwnedPower


class Feat(Model):
    """What to roll."""

    trait: Name | None = None
    """A primary characteristic, or a power on their sheet. Without it, DEX."""
    intensity: Shift = 0
    """How hard it is, as a penalty to the roll."""


def try_feat(user: Contender, decision: Decision[Any]) -> None:
    given, hero = decision.given(Feat) or Feat(), user.hero
    trait, modifier = _trait(user, given.trait), decision.shift - given.intensity
    judge, end, power = user.fight.rolling(user.fighter), 0, None
    if isinstance(trait, OwnedPower):
        cost, power = hero.cost(trait, hero.adjusted(trait)), trait.label
        per_roll = look_up(judge, EFFECTS, "powerPointsPerRoll")
        value, end = cost.active_points * look_up(judge, ROLLS, "pointsPerRoll") // per_roll, cost.end_cost
        if (end := 0 if trait.is_on else end) > user.spare_end:
            raise RuleViolation(f"That costs {end:,} END, and {user.name} can spare {user.spare_end:,}.", "input.trait")
    else:
        value = hero.value(trait)
    pay(user, end)
    roll = characteristic_check(judge, value, modifier).roll(judge, "feat")
    what, outcome = short(power or str(trait)) + with_modifier(modifier), "It works" if roll.success else "It fails"
    line = "{} tries a feat of {}: {}. {}, and the Judge says what comes of it."
    user.tell("feat", line, user.name, what, roll_in_words(roll), outcome, success=roll.success, power=power)


def _trait(user: Contender, name: str | None) -> Characteristic | OwnedPower:
    if name is None:
        return Characteristic.DEX
    if (score := BY_NAME.get(fold(name))) and score in PRIMARY:
        return score
    if power := user.hero.find(name, "input.trait"):
        return power
    close = nearest(name, [*PRIMARY, *(each.label for each in user.hero.sheet.powers)])
    raise InvalidInput(
        f"{user.name} has no primary characteristic or power called {quoted(name)}.", "input.trait", close
    )
