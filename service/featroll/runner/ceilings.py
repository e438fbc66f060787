"""An operator's own ceilings on strings, lists and integers, below those of the schema."""

from typing import Any

from featroll.core.limits import Limits

_OWN_LIMIT = frozenset({"document", "text"})  # these have limits of their own


def has_ceilings(limits: Limits) -> bool:
    return bool(limits.max_string_length or limits.max_list_length or limits.max_integer)


def check_ceilings(value: Any, limits: Limits, path: str = "") -> None:
    """`value` has passed validation, so it is small and shallow."""
    if isinstance(value, str) and len(value) > (limits.max_string_length or len(value)):
        raise limits.exceeded("max_string_length", "Too many characters", path)
    if isinstance(value, int) and abs(value) > (limits.max_integer or abs(value)):
        raise limits.exceeded("max_integer", "The number is too large", path)
    if isinstance(value, list) and len(value) > (limits.max_list_length or len(value)):
        raise limits.exceeded("max_list_length", "Too many items", path)
    if isinstance(value, list | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if key not in _OWN_LIMIT:
                check_ceilings(item, limits, f"{path}.{key}".lstrip("."))
