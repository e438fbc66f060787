"""Designing a Construct: its Blocks and its costs."""

from collections.abc import Mapping
from enum import auto
from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput, RuleViolation, need
from featroll.core.judge import Judge
from featroll.core.model import Choice, Count, Name
from featroll.core.operation import Input, Result, query
from featroll.core.tables import Row, Table, check_keys
from featroll.core.text import counted, listed
from featroll.mechanics.unused import refuse_unused
from featroll.systems.nth import GAME
from featroll.systems.nth.feats.attempt import Tally
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.money.pricing import cost_by_blocks, cost_by_ranks
from featroll.systems.nth.ranks import Rank, RankText, class_steps, rank_of
from featroll.systems.nth.sheet import Attributes, Power, Talent


class ConstructType(Choice):
    """A kind of Construct. A mob is not one: it is a Scene Distinction, to be Overcome."""

    ARTIFICIAL_MIND = auto()
    AUTOMATON = auto()
    ARMOR = auto()
    BASE = auto()
    BEAST = auto()
    COMPUTER = auto()
    VEHICLE = auto()
    WEAPON = auto()


class ConstructAttributes(Attributes):
    """A Construct's attributes: any of a character's, and its own four."""

    body: RankText | None = None
    """Its material strength, which is its armor."""
    control: RankText | None = None
    """The intensity of using it. Each rank gives a Block back."""
    mass: RankText | None = None
    """Its weight. Each rank above Typical gives a Block back, and each below costs one. Without it, Typical."""
    size: RankText | None = None
    """How big it is. The book's cost for it is lost: see `sizeBlocks`."""


class TypeRow(Row):
    mandatory: list[Name]


def _check(rows: Mapping[str, TypeRow]) -> None:
    check_keys(rows, ConstructType)
    for key, row in rows.items():
        if not ConstructAttributes.model_fields.keys() >= set(row.mandatory):
            raise InvalidInput(f"`mandatory` may list only {listed(ConstructAttributes.model_fields, 'and')}.", key)


CONSTRUCT_TYPES = Table(GAME, "construct-types", TypeRow, _check)
_INTENSITIES = ("attributes.control", "attributes.mass")


class ConstructInput(Input):
    """A Construct's design."""

    type: ConstructType | None = None
    """Its kind, whose mandatory attributes it must then have."""
    attributes: ConstructAttributes = Field(default_factory=ConstructAttributes)
    """Its attributes."""
    powers: Annotated[list[Power], Field(max_length=100)] = []
    """Its powers."""
    talents: Annotated[list[Talent], Field(max_length=100)] = []
    """Its Talents, at a Block for each column of shift. A Hindrance gives Blocks back."""
    size_blocks: Annotated[int, Field(ge=-1000, le=1000)] = 0
    """What the Judge charges for its Size, in Blocks."""
    programmable: bool = False
    """Whether it takes programs, which needs Reason."""
    ability_points: Count | None = None
    """What its abilities would cost a character in Adventure Points, by the Character Book."""
    removable: bool = False
    """With `abilityPoints`: whether it is easily taken away, which divides them by ten rather than five."""
    element_points: Count = 0
    """With `abilityPoints`: the Adventure Points of its Elements, which are paid in full."""
    grounds_doublings: Tally = 0
    """With `abilityPoints`: how many times its Grounds are doubled, at an Adventure Point each."""


class ConstructResult(Result):
    """What a Construct takes to make or buy."""

    blocks: int
    """Its Blocks, after what Control and Mass give back. Never below zero."""
    abilities: int
    """How many attributes, powers and Talents it has, and one at least. Mass is not counted."""
    cost: Rank
    """Its cost by Blocks, before the market has its say. This is the intensity to `build` it."""
    cost_by_ranks: Rank
    """Its cost by the book's other method, the mean of its rank numbers. Control and Mass are left out."""
    adventure_points: int | None
    """What it costs to own for good. Null without `abilityPoints`."""


