"""The games. Each folder here is one, and is loaded only when something asks for it."""

import pkgutil
from functools import cache

from featroll.core.system import System, load_system

NAMES = tuple(found.name for found in pkgutil.iter_modules(__path__) if found.ispkg)


@cache
def load(name: str) -> System:
    return load_system(f"{__name__}.{name}")
