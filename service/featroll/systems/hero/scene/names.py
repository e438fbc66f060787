"""What a scene calls things."""

from featroll.core.text import fold, one_line
from featroll.scenes.words import Secret, Words
from featroll.systems.hero.checks import Roll
from featroll.systems.hero.combat.plans import Plan
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.sheet import OwnedPower
from featroll.systems.hero.training import Maneuver

_LONGEST = 60


def short(name: str) -> str:
    """A user's name for something, cut so that a line of chat has room for what happened."""
    return one_line(name, _LONGEST)


def at_its_strength(plan: Plan[OwnedPower]) -> str:
    """A power that is being turned on."""
    whole = plan.hero.adjusted(plan.weapon).units
    return short(plan.label) + ("" if plan.part is None else f" at {plan.part:,} of {whole:,}")


def roll_in_words(roll: Roll) -> Words:
    """What it needed would give a combat value away."""
    return Words("rolled {}{}", roll.total, Secret(", needing {} or less", roll.target))


def maneuver_id(hero: Hero, maneuver: Maneuver) -> str:
    return _id(maneuver.name) or f"#m{hero.sheet.maneuvers.index(maneuver)}"


def _id(name: str) -> str | None:
    words = fold(name).replace(" ", "-")
    return words if 0 < len(words) <= _LONGEST else None


def power_id(hero: Hero, power: OwnedPower) -> str:
    """A power's part in an option's id: its name in lower case, or its place on the sheet if the name will not do."""
    return _id(power.label) or f"#{hero.sheet.powers.index(power)}"
