"""Reading the input that every use of a Mental Power starts with: the power, the mentalist and the target."""

from dataclasses import dataclass

from featroll.core.characters import CharacterInput
from featroll.core.errors import InvalidInput, RuleViolation, at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Name, Shift
from featroll.core.operation import Input
from featroll.core.text import listed
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.bounds import CombatValue, Score
from featroll.systems.hero.characteristics.scores import Characteristic
from featroll.systems.hero.checks import Check, combat_value
from featroll.systems.hero.combat.combat_values import defending_ecv
from featroll.systems.hero.combat.maneuvers import skill_with
from featroll.systems.hero.combat.senses import check_touches, sees
from featroll.systems.hero.dice import DiceText
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_ATTACKER, FROM_TARGET, hero_in, named, require_able, require_alive
from featroll.systems.hero.mental.minds import minds_reached, reaches, to_reach
from featroll.systems.hero.powers.builds import Build, MindClass, MindClasses
from featroll.systems.hero.powers.catalog import Category
from featroll.systems.hero.powers.wielding import bare_power, own_plan
from featroll.systems.hero.results import with_modifier
from featroll.systems.hero.sheet import Sheet


@dataclass(frozen=True)
class Contact:
    power: Build
    attacker: Hero | None
    target: Hero | None
    target_ego: int | None
    check: Check
    title: str


class ContactInput(Input):
    power: Name
    """A Mental Power, such as `Mind Control`, or what the attacker calls theirs."""
    damage: DiceText | None = None
    """The dice of effect. With an attacker, only for using less than all of the power."""
    attacker: CharacterInput[Sheet] | None = None
    """The mentalist, in place of `ego` or `ecv`. Their sheet gives the power's dice and classes of mind."""
    ego: Score | None = None
    """The mentalist's EGO."""
    ecv: CombatValue | None = None
    """The mentalist's ECV, in place of `ego`."""
    mind_classes: MindClasses | None = None
    """The minds that the power reaches. Without it, HUMAN."""
    any_mind: bool = False
    """The power reaches every mind, in place of `mindClasses`."""
    target: CharacterInput[Sheet] | None = None
    """The target, in place of their bare values."""
    target_ego: Score | None = None
    """The target's EGO."""
    target_ecv: CombatValue | None = None
    """The target's ECV. Without it, a third of their EGO."""
    target_mind_class: MindClass | None = None
    """The target's class of mind. Without it, HUMAN."""
    willing: bool = False
    """The target is willing, so their ECV is 0."""
    modifier: Shift = 0
    """Any change to the mentalist's ECV. Range makes none."""


def make_contact(given: ContactInput, judge: Judge, *, invisible: bool = False) -> Contact:
    attacker, target = hero_in(judge, given.attacker, "attacker"), hero_in(judge, given.target, "target")
    exactly_one(ecv=given.ecv, ego=given.ego, attacker=attacker)
    power = _power(given, attacker, invisible)
    if target:
        bare = {"targetEgo": given.target_ego, "targetEcv": given.target_ecv}
        unwanted(FROM_TARGET, **bare, targetMindClass=given.target_mind_class)
    _check_mind(given, power, target)
    require_able(given, attacker)
    require_alive(given, target)
    ego = attacker.stated(Characteristic.EGO) if attacker else given.ego
    ecv = need(given.ecv, "ecv") if ego is None else combat_value(judge, ego)
    if attacker:
        owned = attacker.owned(given.power)
        check_touches(attacker, owned, target)
        ecv += skill_with(judge, attacker, owned)
    if not sees(attacker, target) and not given.willing and power.power.name != "Mind Scan":
        judge.note("The target is Invisible, and a Mental Power needs line of sight. That is for you to judge.")
    target_ego = target.value(Characteristic.EGO) if target else given.target_ego
    check = to_reach(judge, ecv + given.modifier, _target_ecv(given, judge, target))
    title = named(attacker, after="'s ") + power.text + named(target, " on ") + with_modifier(given.modifier)
    return Contact(power, attacker, target, target_ego, check, title)


def _power(given: ContactInput, attacker: Hero | None, invisible: bool) -> Build:
    at_most_one(mindClasses=given.mind_classes, anyMind=given.any_mind or None)
    if attacker:
        unwanted(FROM_ATTACKER, mindClasses=given.mind_classes, anyMind=given.any_mind, invisibleEffects=invisible)
        return own_plan(attacker, attacker.owned(given.power, Category.MENTAL), given.damage).power
    modifiers = {"mind_classes": given.mind_classes, "any_mind": given.any_mind, "invisible_effects": invisible}
    return bare_power(given.power, given.damage, Category.MENTAL).model_copy(update=modifiers)


def _check_mind(given: ContactInput, power: Build, target: Hero | None) -> None:
    mind = target.sheet.mind_class if target else given.target_mind_class or MindClass.HUMAN
    if not reaches(power, mind):
        minds = listed((each.label for each in minds_reached(power)), "and")
        field = "target.sheet.mindClass" if target else "targetMindClass"
        raise RuleViolation(f"This {power.power} reaches {minds} minds, and the target's is {mind.label}.", field)


def _target_ecv(given: ContactInput, judge: Judge, target: Hero | None) -> int:
    if given.willing:
        unwanted("for a willing target, whose ECV is 0", targetEcv=given.target_ecv)
        judge.note("The target is willing, so their ECV is 0.")
        return 0
    if target:
        return defending_ecv(judge, target)
    if given.target_ecv is not None:
        return given.target_ecv
    if given.target_ego is None:
        raise InvalidInput("Give `targetEgo`, `targetEcv` or `target`.", "targetEgo")
    return combat_value(judge, given.target_ego)
