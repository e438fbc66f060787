"""A result's JSON, laid out for a person. It goes by the values alone, so a newer server's fields show too."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from featroll.cli.fights import chart_lines, scene_lines
from featroll.cli.terminal import BOLD, COLORS, paint, plain, unpainted, width
from featroll.cli.universal import is_universal_table, universal_table
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.tables import Row, Table
from featroll.runner.registry import declaration

_APART = ("summary", "steps", "caveats", "dice")
_DEEPEST = 12


def readable(operation: Operation, result: Json, *, snapshots: bool) -> Iterator[str]:
    """The summary, the values, the steps and the caveats. Without a server, snapshot ids are of no use."""
    yield paint(plain(result["summary"]), BOLD)
    values = {key: value for key, value in result.items() if key not in _APART}
    if is_universal_table(values.get("columns")):
        yield from ("", *universal_table(values.pop("columns")))
    if scene := result.get("scene") or result.get("view"):
        yield from ("", *scene_lines(scene, result.get("events", [])))
    elif operation.id == "scene.simulate":
        yield from ("", *chart_lines(result))
    elif lines := list(_block(_tidy(values | _dice(result.get("dice")), snapshots) or {}, 2)):
        yield from ("", *lines)
    yield from ("", paint("Steps", BOLD))
    yield from (f"  {number}. {plain(step)}" for number, step in enumerate(result["steps"], 1))
    if result["caveats"]:
        yield from ("", paint("Caveats", BOLD) + ": this rests on reconstructed or unconfirmed values in")
        for name in map(plain, result["caveats"]):
            yield f"  {name}{'' if operation.any_game else _title(operation.system, name)}"


def _title(game: str, table: str) -> str:
    try:
        return f" ({Table(declaration(game), table, Row).file.title})"
    except OSError:  # a later release's server has named it
        return ""


def _dice(dice: Any) -> Json:
    """`3d6: 4, 1, 6 (damage)`"""
    try:
        throws = []
        for (sides, purpose), alike in groupby(dice["rolls"], lambda die: (die["sides"], die["purpose"])):
            faces = [str(die["value"]) for die in alike]
            throws.append(f"{len(faces) if len(faces) > 1 else ''}d{sides}: {', '.join(faces)} ({purpose})")
        return {"dice": throws and f"{'; '.join(throws)}, {str(dice['source']).lower()}", "unusedRolls": dice["unused"]}
    except (KeyError, TypeError):
        return {"dice": dice}


def _tidy(value: Any, snapshots: bool, key: str = "", depth: int = 0) -> Any:
    """The value with every leaf as safe text, and None for what is empty."""
    if depth > _DEEPEST:
        return "..."
    if isinstance(value, list):
        return [_tidy(item, snapshots, key, depth + 1) or "-" for item in value] or None
    if not isinstance(value, dict):
        return _leaf(value, key)
    if {"text", "abbreviation"} <= value.keys():  # a rank
        return plain(value["text"])
    if "document" in value and isinstance(value.get("sheet"), dict):  # a character
        why_not = (value.get("status") or {}).get("reason")
        value = value["sheet"] | {"cannotAct": why_not, "snapshot": value.get("snapshot") if snapshots else None}
    tidied = {_label(name): _tidy(inner, snapshots, name, depth + 1) for name, inner in value.items()}
    return tidied if any(tidied.values()) else None


def _leaf(value: Any, key: str) -> str | None:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return _rounded(value)
    if key.lower().endswith("color") and value in COLORS:
        return paint(value, COLORS[value])
    return None if value is None else plain(value)


def _rounded(number: float) -> str:
    """Rounding must not show a long shot as 0, nor a near certainty as 1."""
    if 0.9999 < number < 1:
        return str(number)
    return f"{number:.3g}" if abs(number) < 0.01 else f"{number:.4f}".rstrip("0").rstrip(".")


def _label(key: str) -> str:
    return plain(re.sub("(?<=[a-z0-9])[A-Z](?![A-Z])", lambda found: f" {found[0].lower()}", key))


def _inline(value: Any) -> str | None:
    """One line for a leaf, a list of leaves or an object of those; None for anything deeper."""
    if isinstance(value, list):
        return ", ".join(value) if all(isinstance(item, str) for item in value) else None
    if isinstance(value, dict):
        parts = {key: None if isinstance(inner, dict) else _inline(inner) for key, inner in value.items() if inner}
        between = "; " if any(part and ", " in part for part in parts.values()) else ", "
        return between.join(f"{key} {part}" for key, part in parts.items()) if all(parts.values()) else None
    return str(value or "")


def _block(values: Json, indent: int) -> Iterator[str]:
    shown = {key: value for key, value in values.items() if value}
    room = max(map(_length, shown), default=0)
    for key, value in shown.items():
        label, text = " " * indent + _padded(key, room), _inline(value)
        if text is not None and (isinstance(value, str) or _length(f"{label}  {text}") <= width()):
            yield f"{label}  {text}"
        elif isinstance(value, dict):
            yield from (label, *_block(value, indent + 2))
        else:
            yield from (label, *(_table(value, indent + 2) or _listing(value, indent + 2)))


def _listing(items: list[Any], indent: int) -> Iterator[str]:
    for item in items:
        text = _inline(item)
        if text is not None and (not isinstance(item, dict) or indent + 2 + _length(text) <= width()):
            yield f"{' ' * indent}- {text}"
        else:
            first, *rest = _block(item, indent + 2) if isinstance(item, dict) else _listing(item, indent + 2)
            yield from (f"{' ' * indent}- {first[indent + 2 :]}", *rest)


def _table(items: list[Any], indent: int) -> list[str]:
    """Objects as rows under headings, or nothing if they do not fit that."""
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return []
    headings = [key for key in {key: 0 for item in items for key in item} if any(item.get(key) for item in items)]
    cells = [[_inline(item.get(key)) for key in headings] for item in items]
    if any(None in row for row in cells):
        return []
    rows = [[paint(key, BOLD) for key in headings], *([cell or "-" for cell in row] for row in cells)]
    rooms = [max(map(_length, column)) for column in zip(*rows, strict=True)]
    if indent + sum(rooms) + 2 * (len(rooms) - 1) > width():
        return []
    return [" " * indent + "  ".join(map(_padded, row, rooms)) for row in rows]


def _length(text: str) -> int:
    """How many of a terminal's cells it fills."""
    bare = unpainted(text)
    if bare.isascii():
        return len(bare)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in bare)


def _padded(text: str, room: int) -> str:
    return text + " " * (room - _length(text))
