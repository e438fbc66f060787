"""The operation `powers`, which each game with the table declares."""

from featroll.core.judge import Judge
from featroll.core.model import Model, Name, Positive
from featroll.core.operation import Input, Operation, Result
from featroll.core.tables import Status
from featroll.core.text import counted, fold, nearest
from featroll.mechanics.powers.effects import effect_named
from featroll.mechanics.powers.model import PowerKind, PowerRow
from featroll.mechanics.powers.table import PowerTable


class PowersInput(Input):
    """Which powers to list."""

    query: Name | None = None
    """A power's name as a sheet has it, or part of one. Without it, every power is listed."""
    kind: PowerKind | None = None
    """The only kind of effect to list."""
    limit: Positive | None = None
    """The most powers to return."""


class ListedPower(Model):
    """A power that the game knows."""

    name: str
    """Its name, which a sheet's `actsAs` takes."""
    other_names: list[str]
    """The other names that find it."""
    kind: PowerKind
    """Its kind of effect."""
    description: str
    """What it does."""
    stunts: list[str]
    """The names of its usual power stunts."""
    status: Status
    """How far its figures can be trusted."""


class PowersResult(Result):
    """Powers from the game's table."""

    powers: list[ListedPower]
    """The powers that fit. If a sheet would take the query for one, that one comes first, or alone."""


def listed_power(name: str, row: PowerRow) -> ListedPower:
    return ListedPower(
        name=name,
        other_names=[other for other in row.other_names if "{" not in other],
        kind=row.kind,
        description=row.description,
        stunts=[stunt.name for stunt in row.stunts],
        status=row.status,
    )


def _search(judge: Judge, table: PowerTable, listed: list[ListedPower], query: str) -> list[ListedPower]:
    """The power that `query` is, then those whose names hold it; failing both, those it may be a slip for."""
    effect, part = effect_named(judge.house, table, query), fold(query)
    exact = [power for power in listed if effect and power.name == effect.name]
    holding = [power for power in listed if part and any(part in fold(n) for n in (power.name, *power.other_names))]
    by_name = {power.name: power for power in listed}
    return exact + [each for each in holding if each not in exact] or [by_name[n] for n in nearest(query, by_name)]


def powers_operation(table: PowerTable) -> Operation:
    def powers(given: PowersInput, judge: Judge) -> PowersResult:
        """List the powers that the game knows, or search them by any of their names."""
        rows = judge.rows(table)
        listed = [listed_power(name, rows[name]) for name in sorted(rows) if given.kind in (None, rows[name].kind)]
        found = (_search(judge, table, listed, given.query) if given.query else listed)[: given.limit]
        judge.note("{} of the {} powers are listed.", len(found), len(rows))
        judge.cite(table, *(rows[power.name] for power in found))
        only = f"{found[0].name}: {found[0].description}" if len(found) == 1 else None
        return PowersResult(powers=found, **judge.report(only or f"{counted(len(found), 'power')}."))

    example = {"query": "Healing Factor"}
    return Operation(table.game.name, "powers", powers, PowersInput, PowersResult, example, mutation=False)
