"""Aid, Drain, Transfer and Absorption."""

from dataclasses import replace

from featroll.core.characters import Character
from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.model import Model, Name
from featroll.core.operation import Result, RolledResult, RollingInput, mutation, query
from featroll.core.text import figure
from featroll.mechanics.unused import unwanted
from featroll.systems.hero.adjustments.aiming import AdjustmentOddsInput, Names, Parties, more_traits, take_aim
from featroll.systems.hero.adjustments.changes import Aim, Change, adjust, change_in_words, takes_points
from featroll.systems.hero.adjustments.fading import Fade, fade_schedule
from featroll.systems.hero.adjustments.time_chart import fade_period
from featroll.systems.hero.adjustments.traits import Trait, find_trait, own_into
from featroll.systems.hero.characteristics.scores import PRIMARY
from featroll.systems.hero.hero import Hero
from featroll.systems.hero.inputs import FROM_TARGET, named
from featroll.systems.hero.odds import Distribution, distribution, totals
from featroll.systems.hero.powers.builds import FadeLevels
from featroll.systems.hero.powers.catalog import Unit
from featroll.systems.hero.sheet import Sheet


class AdjustmentInput(AdjustmentOddsInput, RollingInput):
    """An Adjustment Power that has hit."""

    into: Name | None = None
    """The attacker's characteristic or power that a Transfer's points go to. Without it, the power's own."""
    elemental_control: Names | None = None
    """The other powers in the trait's Elemental Control, which share a loss. A `target`'s sheet gives these."""
    fade_levels: FadeLevels | None = None
    """How many steps down the Time Chart the points fade. Without it, they fade each Turn."""


class TraitChange(Model):
    """What happened to one characteristic or power."""

    trait: str
    """Its name."""
    halved: bool
    """Whether it is a defense, on which the effect is halved."""
    points: int
    """The Character Points that it gained or lost."""
    cost_multiplier: float | None
    """The Active Points in one unit of it. Null for a power bought whole, or a bare one priced by option."""
    change: int | None
    """The whole units gained, or below zero lost. Null without a cost multiplier."""
    unit: Unit | None
    """What a power's `change` counts. Null for a characteristic, or a power bought whole."""
    value: int | None
    """Its value afterward. Null without a sheet, or for a power bought whole."""


class AdjustmentResult(RolledResult):
    """What an Adjustment Power did."""

    roll: int
    """The total of the dice."""
    points: int
    """The Character Points that the first trait gained or lost."""
    change: int | None
    """The whole units that the first trait gained, or below zero lost. Null if it has no cost multiplier."""
    changes: list[TraitChange]
    """Every trait that it reached."""
    gain: TraitChange | None
    """What a Transfer gave. Null without `into`."""
    fade: Fade
    """How the points return."""
    target: Character[Sheet] | None
    """The target afterward, if one was given."""
    attacker: Character[Sheet] | None
    """The attacker afterward, if they gained by a Transfer or Absorption."""


class AdjustmentOddsResult(Result):
    """The exact odds of an Adjustment Power that has hit, for its first trait."""

    points: Distribution
    """The Character Points gained or lost."""
    change: Distribution | None
    """The whole units gained, or below zero lost. Null if the trait has no cost multiplier."""


def _shown(judge: Judge, change: Change, after: Hero | None) -> TraitChange:
    trait, points = change
    cost, units = None if trait.cost is None else float(trait.cost), trait.change(points)
    in_units = f": at {figure(cost)} each, {units:+,}" if cost else ""
    judge.note("{}{} changes by {:+,} points{}.", trait.name, ", a defense," if trait.defense else "", points, in_units)
    return TraitChange(
        trait=trait.name,
        halved=trait.defense,
        points=abs(points),
        cost_multiplier=cost,
        change=units,
        unit=trait.unit,
        value=trait.value(after) if after else None,
    )


def _with_bare_control(given: AdjustmentInput, judge: Judge, aim: Aim, parties: Parties) -> Aim:
    others, takes = given.elemental_control, takes_points(aim.power)
    if others is None:
        return aim
    if parties.subject or not takes:
        unwanted(FROM_TARGET if takes else "for a gain, which a control does not share", elementalControl=others)
    traits = more_traits(judge, aim.traits, others, None, parties.edition, "elementalControl")
    if any(trait.characteristic for trait in (traits[0], *traits[len(aim.traits) :])):
        raise InvalidInput("An Elemental Control holds powers, not characteristics.", "elementalControl")
    judge.note("A loss reaches every power in the Elemental Control.")
    return replace(aim, traits=traits)


