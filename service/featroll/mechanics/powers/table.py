"""The shared rows, as one game's own table."""

import tomllib
from collections.abc import Mapping
from functools import cache, cached_property, partial
from importlib.resources import files
from typing import Any

from featroll.core.errors import InvalidInput
from featroll.core.game import Game
from featroll.core.model import Json
from featroll.core.shapes import members
from featroll.core.tables import Status, Table
from featroll.core.text import fold, nearest, quoted
from featroll.mechanics.powers.model import PowerRow

_FILES = ("attacks", "afflictions", "defenses", "body", "others")


@cache
def shared_rows() -> dict[str, Json]:
    texts = (files(__package__).joinpath("rows", f"{name}.toml").read_text("utf-8") for name in _FILES)
    return {name: row for text in texts for name, row in tomllib.loads(text).items()}


def _check(game: Game, rows: Mapping[str, PowerRow]) -> None:
    for name, row in rows.items():
        try:
            if row.catch_intensity:
                game.part("ranks", "RANKS").parse(row.catch_intensity)
        except InvalidInput as error:
            raise error.under(f"{name}.catchIntensity") from None
        for at, stunt in enumerate(row.stunts):
            if stunt.acts_as not in rows:
                detail = f"There is no row {quoted(stunt.acts_as)}."
                raise InvalidInput(detail, f"{name}.stunts.{at}.actsAs", nearest(stunt.acts_as, rows))


def _complete(row: Json, changes: Json) -> Json:
    """A row that `changes` make another kind keeps its other names, and nothing else."""
    if not row or fold(str(changes.get("kind", row["kind"]))) == fold(row["kind"]):
        return changes
    return {field: members(PowerRow)[field].default for field in row.keys() - {"otherNames", "status"}} | changes


class PowerTable(Table[PowerRow]):
    """The game's `tables/powers.toml` says where the rows come from, and holds those that it plays differently.

    If that file is reconstructed, so is every row to which it gives no status.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game, "powers", PowerRow, partial(_check, game), open=True)

    @cached_property
    def file(self) -> Any:
        own = Table(self.game, self.id, self.row).file
        guessed = {"status": own.status} if own.status is Status.RECONSTRUCTED else {}
        rows = {name: row | guessed for name, row in shared_rows().items()}
        for name, changes in own.rows.items():
            rows[name] = rows.get(name, {}) | _complete(rows.get(name, {}), changes)
        return own.but(rows=rows)

    def amended(self, changes: Mapping[str, Any]) -> Mapping[str, PowerRow]:
        ours = {fold(name): row for name, row in self.file.rows.items()}
        return super().amended(
            {
                name: _complete(ours.get(fold(name), {}), values) if isinstance(values, dict) else values
                for name, values in changes.items()
            }
        )
