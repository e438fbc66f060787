"""Writing characters to files. A character takes the place of no one but themselves, unless told to."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from featroll.cli.characters import (
    characters_in_result,
    choose,
    document_in,
    document_of,
    is_same_character,
    json_in,
    lone_character,
    name_in,
)
from featroll.cli.files import File, NotWritten, content_of, real_path, replace_files, writable
from featroll.cli.flags import sheet_fields
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.model import Json
from featroll.core.operation import Operation
from featroll.core.text import quoted

Contents = Mapping[Path, bytes]  # the files that a command has read, as it read them

WAYS_ON = "Name another file, or give --overwrite to lose what is there"


class Output:
    """The files that an operation's characters go to. What can be known to fail does so before any die is rolled."""

    def __init__(
        self, operation: Operation, fields: Json, wanted: Mapping[File, str], read: Contents, *, overwrite: bool
    ) -> None:
        self._game, self._wanted, self._overwrite = operation.system, wanted, overwrite
        slots = sheet_fields(operation.result) if wanted else []
        sent = {key: fields[key] for key in slots if isinstance(fields.get(key), dict)}
        self._sent = {key: each for key, each in sent.items() if each.get("sheet") or each.get("document")}
        for file, which in wanted.items():
            # An earlier command in a pipe may have written the file while this one waited for its input.
            file.content = read.get(file.path) or content_of(file.path)
            self._check(file, document_of(self._sent.get(which or slots[0], {}), self._game))

    def write(self, result: Json) -> None:
        """A character that was given and not returned is unchanged, and is written as it came."""
        if not self._wanted:
            return
        found = self._sent | dict(characters_in_result(result))
        documents = {}
        try:
            for file, which in self._wanted.items():
                documents[file] = document_of(choose(found, which, "give --write {}=FILE"), self._game)
                if not documents[file]:
                    raise file.refusal("this release cannot read the server's sheet")
                self._check(file, documents[file])
        except FeatrollError as error:
            made = [str(character["document"]) for character in found.values() if character.get("document")]
            raise NotWritten(f"{error.detail} Nothing was written.", file.flag, made) from None
        replace_files(documents)

    def _check(self, file: File, document: str) -> None:
        """Refuse a file that holds anything but this character. Until they are known, any character will do."""
        if file.is_blank or self._overwrite:
            return
        held = document_in(file.content, self._game)
        if name_in(held) is None or (name_in(document) and not is_same_character(held, document)):
            raise file.refusal(f"it holds {described(file.content, self._game)}. {WAYS_ON}")


def described(content: bytes, game: str) -> str:
    """What a file holds, in words."""
    value = json_in(content)
    if name := name_in(document_in(content, game)):
        return f"the character {quoted(name)}"
    if isinstance(value, dict) and value.get("system") == "scene":
        return "a saved fight"
    return "a command's whole output" if isinstance(value, dict) and "summary" in value else "something else"


def is_own_file(source: str, sources: Sequence[str], read: Contents) -> bool:
    """Whether a character came from a file that holds only them, and that none of the other `sources` names."""
    path = real_path(source)
    alone = [real_path(each) for each in sources].count(path) == 1
    return alone and path in read and path.is_file() and lone_character(read[path]) is not None


def own_files(sources: Sequence[str], read: Contents, flag: str) -> list[File]:
    """The file that each character is to be written back to, as it was when they were read from it."""
    files = []
    for source in sources:
        if not is_own_file(source, sources, read):
            raise InvalidInput(f"{quoted(source)} is not one character's own file.", flag)
        files.append(file := writable(source, flag))
        file.content = read[file.path]
    return files
