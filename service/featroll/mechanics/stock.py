"""The `stock` operation: a game's ready-made characters, which it keeps in `stock.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Generic

from featroll.core.characters import BaseSheet, S, sheet_type
from featroll.core.errors import InvalidInput
from featroll.core.game import Game
from featroll.core.judge import Judge
from featroll.core.model import Name
from featroll.core.operation import Input, Operation, Result
from featroll.core.text import counted, fold, listed, nearest, quoted
from featroll.core.validation import validate


class StockInput(Input):
    """Which of the ready-made characters to return."""

    name: Name | None = None
    """One character's name, in any case. Without it, all of them."""


class StockResult(Result, Generic[S]):
    """Ready-made characters. None is cached: send a sheet wherever a character goes."""

    sheets: list[S]
    """The characters, ordinary people first. Each one's `notes` say in a sentence what they are."""


@cache
def stock_sheets(game: Game) -> tuple[BaseSheet, ...]:
    text = files(game.package).joinpath("stock.toml").read_text("utf-8")
    return tuple(validate(sheet_type(game), sheet) for sheet in tomllib.loads(text)["sheets"])


def stock_operation(game: Game) -> Operation:
    kind: Any = sheet_type(game)
    result = StockResult[kind]

    def stock(given: StockInput, judge: Judge) -> Result:
        """Invented characters who are ready to fight, from a bystander up to a powerhouse."""
        everyone = stock_sheets(game)
        sheets = [sheet for sheet in everyone if given.name is None or fold(sheet.name) == fold(given.name)]
        if given.name is not None and not sheets:
            names = [sheet.name for sheet in everyone]
            detail = f"No stock character is called {quoted(given.name)}."
            raise InvalidInput(detail, "name", nearest(given.name, names) or names)
        judge.note("These characters are invented, and come from no book.")
        summary = f"{counted(len(sheets), 'character')}: {listed([sheet.name for sheet in sheets], 'and')}."
        return result(sheets=sheets, **judge.report(summary))

    return Operation(game.name, "stock", stock, StockInput, result, {}, mutation=False)
