"""What a card shows of a result that is a list, or a whole character."""

import re
from collections.abc import Iterator
from typing import Any

from featroll.chat.played import Played
from featroll.core.model import Json

_LISTS = ("powers", "items", "sheets", "order")
_MOST_LISTED = 12
_TELLING = ("price", "description", "notes", "category", "duration", "total", "initiative", "segment")
_UNSHOWN = ("name", "base", "clientIds")


def listing(played: Played) -> Iterator[str]:
    result = played.result
    made = [sheet for member, sheet in played.changed if member is None]
    for sheet in made:
        yield from sheet_in_words(sheet.model_dump(mode="json", exclude_defaults=True))
    if choices := [choice["field"] for choice in result.get("choices", ())]:
        yield f"A player may choose these before rolling, as `field=value`: {', '.join(choices)}."
    yield from result.get("warnings", ())
    for rows in (result[key] for key in _LISTS if not made and isinstance(result.get(key), list)):
        for row in rows[:_MOST_LISTED]:
            facts = [_fact(key, row[key]) for key in _TELLING if row.get(key) not in (None, "")]
            if (said := f"{row['name']}: {'; '.join(facts)}") != result["summary"]:
                yield said
        if len(rows) > _MOST_LISTED:
            yield f"There are {len(rows) - _MOST_LISTED:,} more."


def _fact(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return str(value["name"])
    return f"{key} {value}" if isinstance(value, int) else value.lower() if value.isupper() else str(value)


def sheet_in_words(sheet: Json) -> Iterator[str]:
    """A line for each part of any game's sheet."""
    return (f"{_as_words(key)}: {_part(value)}" for key, value in sheet.items() if key not in _UNSHOWN and _part(value))


def _as_words(key: str) -> str:
    return re.sub("([A-Z])", r" \1", key).capitalize()


def _part(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_part, value))
    if isinstance(value, dict) and (name := value.get("name") or value.get("power")):
        figure = next((value[key] for key in ("rank", "dice", "amount", "dots", "score") if key in value), "")
        return f"{name} {figure}".strip()
    if isinstance(value, dict):
        return ", ".join(f"{_as_words(key)} {_part(item)}" for key, item in value.items())
    return "yes" if value is True else str(value)