def _check_design(given: ConstructInput, judge: Judge, ranks: Mapping[str, Rank]) -> None:
    required = judge.read(CONSTRUCT_TYPES, given.type).mandatory if given.type else []
    # A Mass that is not noted is Typical, so it is never missing.
    if given.type and (missing := [name for name in required if f"attributes.{name}" not in ranks and name != "mass"]):
        detail = f"This type, {given.type.label}, must have {listed(missing, 'and')}."
        raise RuleViolation(detail, f"attributes.{missing[0]}", missing)
    if given.programmable and not given.attributes.reason:
        raise RuleViolation("A programmable Construct must have Reason.", "attributes.reason")
    if not ranks and not given.talents:
        raise InvalidInput("A Construct needs at least one attribute, power or Talent.", "attributes")
    for field, rank in ranks.items():
        if class_steps(rank):
            raise RuleViolation(f"No number of Blocks buys {rank.name}.", field)
    if given.size_blocks:
        need(given.attributes.size, "attributes.size", "with `sizeBlocks`")


def _adventure_points(given: ConstructInput, judge: Judge) -> int | None:
    if given.ability_points is None:
        refuse_unused(given, ("removable", "element_points", "grounds_doublings"), "without `abilityPoints`")
        return None
    divisor = figure_of(judge, f"{'removable' if given.removable else 'fixed'}-construct-divisor")
    share, grounds = -(-given.ability_points // divisor), given.grounds_doublings * figure_of(judge, "grounds-doubling")
    judge.note("{} Adventure Points over {} is {}, rounding up.", given.ability_points, divisor, share)
    judge.note("Elements add {}, and Grounds {}.", given.element_points, grounds)
    return share + given.element_points + grounds


@query(
    example={
        "attributes": {"body": "Excellent"},
        "powers": [{"name": "Laser", "rank": "Incredible"}],
        "talents": [{"name": "Scope", "shift": 2}],
    }
)
def construct(given: ConstructInput, judge: Judge) -> ConstructResult:
    """Check a Construct's design, and work out its Blocks, its price and its Adventure Point cost."""
    attributes = given.attributes
    ranks = {f"attributes.{name}": rank for name, rank in attributes if rank}
    ranks |= {f"powers.{n}.rank": power.rank for n, power in enumerate(given.powers)}
    _check_design(given, judge, ranks)
    if any(power.use or power.aimed_with or power.track for power in given.powers):
        judge.note("A power's `use`, `aimedWith` and `track` do not change its cost.")
    shifts = [need(talent.shift, f"talents.{n}.shift") for n, talent in enumerate(given.talents)]
    special = (*_INTENSITIES, "attributes.size")
    bought = sum(rank.index for field, rank in ranks.items() if field not in special) + sum(shifts) + given.size_blocks
    control = attributes.control.index if attributes.control else 0
    mass = attributes.mass.index - rank_of(figure_of(judge, "free-mass")).index if attributes.mass else 0
    # Every Construct has a Mass, noted or not, and the book's example does not count it as an ability.
    blocks, abilities = max(bought - control - mass, 0), max(len(ranks.keys() - {"attributes.mass"}) + len(shifts), 1)
    numbers = [rank.number or 0 for field, rank in ranks.items() if field not in _INTENSITIES] + shifts
    judge.note("Its abilities take {}; Control adds {} and Mass {}.", counted(bought, "Block"), -control, -mass)
    cost = cost_by_blocks(judge, blocks, abilities)
    if attributes.control or attributes.mass:
        judge.note("Control and Mass are intensities, not ranks, so they stay out of the mean of its rank numbers.")
    return ConstructResult(
        blocks=blocks,
        abilities=abilities,
        cost=cost,
        cost_by_ranks=cost_by_ranks(judge, numbers or [0]),
        adventure_points=_adventure_points(given, judge),
        **judge.report(f"{counted(blocks, 'Block')} in {counted(abilities, 'ability', 'abilities')}, costing {cost}."),
    )
