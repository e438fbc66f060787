"""Running one call in this process, for the library and the command line."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from featroll.core.budget import Budget
from featroll.core.errors import FeatrollError
from featroll.core.limits import Limits
from featroll.core.operation import Operation, Result
from featroll.runner.calls import Call, documents_of
from featroll.runner.house_rules import Houses
from featroll.runner.runner import Runner
from featroll.runner.sheets import Sheets
from featroll.snapshots.memory import MemoryStore

_A_DAY = 86_400


class LocalRunner:
    """Its snapshots are in memory, so it never waits and needs no event loop."""

    def __init__(self, house_rules: Path | None, limits: Limits, *, by_name: bool = False) -> None:
        self._runner = Runner(limits, Houses(house_rules), by_name=by_name)
        self._store = MemoryStore(_A_DAY)
        self._sheets = Sheets(_A_DAY)

    def run(self, operation: Operation, fields: Any, on_progress: Callable[[int, int], None] | None = None) -> Result:
        call, budget = Call(operation, fields), Budget(self._runner.limits)
        budget.on_progress = on_progress
        self._runner.read(call)
        wanted = [snapshot for _, snapshot in call.reads if operation.may_read(snapshot)]
        self._runner.apply(call, self._sheets.opened(wanted, self._store.read(wanted)), budget)
        if isinstance(call.answer, FeatrollError):
            raise call.answer
        self._store.write(*documents_of(call))
        call.show_snapshots()
        return call.answer
