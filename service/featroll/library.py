"""The rules as a Python library: no server, no event loop."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from featroll import systems
from featroll.core.characters import Character
from featroll.core.errors import FeatrollError
from featroll.core.limits import Limits
from featroll.core.model import camel
from featroll.runner.house_rules import Houses
from featroll.runner.registry import find_operation
from featroll.runner.runner import Call, Runner
from featroll.snapshots.memory import MemoryStore

_A_DAY = 86_400


class Rules:
    """Every game's operations. One instance may be shared between threads.

    >>> Rules().nth.feat(rank="Good", intensity="Good", rolls=[51]).color.value
    'GREEN'

    `house_rules` is a folder of house tables. Snapshots live in the instance, for a day after their last use.
    """

    def __init__(self, house_rules: str | PathLike[str] | None = None) -> None:
        houses = Houses(None if house_rules is None else Path(house_rules))
        self._runner = Runner(MemoryStore(_A_DAY), Limits(), houses, by_name=True)
        self._lock = threading.Lock()

    def call(self, operation: str, fields: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Run `nth.payDebt` and the like on the API's JSON, and return the API's JSON. Raises FeatrollError."""
        return self._run(operation, **fields or {}).model_dump(mode="json")  # type: ignore[no-any-return]

    def __getattr__(self, system: str) -> "_Game":
        if system not in systems.NAMES:
            raise AttributeError(f"There is no game {system!r}. There are: {', '.join(systems.NAMES)}.")
        return _Game(self, system)

    def _run(self, operation: str, /, **fields: Any) -> Any:
        call = Call(find_operation(operation), _plain(fields))
        with self._lock:
            # The memory store never waits, so the run needs no event loop, and works inside one.
            for _ in self._runner.run([call]).__await__():
                pass
        if isinstance(call.outcome, FeatrollError):
            raise call.outcome
        return call.outcome


class _Game:
    def __init__(self, rules: Rules, system: str) -> None:
        self._rules = rules
        self._system = system

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_") or camel(name) not in systems.load(self._system).operations:
            raise AttributeError(f"{self._system} has no operation {name!r}.")
        return partial(self._rules._run, f"{self._system}.{camel(name)}")


def _plain(value: Any) -> Any:
    """`value`, with each character from an earlier result in the form that an input takes."""
    if isinstance(value, Character):
        return {"sheet": value.sheet}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value
