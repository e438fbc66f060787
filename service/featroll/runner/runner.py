"""Running one request's calls."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from time import perf_counter
from typing import Any

from pydantic import ValidationError

from featroll.core.characters import BaseSheet, Character, snapshot_id
from featroll.core.dice import Cup
from featroll.core.errors import (
    CacheUnavailable,
    FeatrollError,
    LimitExceeded,
    SnapshotNotFound,
    at_most_one,
)
from featroll.core.judge import Budget, Judge
from featroll.core.limits import MIB, Limits
from featroll.core.operation import Operation, Result, snapshots_in
from featroll.core.system import SnapshotInput
from featroll.core.validation import explain, validate
from featroll.runner.ceilings import check_ceilings, has_ceilings
from featroll.runner.house_rules import Houses
from featroll.runner.sheets import Sheets
from featroll.snapshots import Store

Outcome = Result | FeatrollError
Offload = Callable[..., Awaitable[Any]]

_LONG_ENOUGH_TO_YIELD = 0.005
_PAST_A_BOUND = frozenset({"too_long", "string_too_long", "less_than_equal", "greater_than_equal"})


class Call:
    """An operation with its raw input. `seed` applies only when the input brings no dice of its own."""

    __slots__ = ("data", "given", "operation", "outcome", "seed", "snapshots")
    given: Any
    outcome: Outcome

    def __init__(self, operation: Operation, data: Any, seed: str | None = None) -> None:
        self.operation = operation
        self.data = data
        self.seed = seed
        self.given = None
        self.snapshots: Sequence[tuple[str, str]] = ()  # (field, id) of each one that it reads


class Runner:
    """Runs calls. `offload(function, *arguments)` keeps a long one off the event loop."""

    def __init__(
        self,
        store: Store,
        limits: Limits,
        houses: Houses,
        *,
        sheet_cache_bytes: int = 8 * MIB,
        offload: Offload | None = None,
        by_name: bool = False,
    ) -> None:
        self.limits = limits
        self.houses = houses
        self._sheets = Sheets(store, sheet_cache_bytes)
        self._offload = offload
        self._by_name = by_name
        self._has_ceilings = has_ceilings(limits)

    async def run(self, calls: Sequence[Call], budget: Budget | None = None) -> None:
        """Give each call its `outcome`, in order, with one round trip to fetch and one to store.

        One call's failure leaves the others alone.
        """
        budget = budget or Budget(self.limits)
        sheets: dict[str, BaseSheet] = {}
        wanted: dict[str, str] = {}
        for call in calls:
            self._prepare(call, sheets, wanted)
        reachable = await self._fetch(wanted, sheets) if wanted else True
        # A stage runs faster when repeated. A batch repeats it by itself, and lone calls by keeping in step.
        if alone := len(calls) == 1:
            await asyncio.sleep(0)
        kept: list[tuple[Call, str, Character[Any]]] = []
        for call in calls:
            if call.given is None:
                continue
            started = perf_counter()
            if call.operation.upload and self._offload:
                characters = await self._offload(self._apply, call, sheets, reachable, budget)
            else:
                characters = self._apply(call, sheets, reachable, budget)
            for character in characters:
                snapshot = snapshot_id(call.operation.system, character.document)
                sheets[snapshot] = character.sheet  # a later call may name it
                kept.append((call, snapshot, character))
            spent = perf_counter() - started
            budget.seconds += spent
            if spent > _LONG_ENOUGH_TO_YIELD:
                await asyncio.sleep(0)
        if kept:
            await self._store(kept)
        if alone:
            await asyncio.sleep(0)

    def _prepare(self, call: Call, sheets: dict[str, BaseSheet], wanted: dict[str, str]) -> None:
        """Validate the input, and sort the snapshots that it names into those at hand and those to fetch."""
        operation = call.operation
        try:
            given = validate(operation.input, call.data, by_name=self._by_name)
            if self._has_ceilings:
                check_ceilings(call.data, self.limits)
        except Exception as error:
            call.outcome = as_refusal(error)
            return
        call.given = given
        if operation.needs_cache and isinstance(given, SnapshotInput):
            call.snapshots = [("snapshot", given.snapshot)]
        else:
            call.snapshots = snapshots_in(given)
        for _, snapshot in call.snapshots:
            if not snapshot.startswith(operation.system + "_"):
                continue
            if not operation.needs_cache and (sheet := self._sheets.recent(snapshot)):
                sheets[snapshot] = sheet
            else:
                wanted[snapshot] = operation.system

    async def _fetch(self, wanted: dict[str, str], sheets: dict[str, BaseSheet]) -> bool:
        try:
            sheets.update(await self._sheets.fetch(wanted))
        except CacheUnavailable:
            return False
        return True

    def _apply(
        self, call: Call, sheets: dict[str, BaseSheet], reachable: bool, budget: Budget
    ) -> Sequence[Character[Any]]:
        """Run the rule, and return the characters that it made."""
        operation, given = call.operation, call.given
        try:
            if budget.seconds > self.limits.max_work_seconds:
                raise self.limits.exceeded("max_work_seconds", "The earlier calls took too many seconds")
            for field, snapshot in call.snapshots:
                if snapshot not in sheets or not snapshot.startswith(operation.system + "_"):
                    raise SnapshotNotFound(field) if reachable else CacheUnavailable()
            house = self.houses.default if given.house_rules is None else self.houses.named(given.house_rules)
            judge = Judge(_cup(call), house, sheets, budget)
            call.outcome = operation.rule(given, judge)
        except Exception as error:
            call.outcome = as_refusal(error)
            return ()
        return judge.kept

    async def _store(self, kept: list[tuple[Call, str, Character[Any]]]) -> None:
        try:
            await self._sheets.store.put({snapshot: each.document.encode() for _, snapshot, each in kept})
        except CacheUnavailable as error:
            for call, _, _ in kept:
                if call.operation.needs_cache:
                    call.outcome = error
            return
        for _, snapshot, character in kept:
            character.__dict__["snapshot"] = snapshot  # frozen, but nobody has seen it yet


def _cup(call: Call) -> Cup:
    if not call.operation.rolls:
        return Cup()
    rolls, seed = call.given.rolls, call.given.seed
    if rolls is not None and seed is not None:
        at_most_one(rolls=rolls, seed=seed)
    return Cup(rolls, call.seed if seed is None else seed)


def as_refusal(error: Exception) -> FeatrollError:
    """Any failure as a coded error. A bug is INTERNAL, with the original as its cause."""
    if isinstance(error, FeatrollError):
        return error
    if isinstance(error, ValidationError) and error.errors()[0]["type"] in _PAST_A_BOUND:
        # A rule would have pushed a sheet past what a sheet can hold.
        return LimitExceeded(f"The result would not fit its field: {explain(error)}")
    bug = FeatrollError("This is a bug in featroll, not a fault in the request.")
    bug.__cause__ = error
    return bug
