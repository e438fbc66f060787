"""Which of a character's ranks an action uses."""

from collections.abc import Mapping

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.tables import Row, Table
from featroll.core.text import listed
from featroll.systems.nth import GAME
from featroll.systems.nth.powers.known import powers_of
from featroll.systems.nth.ranks import Rank
from featroll.systems.nth.sheet import Attributes, Sheet


class AbilityRow(Row):
    ability: Name


def _check(rows: Mapping[str, AbilityRow]) -> None:
    for key, row in rows.items():
        if row.ability not in Attributes.model_fields:
            raise InvalidInput(f"`ability` must be {listed(Attributes.model_fields)}.", key)


USUAL_ABILITIES = Table(GAME, "usual-abilities", AbilityRow, _check)


def usual_ability(judge: Judge, key: str) -> str:
    return judge.read(USUAL_ABILITIES, key).ability


def read_ability(judge: Judge, sheet: Sheet, name: str, at: str = "character", field: str = "ability") -> Rank:
    rank = sheet.ability(name, at, field)
    judge.note("{}'s {} is {}.", sheet.name, name, rank.text)
    return with_powers(judge, sheet, "might", rank, at) if sheet.powers and name.lower() == "might" else rank


def with_powers(judge: Judge, sheet: Sheet, use: str, rank: Rank, at: str = "character") -> Rank:
    """`rank`, or that of a power on the sheet that is better for that use, as Growth is for Might."""
    return powers_of(judge, sheet, at).in_place_of(judge, use, rank) or rank
