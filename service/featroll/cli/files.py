"""Replacing files. A file holds all of its old content or all of the new, and another program's change is kept."""

import os
import secrets
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.limits import MIB

_MOST_BYTES = 64 * MIB  # more than any file of ours, so that a film named by mistake is not read whole


class NotWritten(FeatrollError):
    """It carries the documents that were to be written, since the roll that made them cannot be had again."""

    code = "NOT_WRITTEN"

    def __init__(self, detail: str, flag: str, documents: Sequence[str] = ()) -> None:
        super().__init__(detail, flag)
        self.extras = {"documents": list(documents)} if documents else {}


@dataclass(eq=False)
class File:
    """A file to write, as it was named after `flag`. `content` is what it held when we last looked."""

    name: str
    flag: str
    path: Path
    content: bytes = b""

    @property
    def is_blank(self) -> bool:
        return not self.content.strip()

    def refusal(self, why: str) -> InvalidInput:
        return InvalidInput(f'"{self.name}" cannot be written: {why}.', self.flag)


def real_path(name: str | Path) -> Path:
    """Through any link, so that a link stays one when its file is replaced."""
    return Path(os.path.realpath(name))


def writable(name: str, flag: str) -> File:
    """The file as it is now. One that cannot be written is refused, so call this before any die is rolled."""
    file = File(name, flag, real_path(name))
    try:
        if name == "-" or name.endswith("/") or (Path(name).exists() and not file.path.is_file()):
            raise file.refusal("it is not a plain file")
        if not file.path.parent.is_dir():
            raise file.refusal("its folder does not exist")
        if not os.access(file.path.parent, os.W_OK) or (file.path.exists() and not os.access(file.path, os.W_OK)):
            raise file.refusal("permission denied")
        file.content = content_of(file.path)
    except OSError as error:
        raise file.refusal(str(error.strerror)) from None
    return file


def content_of(path: Path) -> bytes:
    """A missing file is as good as an empty one: neither has anything to lose."""
    try:
        with path.open("rb") as opened:
            return opened.read(_MOST_BYTES)
    except FileNotFoundError:
        return b""


def replace_files(documents: Mapping[File, str]) -> None:
    """Write each file, unless any has changed since we last looked."""
    # Every draft is on disk before any file is replaced, so that a full disk changes none of them.
    drafts = {file: file.path.with_name(f".featroll-{secrets.token_hex(8)}") for file in documents}
    contents = {file: document.encode() + b"\n" for file, document in documents.items()}
    try:
        for file, draft in drafts.items():
            _draft(draft, file.path, contents[file])
        for file in documents:
            if content_of(file.path) != file.content:
                detail = f'"{file.name}" was changed by something else meanwhile, so nothing was written.'
                raise NotWritten(detail, file.flag, list(documents.values()))
        for file, draft in drafts.items():
            draft.replace(file.path)
            file.content = contents[file]
    except OSError as error:
        detail = f'"{file.name}" cannot be written, and is as it was: {error.strerror}.'
        raise NotWritten(detail, file.flag, list(documents.values())) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _draft(draft: Path, path: Path, content: bytes) -> None:
    with draft.open("xb") as opened:
        if path.exists():
            shutil.copymode(path, draft)
        opened.write(content)
        opened.flush()
        os.fsync(opened.fileno())
