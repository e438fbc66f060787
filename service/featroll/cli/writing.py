"""Writing characters to files. A file holds either all of its old content or all of the new."""

import os
import re
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path

from featroll import systems
from featroll.cli.arguments import WRITE, Misuse
from featroll.cli.reading import characters_in_result, choose
from featroll.core.errors import FeatrollError
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.shapes import members
from featroll.core.text import nearest, quoted
from featroll.core.validation import validate


class NotWritten(FeatrollError):
    """It carries the documents that were to be written, since the roll that made them cannot be had again."""

    code = "NOT_WRITTEN"

    def __init__(self, detail: str, documents: Sequence[str] = ()) -> None:
        super().__init__(detail, WRITE.name)
        self.extras = {"documents": list(documents)} if documents else {}


def destinations(operation: Operation, texts: Sequence[str]) -> list[tuple[str, Path]]:
    """Which character goes to which file. What can be known to fail does so here, before any die is rolled."""
    found: list[tuple[str, Path]] = []
    for text in texts:
        named = re.fullmatch(r"(\w+)((?:\.\w+)*)=(.*)", text, re.DOTALL)
        if named and named[1] not in (keys := members(operation.result)):
            detail = f"The result has no {quoted(named[1])}. For a file with = in its name, start with ./"
            raise Misuse(detail, WRITE.name, nearest(named[1], keys))
        which, name = (named[1] + named[2], named[3]) if named else ("", text)
        path = Path(os.path.realpath(name))  # through any link, so that the link stays one
        if fault := _fault(name, path):
            raise Misuse(f'"{name}" cannot be written: {fault}.', WRITE.name)
        if any(path == earlier for _, earlier in found):
            raise Misuse(f'"{name}" is given twice.', WRITE.name)
        found.append((which, path))
    return found


def _fault(name: str, path: Path) -> str | None:
    try:
        if name == "-" or name.endswith("/") or (Path(name).exists() and not path.is_file()):
            return "it is not a plain file"
        if not path.parent.is_dir():
            return "its folder does not exist"
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            return "permission denied"
    except OSError as error:
        return error.strerror
    return None


def write_characters(operation: Operation, result: Json, wanted: Sequence[tuple[str, Path]]) -> None:
    found = dict(characters_in_result(result))
    try:
        documents = {path: _document(operation, choose(found, which, "give --write {}=FILE")) for which, path in wanted}
    except FeatrollError as error:
        made = [character["document"] for character in found.values() if "document" in character]
        raise NotWritten(f"{error.detail} Nothing was written.", made) from None
    # Every draft is on disk before any file is replaced, so that a full disk changes none of them.
    drafts = {path: path.with_name(f".featroll-{secrets.token_hex(8)}") for path in documents}
    try:
        for path, document in documents.items():
            _draft(drafts[path], path, document)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        detail = f'"{path}" cannot be written, and is as it was: {error.strerror}.'
        raise NotWritten(detail, list(documents.values())) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _document(operation: Operation, character: Json) -> str:
    document = character.get("document")
    if isinstance(document, str):
        return document
    return validate(systems.load(operation.system).sheet, character["sheet"]).to_document()


def _draft(draft: Path, path: Path, document: str) -> None:
    with draft.open("xb") as file:
        if path.exists():
            shutil.copymode(path, draft)
        file.write(document.encode() + b"\n")
        file.flush()
        os.fsync(file.fileno())
