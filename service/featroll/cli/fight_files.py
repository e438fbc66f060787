"""The files of a fight in the terminal: the saved scene, and its characters' own."""

import os
from itertools import count

from featroll.cli.characters import document_in
from featroll.cli.files import File, NotWritten, real_path, replace_files, writable
from featroll.cli.origins import Origin, origins_of, record_in, record_path, record_text
from featroll.cli.writing import WAYS_ON, Contents, described, is_own_file, own_files
from featroll.core.errors import FeatrollError, InvalidInput
from featroll.core.model import Json

_SAVE, _WRITE_BACK = "--save", "--write-back"


class FightFiles:
    """`sources` has what each combatant of a new fight was read from. A file that will not do is refused at once."""

    def __init__(
        self,
        sources: dict[str, str],
        read: Contents,
        *,
        resume: str | None,
        save: str | None,
        write_back: bool,
        overwrite: bool,
    ) -> None:
        self._read, self._write_back, self._overwrite = read, write_back, overwrite
        self._resumed = None if resume is None else real_path(resume)
        if write_back:
            own_files([*sources.values()], read, _WRITE_BACK)
        self._own = {
            id: real_path(each) for id, each in sources.items() if is_own_file(each, [*sources.values()], read)
        }
        self._saved = None if save is None else self._files_to_save(save)
        self._origins: dict[str, Origin] = {}

    def _files_to_save(self, name: str) -> tuple[File, File]:
        file = writable(name, _SAVE)
        record = writable(str(record_path(file.path)), _SAVE)
        if file.path == self._resumed:
            file.content = self._read.get(file.path, file.content)
        elif file.path in self._read:
            raise file.refusal("a combatant comes from it")
        elif not (file.is_blank or self._overwrite):
            raise file.refusal(f"it holds {described(file.content, '')}. {WAYS_ON}")
        if not (record.is_blank or self._overwrite or record_in(record.content)):
            raise record.refusal(f"it holds something else. {WAYS_ON}")
        return file, record

    def begin(self, scene: Json) -> list[str]:
        """Note where each combatant came from. Returns the names of any who should be written back, and cannot be."""
        if self._resumed:
            self._origins = origins_of(self._resumed, scene)
        for id, path in self._own.items():
            self._origins[id] = Origin(path, document_in(self._read[path], scene["game"]))
        if not self._write_back:
            return []
        if not self._origins:
            raise InvalidInput("No combatant of this saved fight has a file of their own.", _WRITE_BACK)
        return [each["name"] for each in scene["combatants"] if each["id"] not in self._origins]

    def write(self, scene: Json) -> list[NotWritten]:
        """Save the scene, and once it is played out its characters. One file's failure does not stop the others."""
        failures = []
        if self._saved:
            file, record = self._saved
            try:
                replace_files({file: scene["document"], record: record_text(self._origins, file.path)})
            except FeatrollError as error:
                failures.append(NotWritten(error.detail, _SAVE, [scene["document"]]))
        for each in scene["combatants"] if self._write_back and not scene["prompt"] else ():
            origin, document = self._origins.get(each["id"]), each["character"]["document"]
            try:
                if origin and document != origin.document:
                    failures += self._write_character(origin, document, scene["game"])
            except FeatrollError as error:
                failures.append(NotWritten(error.detail, _WRITE_BACK, [document]))
        return failures

    def _write_character(self, origin: Origin, document: str, game: str) -> list[NotWritten]:
        """If the file has changed too, both versions are kept."""
        file = writable(str(origin.path), _WRITE_BACK)
        held = document_in(file.content, game)
        if self._overwrite or (held and held in (origin.document, document)):
            replace_files({file: document})
            return []
        names = (file.path.with_stem(f"{file.path.stem}.fight-{number}") for number in count(1))
        beside = next(path for path in names if not os.path.lexists(path))
        replace_files({File(str(beside), _WRITE_BACK, beside): document})
        how = "was changed outside the fight" if origin.document else "may have been changed outside the fight"
        detail = f'"{file.path.name}" {how}, and is left as it is. The fight\'s version is beside it: "{beside.name}".'
        return [NotWritten(detail, _WRITE_BACK)]
