"""The docstrings under a class's fields, which Python itself discards.

pydantic can read them too, but does so for every class as it is defined, which is most of the cost of loading a game.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path


def field_docstring(model: type, name: str) -> str:
    """The docstring of a field, on one line, from the nearest class that gives it one."""
    for base in model.__mro__:
        if base.__module__.startswith("featroll.") and (text := _in_module(base.__module__).get((base.__name__, name))):
            return text
    return ""


@cache
def _in_module(module: str) -> dict[tuple[str, str], str]:
    found = {}
    for kind in ast.parse(Path(inspect.getfile(sys.modules[module])).read_bytes()).body:
        for pair in pairwise(kind.body) if isinstance(kind, ast.ClassDef) else ():
            match kind, *pair:
                case ast.ClassDef(owner), ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[owner, name] = " ".join(text.split())
    return found
