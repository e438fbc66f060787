"""The docstrings under a model's fields.

pydantic can read them as each class is made, but that is a third of the time that a game takes to load, and only the
schemas and the help need them.
"""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from pydantic import BaseModel


def description_of(model: type[BaseModel], name: str) -> str:
    """On one line. A subclass that only narrows a field keeps its parent's."""
    written = (_in_module(base.__module__).get(f"{base.__qualname__}.{name}") for base in model.__mro__[:-2])
    return " ".join((model.model_fields[name].description or next(filter(None, written), "")).split())


@cache
def _in_module(name: str) -> dict[str, str]:
    try:
        return dict(_docstrings(ast.parse(inspect.getsource(sys.modules[name])).body, ""))
    except (OSError, TypeError):  # it was made at a prompt, or installed without its source
        return {}


def _docstrings(body: list[ast.stmt], path: str) -> Iterator[tuple[str, str]]:
    for node in body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            yield from _docstrings(node.body, f"{path}{node.name}.{'<locals>.' * isinstance(node, ast.FunctionDef)}")
    for pair in pairwise(body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                yield path + name, text
