"""House rules that were written for the tables of words which the table of powers has replaced.

Such a row is a word that counts anywhere in a power's name, and it stays one.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.judge import NO_HOUSE_RULES
from featroll.core.model import Json, Model
from featroll.core.validation import validate
from featroll.mechanics.powers.effects import effect_named
from featroll.mechanics.powers.model import Effect
from featroll.mechanics.powers.table import PowerTable

M = TypeVar("M", bound=Model)


def with_former_rows(
    sections: Json, former: str, table: PowerTable, kind: type[M], convert: Callable[[str, M, Effect | None], Json]
) -> Json:
    """A game's sections, with the one called `former` turned into rows of `table`.

    `convert` gets a word, its row and what the word means to us, and gives the new row, or an empty one for none.
    """
    old: Any = sections.get(former)
    new = sections.get(table.id, {})
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return sections
    rows = {}
    for word, values in old.items():
        try:
            if not values:
                raise InvalidInput("A row is a table of values.")
            row = convert(word, validate(kind, values), effect_named(NO_HOUSE_RULES, table, word))
        except FeatrollError as error:
            raise error.under(f"{former}.{word}") from None
        if row:
            rows[word] = row | {"anywhere": True}
    return {name: section for name, section in sections.items() if name != former} | {table.id: rows | new}
