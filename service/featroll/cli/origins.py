"""Which file each combatant came from. A scene's document names no file, so `FILE.files` beside a saved fight does."""

import os
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from featroll.cli.characters import as_json, document_in, document_of, is_same_character, json_in, name_in
from featroll.cli.files import content_of, real_path
from featroll.core.errors import FeatrollError
from featroll.core.model import Json, Model
from featroll.core.validation import validate


class Origin(NamedTuple):
    """A combatant's own file, and the document that it held when the fight began, or "" if that is not known."""

    path: Path
    document: str


class _SavedOrigin(Model):
    file: str  # from the saved fight's folder, so that the folder can move
    document: str


class _Record(Model):
    format: Annotated[int, Field(ge=1, le=1)]
    combatants: dict[str, _SavedOrigin]


def record_path(saved: Path) -> Path:
    return saved.with_name(f"{saved.name}.files")


def record_text(origins: dict[str, Origin], saved: Path) -> str:
    def entry(origin: Origin) -> Json:
        file = os.path.relpath(origin.path, saved.parent) if origin.path.drive == saved.drive else origin.path
        return {"file": Path(file).as_posix(), "document": origin.document}

    return as_json({"format": 1, "combatants": {id: entry(each) for id, each in origins.items()}}).decode()


def record_in(content: bytes) -> _Record | None:
    try:
        return validate(_Record, json_in(content))
    except FeatrollError:
        return None


def origins_of(saved: Path, scene: Json) -> dict[str, Origin]:
    """With no record, a combatant's file is the one beside the fight that is named by their id and holds them."""
    game, origins = scene["game"], {}
    record = record_in(_readable(record_path(saved)))
    for each in scene["combatants"]:
        id, now = each["id"], each["character"]["document"]
        if record is None:
            path = real_path(saved.parent / Path(f"{id}.json").name)
            first = now if document_in(_readable(path), game) == now else ""
        elif known := record.combatants.get(id):
            path, first = real_path(saved.parent / known.file), document_of({"document": known.document}, game)
        else:
            continue
        held = first or document_in(_readable(path), game)
        if name_in(held) and is_same_character(held, now):
            origins[id] = Origin(path, first)
    return origins


def _readable(path: Path) -> bytes:
    try:
        return content_of(path) if path.is_file() else b""
    except OSError:
        return b""
