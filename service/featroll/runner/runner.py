"""Running calls. Nothing here waits: whoever runs a call brings the sheets of the snapshots that it names."""

from featroll.core.budget import Budget
from featroll.core.common import SnapshotInput
from featroll.core.dice import Cup
from featroll.core.errors import CacheUnavailable, InvalidInput, SnapshotNotFound, at_most_one
from featroll.core.game import Game
from featroll.core.judge import HouseRules, Judge, Stored
from featroll.core.limits import Limits
from featroll.core.operation import sheets_in, snapshots_in
from featroll.core.text import nearest, quoted
from featroll.core.validation import validate
from featroll.runner.calls import Call, as_refusal
from featroll.runner.ceilings import check_ceilings, has_ceilings
from featroll.runner.house_rules import Houses
from featroll.runner.registry import declaration, game_names, is_game


class Runner:
    """With `by_name`, inputs may have their Python names too."""

    def __init__(self, limits: Limits, houses: Houses, *, by_name: bool = False) -> None:
        self.limits = limits
        self.houses = houses
        self._by_name = by_name
        self._has_ceilings = has_ceilings(limits)

    def game(self, name: str, field: str) -> Game:
        if not is_game(name):
            raise InvalidInput(f"There is no game {quoted(name)}.", field, nearest(name, game_names()) or game_names())
        return declaration(name)

    def house(self, name: str | None) -> HouseRules:
        return self.houses.default if name is None else self.houses.named(name)

    def read(self, call: Call) -> None:
        """Validate a call's input, and find the snapshots that it names. A fault becomes its answer."""
        try:
            given = validate(call.operation.input, call.data, by_name=self._by_name)
            if self._has_ceilings:
                check_ceilings(call.data, self.limits)
        except Exception as error:
            call.answer = as_refusal(error)
            return
        call.given = given
        call.reads = [("snapshot", given.snapshot)] if isinstance(given, SnapshotInput) else snapshots_in(given)

    def apply(self, call: Call, sheets: dict[str, Stored], budget: Budget, *, cache_is_up: bool = True) -> None:
        """Answer a call that was read. The characters that it makes join `sheets`, since a later call may name one."""
        operation, given = call.operation, call.given
        if given is None:
            return
        try:
            budget.begin_call(operation.time_limit)
            for field, snapshot in call.reads:
                if snapshot not in sheets or not operation.may_read(snapshot):
                    raise SnapshotNotFound(field) if cache_is_up else CacheUnavailable()
            judge = Judge(_cup(call), self.house(given.house_rules), sheets, budget, self)
            judge.takes_notes = call.wants_steps
            for field, sheet in sheets_in(given):
                judge.check(sheet, field)
            call.given = None
            call.answer = operation.rule(given, judge)
            call.made = judge.new_snapshots
            for each in call.made:
                sheets[each.snapshot] = each.value
        except Exception as error:
            call.answer = as_refusal(error)


def _cup(call: Call) -> Cup:
    if not call.operation.rolls:
        return Cup()
    rolls, seed = call.given.rolls, call.given.seed
    if rolls is not None:
        at_most_one(rolls=rolls, seed=seed)
    return Cup(rolls, call.seed if seed is None else seed)
