"""What a line asks for: an operation and its fields."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from featroll.chat.party import Member
from featroll.core.model import Json


class Offer(NamedTuple):
    """A button that is shown if its line plays."""

    label: str
    text: str
    must_succeed: bool = False  # the line keeps its dice, so it is pointless if the roll still fails


@dataclass
class Request:
    """How a line's words were read: an operation by its short name, and its fields. A character is a `Member`."""

    operation: str
    fields: Json = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # sentences for the card
    takes_shift: bool = False  # the fields already count the line's shift
    then: Offer | None = None  # what the words say comes after a success
    payer: Member | None = None  # who pays for bettering a bare rank's roll

    @property
    def actor(self) -> Member | None:
        """Who acts, if it is a character."""
        actor = self.fields.get("character") or self.fields.get("attacker")
        return actor if isinstance(actor, Member) else None

    @property
    def spender(self) -> Member | None:
        return self.actor or self.payer


def as_input(value: Any) -> Any:
    """A request's fields as the API takes them."""
    if isinstance(value, Member):
        return {"document": value.sheet.to_document()}
    if isinstance(value, dict):
        return {key: as_input(item) for key, item in value.items()}
    return [as_input(item) for item in value] if isinstance(value, list) else value
