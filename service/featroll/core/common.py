"""The three operations that every game has: `saveCharacter`, `character` and `tables`."""

import hashlib
from functools import lru_cache
from typing import Any, Generic

from featroll.core.characters import (
    Character,
    CharacterInput,
    S,
    SheetOrDocument,
    SnapshotId,
    snapshot_id,
)
from featroll.core.errors import InvalidInput
from featroll.core.json import as_json
from featroll.core.judge import HouseRules, Judge
from featroll.core.model import Json, Model
from featroll.core.operation import Input, Operation, Result
from featroll.core.tables import Status, Table


class SaveCharacterInput(Input, SheetOrDocument[S], Generic[S]):
    """A character to cache, as a sheet or a document."""


class SnapshotInput(Input, Generic[S]):
    """A cached character to fetch."""

    snapshot: SnapshotId
    """The id that an earlier result gave."""

    def as_character(self) -> CharacterInput[S]:
        sheet = self.__pydantic_generic_metadata__["args"][0]
        return CharacterInput[sheet](snapshot=self.snapshot)  # type: ignore[valid-type]


class CharacterResult(Result, Generic[S]):
    """A character in the cache."""

    character: Character[S]
    """The character, with its snapshot id."""


def character_operations(system: str, sheet: Any) -> list[Operation]:
    result = CharacterResult[sheet]

    def save_character(given: SaveCharacterInput[Any], judge: Judge) -> Result:
        """Check a character, make it canonical and cache it, so that later calls can send just its id."""
        if given.sheet is None:
            raise InvalidInput("Give `sheet` or `document`.", "sheet")
        judge.note("The snapshot's id follows from the canonical document.")
        return result(character=judge.keep(given.sheet), **judge.report(f"Saved {given.sheet.name}."))

    def character(given: SnapshotInput[Any], judge: Judge) -> Result:
        """Fetch a cached character, and renew its expiry."""
        found = judge.sheet(given.as_character())
        judge.note("Read from the cache, which renews its expiry.")
        fetched = Character[sheet](
            snapshot=given.snapshot, sheet=found, document=found.to_document(), status=judge.status_of(found)
        )
        return result(character=fetched, **judge.report(f"Fetched {found.name}."))

    saved = {"snapshot": snapshot_id(system, sheet.model_validate(sheet.example).to_document())}
    save_input, fetch_input, example = (
        SaveCharacterInput[sheet],
        SnapshotInput[sheet],
        {"sheet": sheet.example},
    )
    return [
        Operation(system, "saveCharacter", save_character, save_input, result, example, True, needs_cache=True),
        Operation(system, "character", character, fetch_input, result, saved, False, needs_cache=True),
    ]


class TablesInput(Input):
    """Which set of tables to return."""


class TableRow(Model):
    """One row of a table."""

    key: str
    """The row's name, as a house-rules file gives it."""
    status: Status
    """How far its values can be trusted."""
    values: Json
    """Its values by name, as a house-rules file gives them."""


class TableInForce(Model):
    """A table, with any house rows laid over it."""

    id_in_graphql = "tableId"

    id: str
    """The table's name in `caveats` and in house-rules files."""
    title: str
    """What the table holds."""
    source: str
    """Where its values come from."""
    status: Status
    """The status of its least certain row."""
    method: str | None
    """How the values that are not printed were arrived at."""
    rows: list[TableRow]
    """The rows, in order."""


class TablesResult(Result):
    """A game's tables."""

    version: str
    """A hash of the tables. It changes only when they do."""
    house_rules: str | None
    """The set of house tables in force, if any."""
    tables: list[TableInForce]
    """Every table."""


def tables_operation(system: str, declared: dict[str, Table[Any]]) -> Operation:
    @lru_cache(maxsize=32)
    def in_force(house: HouseRules) -> tuple[list[TableInForce], str]:
        listed = [_in_force(table, house) for table in declared.values()]
        digest = hashlib.sha256(as_json([table.model_dump(mode="json") for table in listed]).encode())
        return listed, digest.hexdigest()[:16]

    def tables(given: TablesInput, judge: Judge) -> Result:
        """Every table in force, with its source, its statuses and a version hash, for an app to carry offline."""
        house = judge.house
        listed, version = in_force(house)
        for table in declared.values():
            judge.cite(table, *judge.rows(table).values())
        judge.note("House rules: {}.", house.name or "none")
        summary = f"{len(listed)} tables, version {version}."
        return TablesResult(version=version, house_rules=house.name, tables=listed, **judge.report(summary))

    return Operation(system, "tables", tables, TablesInput, TablesResult, {}, mutation=False)


def _in_force(table: Table[Any], house: HouseRules) -> TableInForce:
    rows = [
        TableRow(
            key=key,
            status=row.status,
            values=row.model_dump(mode="json", exclude={"status"}, exclude_none=True),
        )
        for key, row in house.rows(table).items()
    ]
    status = max((row.status for row in rows), key=list(Status).index, default=table.file.status)
    about = table.file
    return TableInForce(
        id=table.id, title=about.title, source=about.source, status=status, method=about.method, rows=rows
    )
