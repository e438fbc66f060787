"""The states that a combatant can be in. Each is a class of its game's own, with its own fields."""

import re
from dataclasses import dataclass, field
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Self, dataclass_transform

# The two kinds of field that the Judge can give. A state has at most one of each.
Amount = Annotated[int, "amount"]
Other = Annotated[str | None, "other"]  # another combatant's id


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Declared:
    def __init_subclass__(cls) -> None:
        if get_annotations(cls):
            dataclass(frozen=True)(cls)


class State(_Declared):
    """A game declares each of its states like this:

        class PartlyHeld(State):
            label, until = "Partly held by {holder}, at {grip:+}CS", "until they escape"
            holder: Other = None
            grip: Amount = 0

    Saved scenes hold its name, PARTLY_HELD, so that may not change.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    until: ClassVar[str]  # how long it lasts when it has no last round
    lasting: ClassVar[bool] = False  # it is kept on the sheet, and outlives the scene
    obeys: ClassVar[bool] = False  # they fight for its other combatant, for as long as that one stands
    secret: ClassVar[bool] = False  # other sides cannot tell that they are in it
    amount_field: ClassVar[str | None] = None
    other_field: ClassVar[str | None] = None
    more_fields: ClassVar[tuple[str, ...]] = ()  # plain `int` fields, which only the rules set

    last_round: int | None = field(default=None, kw_only=True)  # it ends by itself when this round does
    until_turn_of: str | None = field(default=None, kw_only=True)  # or when this combatant's next turn begins
    title: str = field(default="", kw_only=True)  # the Judge's name for one of their own

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.name = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).upper()
        for name, kind in get_annotations(cls).items():
            if kind == Amount:
                cls.amount_field = name
            elif kind == Other:
                cls.other_field = name
            elif kind is int:
                cls.more_fields += (name,)

    @classmethod
    def given(cls, amount: int | None, other: str | None, last_round: int | None, **rest: Any) -> Self:
        """A state from the Judge's terms, which are also a document's."""
        fields: dict[str | None, Any] = {cls.amount_field: amount or 0, cls.other_field: other}
        return cls(**{name: value for name, value in fields.items() if name}, last_round=last_round, **rest)

    def terms(self) -> tuple[int, str | None]:
        """What `given` would take."""
        return getattr(self, self.amount_field) if self.amount_field else 0, self.other

    @property
    def other(self) -> str | None:
        """The id of the other combatant whom it concerns. It ends if they leave."""
        return getattr(self, self.other_field) if self.other_field else None


class JudgesOwn(State):
    """A state that the Judge has named. No rule reads it."""

    label, until = "{title}", "until the Judge ends it"


def by_name(*kinds: type[State]) -> dict[str, type[State]]:
    return {kind.name: kind for kind in kinds}