def _into(given: AdjustmentInput, judge: Judge, aim: Aim, parties: Parties) -> Trait | None:
    power, attacker = aim.power, parties.attacker
    if power.power.name != "Transfer":
        unwanted(f"for {power.power}", into=given.into)
        return None
    into = find_trait(judge, given.into, attacker, parties.edition, "into") if given.into else None
    own = own_into(judge, attacker, attacker.owned(given.power)) if attacker else None
    if into and own and into != own:
        raise RuleViolation(f"This Transfer adds to {own.name}, and not to {into.name}.", "into")
    if attacker and not (into or own):
        raise InvalidInput("`into` is needed: it names what the attacker's Transfer adds to.", "into")
    return into or own


def _title(given: AdjustmentOddsInput, aim: Aim, parties: Parties) -> str:
    return (
        named(parties.attacker, after="'s ") + aim.power.text + (named(parties.subject, " on ") if given.target else "")
    )


def _period(given: AdjustmentInput, judge: Judge, aim: Aim, parties: Parties) -> tuple[str, int]:
    try:
        return fade_period(judge, aim.power.fade_levels or 0, parties.edition)
    except RuleViolation as error:
        attacker = parties.attacker
        raise error.under(attacker.path_to(attacker.owned(given.power)) if attacker else "") from None


@mutation(example={"power": "Transfer", "damage": "3d6", "trait": "CON", "into": "Flight", "rolls": [2, 4, 5]})
def adjustment(given: AdjustmentInput, judge: Judge) -> AdjustmentResult:
    """Roll an Aid, Drain, Transfer or Absorption, and work out how it fades."""
    aim, parties = take_aim(given, judge, given.fade_levels)
    aim, into = _with_bare_control(given, judge, aim, parties), _into(given, judge, aim, parties)
    period, seconds = _period(given, judge, aim, parties)
    roll, changes, gain = aim.roll(judge, into)
    subject = parties.subject and adjust(parties.subject, changes, seconds)
    shown = [_shown(judge, change, subject) for change in changes]
    if any(trait.characteristic in PRIMARY for trait in aim.traits):
        judge.note("Figured characteristics do not change with a primary one.")
    said = [change_in_words(change, aim.sign) for change in changes]
    target, attacker = (subject, None) if given.target else (None, subject)
    if gain:
        attacker = parties.attacker and adjust(parties.attacker, [gain], seconds)
        said.append(change_in_words(gain, 1))
    if target and target.condition and parties.subject and target.condition is not parties.subject.condition:
        said.append(f"{named(target)} is {target.condition.in_words}")
    return AdjustmentResult(
        roll=roll,
        points=shown[0].points,
        change=shown[0].change,
        changes=shown,
        gain=_shown(judge, gain, attacker) if gain else None,
        fade=fade_schedule(judge, changes[0].trait, changes[0].points, period, seconds),
        target=judge.keep(target.sheet) if target else None,
        attacker=judge.keep(attacker.sheet) if attacker else None,
        **judge.report_roll(f"{_title(given, aim, parties)}: rolled {roll:,}. {', '.join(said)}."),
    )


@query(example={"power": "Drain", "damage": "3d6", "trait": "DEX"})
def adjustment_odds(given: AdjustmentOddsInput, judge: Judge) -> AdjustmentOddsResult:
    """Work out the exact distribution of an Adjustment Power's effect, without rolling."""
    aim, parties = take_aim(given, judge)
    trait, sign = aim.traits[0], aim.sign
    points = totals(aim.power.rolled).map(lambda roll: trait.reached_by(judge, aim.past_defenses(roll)))
    spread = distribution(points)
    judge.note("{} {}.", trait.name, "is a defense, so the effect is halved" if trait.defense else "is not a defense")
    return AdjustmentOddsResult(
        points=spread,
        change=distribution(points.map(lambda each: trait.change(sign * each) or 0)) if trait.cost else None,
        **judge.report(f"{_title(given, aim, parties)}: {figure(spread.mean)} points of {trait.name} on average."),
    )
