"""Which of a character's ranks an action uses."""

from collections.abc import Mapping

from featroll.core.errors import InvalidInput
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.tables import Row, Table
from featroll.core.text import listed
from featroll.systems.nth import GAME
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
    return rank
