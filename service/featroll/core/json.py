"""The one place where the rules read and write JSON."""

from typing import Any

import orjson

NotJson = orjson.JSONDecodeError


def from_json(text: str) -> Any:
    return orjson.loads(text)


def as_json(value: Any, *, sort_keys: bool = False) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS if sort_keys else None).decode()
