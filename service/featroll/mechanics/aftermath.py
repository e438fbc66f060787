"""What an action leaves behind, as data: the states and shifts that it causes, and the calls that must follow."""

from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypedDict, TypeVar

from pydantic_core import to_jsonable_python

from featroll.core.model import Json, Model, camel
from featroll.mechanics.ranks import BaseRank


class BaseFollowUp(Model):
    """What each game's `FollowUp` extends, with its own `Who` and `When`."""

    operation: str
    """The operation, such as `nth.resist`."""
    input: Json
    """Its input. Add the latest `character` for `who`, or their bare values, and your dice."""
    who: str
    """Whom it is for."""
    when: str
    """When it is due."""
    days: int | None = None
    """With LATER: how many days from now, where the rules say."""
    optional: bool = False
    """Whether the players may pass it up."""
    reason: str
    """What it is, in a few words for a prompt."""

    @classmethod
    def of(cls, operation: str, who: str, when: str, reason: str, /, **fields: Any) -> Self:
        """`operation` is an id such as `nth.resist`, and keywords are its inputs. Those that are None are left out."""
        written = {
            camel(name): str(value) if isinstance(value, BaseRank) else to_jsonable_python(value)
            for name, value in fields.items()
            if value is not None
        }
        return cls(operation=operation, input=written, who=who, when=when, reason=reason)


C = TypeVar("C", bound=Model)
F = TypeVar("F", bound=BaseFollowUp)


class AftermathFields(TypedDict, Generic[C, F]):
    effects: list[C]
    follow_ups: list[F]


@dataclass(slots=True)
class Aftermath(Generic[C, F]):
    """Gathers a result's `effects` and `followUps` as a rule runs."""

    effects: list[C] = field(default_factory=list)
    follow_ups: list[F] = field(default_factory=list)

    def then(self, step: F) -> None:
        if step not in self.follow_ups:
            self.follow_ups.append(step)

    def fields(self) -> AftermathFields[C, F]:
        return {"effects": self.effects, "follow_ups": self.follow_ups}
