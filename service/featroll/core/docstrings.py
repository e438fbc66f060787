"""The docstrings under a class's fields, which Python itself discards.

pydantic or `ast` can read them too, but take a large part of start-up to do it. The formatter keeps the source regular
enough for a pattern, and a test fails on any field that it leaves undescribed.
"""

import inspect
import re
import sys
from functools import cache
from pathlib import Path

_CLASS_OR_FIELD = re.compile(
    r"^class (?P<owner>\w+)"
    r'|^    (?P<name>\w+): .*\n(?:(?: {8}| {4}[\])]).*\n)*    """(?P<text>(?s:.*?))"""',
    re.MULTILINE,
)


def field_docstring(model: type, name: str) -> str:
    """The docstring of a field, on one line, from the nearest class that gives it one."""
    for base in model.__mro__:
        if base.__module__.startswith("featroll.") and (text := _in_module(base.__module__).get((base.__name__, name))):
            return text
    return ""


@cache
def _in_module(module: str) -> dict[tuple[str, str], str]:
    found, owner = {}, ""
    for match in _CLASS_OR_FIELD.finditer(Path(inspect.getfile(sys.modules[module])).read_text("utf-8")):
        owner = match["owner"] or owner
        if match["name"]:
            found[owner, match["name"]] = " ".join(match["text"].split())
    return found
