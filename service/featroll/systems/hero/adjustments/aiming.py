"""Reading an Adjustment Power's input: which traits it reaches, on whom, and what stands in its way."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Input
from featroll.core.text import listed
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.adjustments.changes import Aim, aim_at, dice_on, takes_points
from featroll.systems.hero.adjustments.traits import Trait, find_trait, stated_traits, with_special_effect
from featroll.systems.hero.bounds import Points
from featroll.systems.hero.combat.senses import check_touches
from featroll.systems.hero.dice import DiceText
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_ATTACKER, FROM_TARGET, hero_in, require_able, require_alive
from featroll.systems.hero.powers.builds import Build, Scope
from featroll.systems.hero.powers.catalog import Category, Edition
from featroll.systems.hero.powers.wielding import bare_power, own_plan
from featroll.systems.hero.sheet import OwnedPower, Sheet

Names = Annotated[list[Name], Field(min_length=1, max_length=30)]


class AdjustmentOddsInput(Input):
    """An Adjustment Power to work out the odds of."""

    power: Name
    """`Aid`, `Drain`, `Transfer` or `Absorption`, or what the attacker calls theirs."""
    damage: DiceText | None = None
    """The dice of effect. With an attacker, only for using less than all of the power."""
    trait: Name | None = None
    """The characteristic or power to change: `STR`, `Force Field`. Without it, the power's own."""
    traits: Names | None = None
    """A whole group to change at once, in place of `trait`. It takes the +2 scope."""
    special_effect: Name | None = None
    """Change all the target's powers that have this special effect, in place of `trait`. It takes the +2 scope."""
    scope: Scope | None = None
    """What the power was bought to work on. Without it, whatever the traits call for."""
    attacker: CharacterInput[Sheet] | None = None
    """The power's owner, whose sheet gives its dice, scope, fading and edition. Absorption changes them."""
    target: CharacterInput[Sheet] | None = None
    """The character whose traits change."""
    power_defense: Points | None = None
    """The target's Power Defense, which comes off the roll of a Drain or Transfer."""
    attack_body: Points | None = None
    """The BODY of the attack that Absorption feeds on: the most that it can give."""
    edition: Edition | None = None
    """The edition whose Time Chart and prices apply. Without it, the target's, or else FIFTH."""


class Parties(NamedTuple):
    """`subject` is the one whose traits change: the target, or the owner of an Absorption."""

    attacker: Hero | None
    subject: Hero | None
    edition: Edition


def take_aim(given: AdjustmentOddsInput, judge: Judge, fade_levels: int | None = None) -> tuple[Aim, Parties]:
    attacker, subject = hero_in(judge, given.attacker, "attacker"), hero_in(judge, given.target, "target")
    power: Build
    if attacker:
        unwanted(FROM_ATTACKER, scope=given.scope, fadeLevels=fade_levels)
        owned = attacker.owned(given.power, Category.ADJUSTMENT)
        power = own_plan(attacker, owned, given.damage or dice_on(attacker, owned)).power
        unwanted(FROM_ATTACKER, edition=given.edition)
        if subject and subject.sheet != attacker.sheet and owned.power.row.reach:
            check_touches(attacker, owned, subject)
    else:
        power = bare_power(given.power, given.damage, Category.ADJUSTMENT)
        power = power.model_copy(update={"scope": given.scope, "fade_levels": fade_levels})
    name, takes, owner = power.power.name, takes_points(power), attacker or subject
    edition = given.edition or (owner.sheet.edition if owner else Edition.FIFTH)
    if name != "Absorption":
        unwanted(f"for {name}", attackBody=given.attack_body)
    elif attacker:
        unwanted("beside `attacker`: Absorption feeds its owner", target=subject)
        subject = attacker
    if not takes or subject:
        unwanted(FROM_TARGET if takes else f"for {name}", powerDefense=given.power_defense)
    traits = _chosen(given, judge, power, subject, edition)
    if (given.traits or given.special_effect) and (attacker or power.scope) and power.scope is not Scope.WHOLE_GROUP:
        field = "traits" if given.traits else "specialEffect"
        raise RuleViolation(f"This {name} works on one trait at a time: a whole group takes the +2 scope.", field)
    require_alive(given, subject)
    # Absorption is no action, and works even while its owner is unconscious.
    require_able(given, None if name == "Absorption" else attacker)
    aim = aim_at(judge, power, traits, subject) if subject else Aim(power, traits, given.power_defense or 0)
    return replace(aim, ceiling=given.attack_body), Parties(attacker, subject, edition)


def _chosen(
    given: AdjustmentOddsInput, judge: Judge, power: Build, subject: Hero | None, edition: Edition
) -> list[Trait]:
    """The traits that the input names, or else those that the attacker's power does. They must agree."""
    if not isinstance(power, OwnedPower) or not power.traits:
        return _named(given, judge, subject, edition)
    own, works_on = (
        stated_traits(judge, power, subject, edition),
        f"{power.label} works on {listed(power.traits, 'and')}",
    )
    if given.trait or given.traits or given.special_effect:
        traits = _named(given, judge, subject, edition)
        if other := next((trait for trait in traits if trait not in own), None):
            field = "trait" if given.trait else "traits" if given.traits else "specialEffect"
            raise RuleViolation(f"{works_on}, and not on {other.name}.", field)
        return traits
    if not own:
        lacking = f"{subject.name} does not have" if subject else "is no characteristic, nor a power in the catalog"
        raise RuleViolation(f"{works_on}, which {lacking}.", "power")
    if len(own) > 1 and power.scope is not Scope.WHOLE_GROUP:
        raise InvalidInput(f"{works_on}, one at a time: `trait` says which.", "trait", [trait.name for trait in own])
    return own


def _named(given: AdjustmentOddsInput, judge: Judge, subject: Hero | None, edition: Edition) -> list[Trait]:
    exactly_one(trait=given.trait, traits=given.traits, specialEffect=given.special_effect)
    if given.special_effect:
        return with_special_effect(judge, need(subject, "target", "with `specialEffect`"), given.special_effect)
    if given.trait:
        return [find_trait(judge, given.trait, subject, edition, "trait")]
    return more_traits(judge, [], given.traits or [], subject, edition, "traits")


def more_traits(
    judge: Judge, traits: list[Trait], names: list[str], hero: Hero | None, edition: Edition, field: str
) -> list[Trait]:
    """`traits`, and then those that `names` call for."""
    found = list(traits)
    for position, name in enumerate(names):
        trait = find_trait(judge, name, hero, edition, f"{field}.{position}")
        if trait in found:
            raise InvalidInput(f"{trait.name} is given twice.", f"{field}.{position}")
        found.append(trait)
    return found
