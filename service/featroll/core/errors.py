"""Every refusal the service can give, each with its stable code."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeVar

from featroll.core.text import listed, one_line

T = TypeVar("T")


class FeatrollError(Exception):
    """A refusal. `detail` gives the cause, and `field` the dotted path of the input to blame."""

    code: ClassVar[str] = "INTERNAL"

    def __init__(self, detail: str, field: str | None = None, suggestions: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.detail = one_line(detail, 600)
        self.field = field and one_line(field, 200)
        self.suggestions = list(suggestions)
        self.extras: dict[str, Any] = {}

    def __str__(self) -> str:
        return f"{self.field}: {self.detail}" if self.field else self.detail

    def __reduce__(self) -> tuple[Any, ...]:
        """Subclasses take other arguments, so a copy for another process is made without them."""
        return Exception.__new__, (type(self),), self.__dict__

    def under(self, path: str) -> Self:
        """This error, blamed on the same field inside `path`."""
        self.field = one_line(".".join(filter(None, (path, self.field))), 200) or None
        return self

    def as_dict(self) -> dict[str, Any]:
        """The error as REST, GraphQL and the batch route all carry it."""
        where = {"field": self.field, "suggestions": self.suggestions}
        return {"code": self.code, "detail": self.detail} | {k: v for k, v in where.items() if v} | self.extras


class InvalidInput(FeatrollError, ValueError):
    """A wrong type, range, rank, unit or name. Being a ValueError, it may be raised in a validator."""

    code = "INVALID_INPUT"


class RuleViolation(FeatrollError):
    """Well formed, but the rules forbid it."""

    code = "RULE_VIOLATION"


class MoreRollsNeeded(FeatrollError):
    """The caller's dice ran out."""

    code = "MORE_ROLLS_NEEDED"

    def __init__(self, count: int, sides: int, purpose: str) -> None:
        super().__init__(f"Roll {count}d{sides} ({purpose}), add it to `rolls` and call again.", "rolls")
        self.extras = {"sides": sides, "count": count, "purpose": purpose}


class SnapshotNotFound(FeatrollError):
    code = "SNAPSHOT_NOT_FOUND"

    def __init__(self, field: str) -> None:
        super().__init__("That snapshot is unknown or has expired. Send the character's document.", field)


class CacheUnavailable(FeatrollError):
    code = "CACHE_UNAVAILABLE"

    def __init__(self) -> None:
        super().__init__("The snapshot cache is unavailable. Send the character's document, or try again.")


class LimitExceeded(FeatrollError, ValueError):
    """Past a documented limit, which the message names."""

    code = "LIMIT_EXCEEDED"


class NotFound(FeatrollError):
    code = "NOT_FOUND"


class BadConfiguration(FeatrollError):
    """A setting or a table is wrong. It stops the start, so it never answers a request."""

    code = "BAD_CONFIGURATION"


def need(value: T | None, field: str, why: str = "") -> T:
    """`value`, or an error that names the missing input or sheet value."""
    if value is None:
        raise InvalidInput(f"`{field}` is needed{' ' + why if why else ''}.", field)
    return value


def at_most_one(**inputs: object) -> None:
    """Refuse two inputs that say the same thing. Keywords are the fields' names in the API."""
    _any_given(inputs)


def exactly_one(**inputs: object) -> None:
    """As `at_most_one`, and refuse none of them too."""
    if not _any_given(inputs):
        raise InvalidInput(f"Give {listed(f'`{name}`' for name in inputs)}.", next(iter(inputs)))


def _any_given(inputs: dict[str, object]) -> bool:
    first = None
    for name in inputs:
        if inputs[name] is not None:
            if first:
                raise InvalidInput(f"Give only one of `{first}` or `{name}`: they say the same thing.", name)
            first = name
    return first is not None
