"""The forms that a character is kept in: a document, a sheet, or an earlier command's output."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from featroll.core.characters import read_envelope, sheet_type
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.model import Json
from featroll.core.text import decode, listed, nearest, quoted
from featroll.core.validation import validate
from featroll.runner.registry import declaration, game_names

_FORMS = {"snapshot", "sheet", "document"}
_DEEPEST = 6


def as_character(value: Any, key: str, which: str) -> Json:
    """Any form that a character is kept in, as the API takes it."""
    if isinstance(value, str):  # a document, still in its JSON quotes
        return {"document": value}
    if not isinstance(value, dict):
        raise InvalidInput("This is not a character: give a document, a sheet, or an earlier command's JSON.")
    if _is_output(value):
        found = dict(characters_in_result(value))
        return choose(found, which or (key if key in value else ""), "add #{} to the file's name")
    if which:
        raise InvalidInput(f"#{which} picks a character out of a command's JSON, and this is a single character.")
    if {"system", "format"} <= value.keys():
        return {"document": as_json(value).decode()}
    return value if value and value.keys() <= {*_FORMS, "status"} else {"sheet": value}


def characters_in_result(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, Json]]:
    """Each character or bare sheet in a result's JSON, with its dotted path."""
    if isinstance(value, dict) and path and value.keys() >= _FORMS:
        yield ".".join(path), {form: value[form] for form in sorted(_FORMS)}
    elif isinstance(value, dict) and (path[-1:] == ("sheet",) or path[-2:-1] == ("sheets",)):
        yield ".".join(path), {"sheet": value}
    elif isinstance(value, dict | list) and len(path) < _DEEPEST:
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from characters_in_result(inner, (*path, str(step)))


def choose(found: dict[str, Json], which: str, how: str) -> Json:
    """The character called `which`, or else the only one. `how` tells the user how to pick."""
    if not found:
        raise InvalidInput("The result holds no character: none was given, or none was changed.")
    if which in found or (not which and len(found) == 1):
        return found[which or next(iter(found))]
    names = listed([*found][:5] + ([f"{len(found) - 5:,} more"] if len(found) > 5 else []), "and")
    if which:
        raise InvalidInput(
            f"The result has no character {quoted(which)}: it has {names}.", None, nearest(which, found, 1)
        )
    raise InvalidInput(f"The result holds {names}. To pick one, {how.format(next(iter(found)))}.")


def as_json(value: Any) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:
        raise InvalidInput("The JSON is nested too deeply, or the text is not valid Unicode.") from None


def json_in(content: bytes) -> Any:
    """A file's JSON, or None if it has none."""
    try:
        return orjson.loads(decode(content))
    except ValueError:
        return None


def lone_character(content: bytes) -> Json | None:
    """The character in a file that holds nothing else worth keeping. An import's output holds more, even of one."""
    value = json_in(content)
    try:
        character = as_character(value, "", "")
    except FeatrollError:
        return None
    if _is_output(value) and not any(
        path in value and each.get("document") for path, each in characters_in_result(value)
    ):
        return None
    return character


def document_of(character: Json, game: str) -> str:
    """The canonical document, by which two forms of one character compare equal.

    A document that this release cannot read, such as a newer server's, comes back as it is. Such a sheet has none.
    """
    document = character.get("document")
    with suppress(FeatrollError):
        if isinstance(document, str) and game in game_names():
            return sheet_type(declaration(game)).from_document(document).to_document()
        if "sheet" in character and game in game_names():
            return validate(sheet_type(declaration(game)), character["sheet"]).to_document()
    return document if isinstance(document, str) else ""


def document_in(content: bytes, game: str) -> str:
    """The document of a file's lone character, or "" for any other file."""
    return document_of(lone_character(content) or {}, game)


def name_in(document: str) -> str | None:
    """Whose document it is. None for anything else, such as a scene's."""
    try:
        return str(read_envelope(document).sheet.get("name"))
    except FeatrollError:
        return None


def is_same_character(one: str, other: str) -> bool:
    """Whether two characters' documents have one game and one name."""
    games = {read_envelope(each).system for each in (one, other)}
    names = {str(name_in(each)).strip().casefold() for each in (one, other)}
    return len(games) == len(names) == 1


def _is_output(value: Any) -> bool:
    return isinstance(value, dict) and {"summary", "steps"} <= value.keys()
