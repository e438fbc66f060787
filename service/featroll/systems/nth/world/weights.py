"""The rank of a weight."""

import re
from collections.abc import Mapping

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Row, Table, check_keys, check_rising
from featroll.core.text import quoted
from featroll.mechanics.quantities import Weight, WeightText, parse_weight
from featroll.systems.nth import GAME
from featroll.systems.nth.ranks import RANKS, SHIFT_BB, Rank


class LiftRow(Row):
    up_to: WeightText


def _check(rows: Mapping[str, LiftRow]) -> None:
    check_keys(rows, RANKS.names[: SHIFT_BB.index + 1])
    check_rising({name: row.up_to.pounds for name, row in rows.items()}, "upTo")


LIFTING = Table(GAME, "lifting", LiftRow, _check)


def weigh(judge: Judge, weight: Weight, field: str = "weight") -> Rank:
    """The first rank whose limit the weight does not exceed."""
    rows = judge.rows(LIFTING)
    for name, row in rows.items():
        if weight.pounds <= row.up_to.pounds:
            judge.cite(LIFTING, row)
            judge.note("{} is {}, which goes up to {}.", weight, name, row.up_to)
            return RANKS.parse(name)
    raise InvalidInput(f"The table of weights ends at Shift BB, with {rows[SHIFT_BB.name].up_to}.", field)


_LIFTING = re.compile(
    r"lift(?:ing)? (?:up to |(?P<low>[0-9][0-9,]*) ?[-\u2013] ?)?(?P<top>[0-9][0-9,.]*)(?P<unit>.*?)\.?"
)


def lifting_intensity(judge: Judge, name: str, field: str) -> Rank | None:
    """The rank of a row as the book words it, such as `Lifting 26-50 lbs.` None for any other name."""
    match = _LIFTING.fullmatch(" ".join(name.lower().split()))
    if not match:
        return None
    try:
        ends = [parse_weight(number + match["unit"]) for number in (match["low"], match["top"]) if number]
    except InvalidInput as error:
        raise error.under(field) from None
    ranks = [weigh(judge, weight, field) for weight in ends]
    if ranks[0] != ranks[-1]:
        raise InvalidInput(f"{quoted(name)} runs from {ranks[0].name} to {ranks[-1].name}: give one weight.", field)
    return ranks[0]
