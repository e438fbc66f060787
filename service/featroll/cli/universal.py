"""A Universal Table as the books print it: rolls down the side, columns across, a color in each cell."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from featroll.cli.terminal import BOLD, COLORS, paint, plain
from featroll.core.model import Json

_RISING = ("green", "yellow", "red")


def is_universal_table(columns: Any) -> bool:
    def is_column(column: Any) -> bool:
        starts = column.get("thresholds") if isinstance(column, dict) else None
        return isinstance(starts, dict) and {*_RISING} <= starts.keys() and all(type(n) is int for n in starts.values())

    return isinstance(columns, list) and bool(columns) and all(map(is_column, columns))


def universal_table(columns: list[Json]) -> Iterator[str]:
    """Rolls that read alike in every column share a row. Each cell is lettered, so color is never needed."""
    headings = [_heading(column) for column in columns]
    yield paint("  Roll " + "".join(_cell(heading, heading) for heading in headings), BOLD)
    used = set()
    for colors, alike in groupby(range(1, 101), lambda roll: [_color(c["thresholds"], roll) for c in columns]):
        first, *more = alike
        rolls = f"{first:02}-{more[-1]:02}" if more else f"{first:02}"
        cells = (paint(_cell(color[0], over), COLORS[color]) for color, over in zip(colors, headings, strict=True))
        yield f"{rolls:>6} {''.join(cells)}"
        used.update(colors)
    legend = (f"{paint(f' {color[0]} ', style)} {color.title()}" for color, style in COLORS.items() if color in used)
    yield from ("", " " * 7 + "  ".join(legend))


def _cell(text: str, heading: str) -> str:
    return f" {text:^{max(len(heading), 2)}}"


def _heading(column: Json) -> str:
    """A column is a shift in one game and a rank in another."""
    name = column.get("column", column.get("rank"))
    if isinstance(name, int):
        return f"{name:+}" if name else "0"
    return plain(name.get("abbreviation") if isinstance(name, dict) else name)


def _color(thresholds: dict[str, int], roll: int) -> str:
    if roll <= thresholds.get("blue", 0):
        return "BLUE"
    return next((color.upper() for color in reversed(_RISING) if roll >= thresholds[color]), "WHITE")
