"""Characters in operations that serve every game, where a sheet's type is not known until it is read."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from featroll.core.characters import (
    BaseSheet,
    CharacterStatus,
    Document,
    Kept,
    Reference,
    SnapshotId,
    read_envelope,
    sheet_type,
)
from featroll.core.errors import FeatrollError, InvalidInput, need
from featroll.core.game import name_of_game
from featroll.core.judge import Judge
from featroll.core.model import Json
from featroll.core.text import quoted
from featroll.core.validation import validate

GameName = Annotated[str, Field(min_length=1, max_length=30)]


class AnyCharacterInput(Reference):
    """A character of any game, in any of its three forms. A sheet or document is used without reading the cache."""

    document: Document | None = None
    """The character as an earlier result gave it."""
    snapshot: SnapshotId | None = None
    """The id of a cached copy."""
    sheet: Json | None = None
    """The character as its game's fields, such as an import gives. With `document` too, the two must agree."""
    status: CharacterStatus | None = None
    """Accepted so that a returned character can go back in whole. It is not read, but worked out afresh."""

    @model_validator(mode="after")
    def _some_form(self) -> Self:
        if self.document is None and self.snapshot is None and self.sheet is None:
            raise InvalidInput("Give the character's `document`, `snapshot` or `sheet`.")
        return self

    def to_fetch(self) -> str | None:
        return self.snapshot if self.document is None and self.sheet is None else None

    @property
    def is_bare_sheet(self) -> bool:
        """Whether nothing in it says what its game is."""
        return self.document is None and self.snapshot is None


class AnyCharacter(Kept):
    """A character of any game. Keep the document."""

    document: str
    """The character as one string of canonical JSON, which every later release can read."""
    status: CharacterStatus
    """Whether they can act, and why not."""


def game_sheet(judge: Judge, character: AnyCharacterInput, game: str | None, at: str) -> BaseSheet:
    """The sheet behind the character in the input `at`. With `game`, a character of any other is refused."""
    try:
        sheet = _sheet(judge, character, game)
    except FeatrollError as error:
        raise error.under(at) from None
    if game is not None and (own := name_of_game(type(sheet))) != game:
        raise InvalidInput(f"This character is for {quoted(own)}, not {quoted(game)}: games cannot be mixed.", at)
    judge.check(sheet, f"{at}.sheet" if character.sheet is not None else f"{at}.document.sheet")
    return sheet


def _sheet(judge: Judge, character: AnyCharacterInput, game: str | None) -> BaseSheet:
    if (snapshot := character.to_fetch()) is not None:
        if not isinstance(found := judge.snapshot(snapshot), BaseSheet):
            raise InvalidInput("This is a scene's snapshot, not a character's.", "snapshot")
        return found
    opened = None
    if character.document is not None:
        try:
            game = read_envelope(character.document).system
            opened = sheet_type(judge.installed.game(game, "")).from_document(character.document)
        except FeatrollError as error:
            raise error.under("document") from None
    if character.sheet is None:
        return need(opened, "document")
    kind = sheet_type(judge.installed.game(game or (character.snapshot or "").partition("_")[0], "snapshot"))
    try:
        sheet = validate(kind, character.sheet)
    except FeatrollError as error:
        raise error.under("sheet") from None
    if opened and opened.to_document() != sheet.to_document():
        raise InvalidInput("`sheet` and `document` disagree: send only the one you mean.", "document")
    return sheet


def keep_any(judge: Judge, sheet: BaseSheet) -> AnyCharacter:
    """As `Judge.keep`, for a scene. A sheet is measured when it joins, so its wounds can never stop a fight."""
    character = AnyCharacter(snapshot=None, document=sheet.to_document(), status=judge.status_of(sheet))
    judge.store(name_of_game(type(sheet)), character.document, sheet, character)
    return character
