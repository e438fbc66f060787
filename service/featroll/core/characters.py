"""A character's three forms: the typed sheet, its canonical document, and the id of its snapshot."""

import hashlib
from typing import Annotated, ClassVar, Generic, Self, TypeVar

from pydantic import Field, model_validator

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.game import Game, name_of_game
from featroll.core.json import NotJson, as_json, from_json
from featroll.core.model import Json, Model, Name
from featroll.core.text import quoted
from featroll.core.validation import validate

Document = Annotated[str, Field(max_length=250_000)]
_Points = Annotated[int, Field(ge=-(10**9), le=10**9)]
SnapshotId = Annotated[str, Field(max_length=200)]


class ClientId(Model):
    """A client's own name for a character, such as a token's id."""

    name: Name
    """What kind of id it is, such as `foundry.actor`."""
    value: Name
    """The id."""


class BaseSheet(Model):
    """What every game's `Sheet` extends. A field's default never changes: documents leave defaults out."""

    listed_last = ("notes", "client_ids")
    format: ClassVar[int] = 1
    example: ClassVar[Json]

    name: Name
    """The character's name."""
    notes: Annotated[str, Field(max_length=20_000)] | None = None
    """Free text, which may have several lines. No rule reads it."""
    client_ids: Annotated[list[ClientId], Field(max_length=10)] = []
    """Your own ids for the character. No rule reads them."""

    @classmethod
    def migrate(cls, sheet: Json, format: int) -> Json:
        """A sheet stored in an earlier `format`, in today's. A game that raises its format overrides this."""
        return sheet

    def to_document(self) -> str:
        sheet = self.model_dump(mode="json", exclude_defaults=True)
        envelope = {"system": name_of_game(type(self)), "format": self.format, "sheet": sheet}
        return as_json(envelope, sort_keys=True)

    @classmethod
    def from_document(cls, document: str) -> Self:
        return cls._from_envelope(read_envelope(document))

    @classmethod
    def from_stored(cls, stored: Json) -> Self:
        """As `from_document`, for a document that is part of a larger one."""
        return cls._from_envelope(validate(_Envelope, stored))

    @classmethod
    def _from_envelope(cls, stored: "_Envelope") -> Self:
        if stored.system != name_of_game(cls):
            raise InvalidInput(f"This character is for {quoted(stored.system)}, not {quoted(name_of_game(cls))}.")
        if not 1 <= stored.format <= cls.format:
            raise InvalidInput(f"This release reads formats up to {cls.format}, and the document has another.")
        try:
            return validate(cls, cls.migrate(stored.sheet, stored.format))
        except FeatrollError as error:
            raise error.under("sheet") from None


def sheet_type(game: Game) -> type[BaseSheet]:
    kind: type[BaseSheet] = game.part("sheet", "Sheet")
    return kind


class _Envelope(Model):
    system: str
    format: int
    sheet: Json


def read_envelope(document: str) -> _Envelope:
    try:
        return validate(_Envelope, from_json(document))
    except (NotJson, FeatrollError):
        raise InvalidInput("This is not a character document: send one just as it was given.") from None


def snapshot_id(system: str, document: str) -> str:
    return f"{system}_{hashlib.sha256(document.encode()).hexdigest()[:32]}"


S = TypeVar("S", bound=BaseSheet)


class Meter(Model):
    """A store of points, such as Health, STUN, END or Karma."""

    name: Name
    """What the game calls it."""
    current: _Points
    """The points that are left. In some games they can fall below 0."""
    full: _Points | None
    """The points when unhurt. Null where there is no such figure."""


class CharacterStatus(Model):
    """Whether a character can act. It is worked out from the sheet, and never stored."""

    can_act: bool
    """Whether they can take any action at all."""
    condition: Name | None = None
    """What stops them, such as UNCONSCIOUS, TAKEN_OUT or DEAD. Null when they can act."""
    reason: Annotated[str, Field(max_length=600)] | None = None
    """The same in a sentence."""
    meters: Annotated[list[Meter], Field(max_length=20)] = []
    """Current points that cannot be read straight off the sheet, such as HERO's STUN, BODY and END."""
    notes: Annotated[list[Annotated[str, Field(max_length=600)]], Field(max_length=200)] = []
    """What else is worth knowing of them just now, a sentence each, such as that a Force Field is off."""


CAN_ACT = CharacterStatus(can_act=True)


class Kept(Model):
    """Something in a result that is also put in the cache."""

    snapshot: str | None
    """The id of its cached copy, which expires when unused. Null when the cache is down."""
    document: str


class Reference(Model):
    """Something in an input that may have to be read from the cache."""

    def to_fetch(self) -> str | None:
        """The snapshot's id, unless the thing itself was sent too."""
        raise NotImplementedError


class Character(Kept, Generic[S]):
    """A character, in all three forms. Keep the document."""

    sheet: S
    """The character as typed fields."""
    document: str
    """The character as one string of canonical JSON, which every later release can read."""
    status: CharacterStatus
    """Whether they can act, and why not."""


class SheetOrDocument(Model, Generic[S]):
    sheet: S | None = None
    """The character as typed fields."""
    document: Document | None = None
    """The character as an earlier result gave it. With `sheet` too, the two must agree."""

    @model_validator(mode="after")
    def _open_document(self) -> Self:
        if self.document is not None:
            try:
                opened = self.sheet_type().from_document(self.document)
            except FeatrollError as error:
                raise error.under("document") from None
            if self.sheet is not None and self.sheet.to_document() != opened.to_document():
                raise InvalidInput("`sheet` and `document` disagree: send only the one you mean.", "document")
            self.__dict__["sheet"] = opened
        return self

    @classmethod
    def sheet_type(cls) -> type[S]:
        return cls.__pydantic_generic_metadata__["args"][0]  # type: ignore[no-any-return]


class CharacterInput(SheetOrDocument[S], Reference, Generic[S]):
    """A character, in any of its three forms. A sheet or document is used without reading the cache."""

    snapshot: SnapshotId | None = None
    """The id of a cached copy."""
    status: CharacterStatus | None = None
    """Accepted so that a returned character can go back in whole. It is not read, but worked out afresh."""

    @model_validator(mode="after")
    def _some_form(self) -> Self:
        if self.sheet is None and self.snapshot is None:
            raise InvalidInput("Give the character's `snapshot`, `sheet` or `document`.")
        return self

    def to_fetch(self) -> str | None:
        return self.snapshot if self.sheet is None else None
