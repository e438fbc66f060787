"""A line about a fight, parts of which only the Judge may hear."""

from featroll.core.text import worded


class Words:
    """A template and its values, as a note is. A value may be `Words` in its turn, or a `Secret`."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, *values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        """All of it, for the Judge."""
        return worded(self.template, self.values)

    def public(self) -> str:
        return worded(self.template, tuple(each.public() if isinstance(each, Words) else each for each in self.values))


class Secret(Words):
    """What the table cannot see, such as a rank or the points that someone has left.

    The line must read well without it: `Words("{} takes {}{}.", victim, 12, Secret(", and has {} left", 30))`.
    """

    __slots__ = ()

    def public(self) -> str:
        return ""


Line = str | Words


def public(line: Line) -> str:
    return line if isinstance(line, str) else line.public()
