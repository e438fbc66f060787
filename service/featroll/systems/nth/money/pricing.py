"""What an item costs."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import at_most_one, exactly_one, need
from featroll.core.judge import Judge
from featroll.core.model import Count, Model, Positive, Shift
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import RANKS, SHIFT_BB, Rank, RankText, number_of, rank_of


class Item(Model):
    """An item, by its Blocks or by its ranks."""

    blocks: Count | None = None
    """The Blocks it takes to build the item."""
    abilities: Positive | None = None
    """How many attributes, Talents and powers those Blocks buy."""
    ranks: Annotated[list[RankText], Field(min_length=1, max_length=100)] | None = None
    """The item's ranks, in place of `blocks` and `abilities`. It costs the mean of their numbers."""
    bonuses: Annotated[list[Annotated[int, Field(ge=1, le=100)]], Field(max_length=100)] | None = None
    """With `ranks`: each ability that grants column shifts. +2CS goes into the mean as a rank number of 2."""


def plain_cost(judge: Judge, given: Item) -> Rank:
    """The cost before the market has its say."""
    exactly_one(blocks=given.blocks, ranks=given.ranks)
    at_most_one(ranks=given.ranks, abilities=given.abilities)
    at_most_one(blocks=given.blocks, bonuses=given.bonuses)
    if given.ranks:
        numbers = [number_of(rank, f"ranks.{n}") for n, rank in enumerate(given.ranks)] + (given.bonuses or [])
        return cost_by_ranks(judge, numbers)
    return cost_by_blocks(judge, need(given.blocks, "blocks"), need(given.abilities, "abilities", "with `blocks`"))


def cost_by_ranks(judge: Judge, numbers: list[int]) -> Rank:
    cost = rank_of(_mean(sum(numbers), len(numbers)))
    judge.note("The mean of {} that total {} is {}.", counted(len(numbers), "number"), sum(numbers), cost)
    return cost


def cost_by_blocks(judge: Judge, blocks: int, abilities: int) -> Rank:
    cost = RANKS[min(_mean(blocks, abilities), SHIFT_BB.index)]
    judge.note("{} over {} is {}.", counted(blocks, "Block"), counted(abilities, "ability", "abilities"), cost)
    return cost


def _mean(total: int, count: int) -> int:
    """To the nearest whole number, with halves up."""
    return (2 * total + count) // (2 * count)


class PriceInput(Item, Input):
    """An item to price, and its market."""

    mass_produced: bool = False
    """Whether it is mass-produced, which takes two ranks off."""
    shift: Shift = 0
    """Any other ranks that the Judge adds, as for rarity."""


class PriceResult(Result):
    """An item's price."""

    cost: Rank
    """The intensity of the Resource FEAT to buy it."""


@query(example={"blocks": 20, "abilities": 3, "massProduced": True})
def price(given: PriceInput, judge: Judge) -> PriceResult:
    """Price an item from its Blocks, or from the mean of its ranks."""
    cost = plain_cost(judge, given)
    discount = figure_of(judge, "mass-produced") if given.mass_produced else 0
    if discount:
        judge.note("Mass production takes off {}.", counted(discount, "rank"))
    cost = RANKS.shift_noted(judge, cost, given.shift - discount)
    return PriceResult(cost=cost, **judge.report(f"It costs {cost}."))
