"""Splitting a rank over several targets."""

from typing import Annotated

from pydantic import Field

from featroll.core.errors import InvalidInput, RuleViolation
from featroll.core.judge import Judge
from featroll.core.operation import Input, Result, query
from featroll.core.text import counted, listed
from featroll.systems.nth.feats.attempt import Tally
from featroll.systems.nth.feats.inputs import Ability, acting_rank
from featroll.systems.nth.figures import figure_of
from featroll.systems.nth.ranks import RANKS, Rank, class_steps

Targets = Annotated[int, Field(ge=1, le=100)]


def share_of(judge: Judge, rank: Rank, targets: int, blocks: int | None = None, field: str = "blocks") -> Rank:
    """What one of several targets gets of a rank: an even share, or the `blocks` that the input `field` gives it."""
    if targets == 1:
        return rank
    if class_steps(rank):
        raise RuleViolation(f"{rank.name} does not shift, so it cannot be split.", "targets")
    if blocks is not None and blocks > rank.index:
        raise RuleViolation(f"{rank.name} has only {counted(rank.index, 'Block')} to share out.", field)
    index = (rank.index // targets if blocks is None else blocks) + figure_of(judge, "split-bonus")
    share = RANKS[index] if index < rank.index else rank
    judge.note("{} over {} targets is {} for {}.", rank, targets, share, "each" if blocks is None else "this one")
    return share


class SplitInput(Ability, Input):
    """A rank to share out."""

    targets: Targets
    """How many targets share it."""
    blocks: Annotated[list[Tally], Field(min_length=2, max_length=100)] | None = None
    """The Blocks to put into each target, for an uneven split. A rank has as many Blocks as its index."""


class SplitResult(Result):
    """A share of a rank."""

    rank: Rank
    """The rank to use against each target, or against the first in an uneven split."""
    shares: list[Rank]
    """The rank to use against each target, in order."""


@query(example={"rank": "Remarkable", "targets": 3})
def split(given: SplitInput, judge: Judge) -> SplitResult:
    """Split a rank over several targets. `attack` does this itself when it is given `targets`."""
    whole = acting_rank(judge, given)
    judge.note("{} is {}.", whole, counted(whole.index, "Block"))
    if given.blocks is None:
        shares = [share_of(judge, whole, given.targets)] * given.targets
        summary = f"{whole} is {shares[0]} against each of {counted(given.targets, 'target')}."
    else:
        if len(given.blocks) != given.targets:
            raise InvalidInput(f"Give one number for each of the {counted(given.targets, 'target')}.", "blocks")
        if sum(given.blocks) > whole.index:
            raise RuleViolation(f"That is {sum(given.blocks)} Blocks, and {whole.name} has {whole.index}.", "blocks")
        shares = [share_of(judge, whole, given.targets, each) for each in given.blocks]
        summary = f"{whole} is split into {listed((share.name for share in shares), 'and')}."
    return SplitResult(rank=shares[0], shares=shares, **judge.report(summary))
