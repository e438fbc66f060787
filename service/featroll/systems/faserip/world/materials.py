"""What things are made of."""

from contextlib import suppress

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.tables import Table
from featroll.core.text import listed, nearest, quoted
from featroll.mechanics.names import NamedRow, row_named
from featroll.systems.faserip import GAME
from featroll.systems.faserip.ranks import RANKS, Rank, RankText


class MaterialRow(NamedRow):
    rank: RankText


MATERIALS = Table(GAME, "materials", MaterialRow, open=True)


def material_strength(judge: Judge, material: str) -> Rank:
    """A material by its name, or given as a rank."""
    if row := row_named(judge.house, MATERIALS, material):
        judge.cite(MATERIALS, row)
        rank: Rank = row.rank
        return rank
    with suppress(InvalidInput):
        return RANKS.parse(material)
    rows = judge.rows(MATERIALS)
    names = [*rows, *(name for row in rows.values() for name in row.other_names)]
    detail = f"{quoted(material)} is no material that we know. Give a rank, or {listed(rows)}."
    raise InvalidInput(detail, suggestions=nearest(material, names) or names[:5])
