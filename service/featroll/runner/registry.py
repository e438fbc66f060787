"""Finding operations by name."""

from functools import cache

from featroll import systems
from featroll.core.errors import InvalidInput
from featroll.core.operation import Operation
from featroll.core.system import System
from featroll.core.text import nearest, quoted


def all_systems() -> list[System]:
    return [systems.load(name) for name in systems.NAMES]


def all_operations() -> list[Operation]:
    return [operation for system in all_systems() for operation in system.operations.values()]


@cache
def operations_by_field() -> dict[str, Operation]:
    return {operation.field: operation for operation in all_operations()}


def find_operation(name: str) -> Operation:
    """The operation called `nth.payDebt`. Only its own game is loaded."""
    system, _, short = name.partition(".")
    if system in systems.NAMES and (operation := systems.load(system).operations.get(short)):
        return operation
    known = [operation.id for operation in all_operations()]
    raise InvalidInput(f"There is no operation {quoted(name)}.", "op", nearest(name, known))
