"""A result as REST's JSON: what `model_dump_json` gives, in half the time."""

from collections.abc import Callable
from functools import cache
from typing import Any

import orjson

from featroll.core.model import Json, Model
from featroll.core.shapes import members


def render(answer: object) -> bytes:
    """A result, or plain data with results in it."""
    return orjson.dumps(answer, _as_fields)


def _as_fields(model: Model) -> Json:
    return _reader(type(model))(model)


@cache
def _reader(model: type[Model]) -> Callable[[Model], Json]:
    fields = members(model).values()
    keys = {member.name: member.key for member in fields}
    written = [member.key for member in fields if member.shape.item.kind == "string" and member.shape.item.of]
    if not written and all(name == key for name, key in keys.items()):
        return vars

    def read(result: Model) -> Json:
        values = {keys[name]: value for name, value in vars(result).items()}
        for key in written:
            values[key] = _as_text(values[key])
        return values

    return read


def _as_text(value: Any) -> Any:
    if type(value) is list:
        return [_as_text(item) for item in value]
    return None if value is None else str(value)
