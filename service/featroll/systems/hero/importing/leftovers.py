"""What an import cannot put in a field: the lines for the sheet's `notes`, and the problems."""

from typing import NamedTuple

from featroll.core.text import looks_garbled, one_line
from featroll.importing.shared.drafts import MOST_PROBLEMS, ImportProblem, Severity

MOST_NOTES = 20_000
MOST_NAME = 200
UNNAMED = "Unnamed"


class Place(NamedTuple):
    """A line of the text, and what stands there."""

    row: int
    text: str


class Leftovers:
    def __init__(self) -> None:
        self.problems: list[ImportProblem] = []
        self.problem_count = 0
        self._lines: list[str] = []
        self._room = MOST_NOTES

    def keep(self, place: Place) -> None:
        """Add a line to the notes, or as much of it as there is room for."""
        if len(place.text) > self._room:
            self.error(place, f"This is cut short or left out, since `notes` holds {MOST_NOTES:,} characters.", "notes")
        if self._room > 0:
            self._lines.append(place.text[: self._room])
            self._room -= len(place.text) + 1

    def notes(self) -> str | None:
        return "\n".join(self._lines) or None

    def name(self, place: Place, field: str) -> str:
        """The text, as a name on a sheet may be."""
        if len(place.text) > MOST_NAME:
            self.keep(place)
            self.warn(place, f"This is cut to {MOST_NAME} characters, and kept whole in `notes`.", field)
        return one_line(place.text, MOST_NAME).strip()

    def character_name(self, place: Place) -> str:
        if name := self.name(place, "name"):
            if looks_garbled(name):
                self.warn(place, "This name looks garbled. Declare the file's charset, or save it as UTF-8.", "name")
            return name
        self.warn(place, f'No name was found, so the character is called "{UNNAMED}".', "name")
        return UNNAMED

    def warn(self, place: Place, message: str, field: str | None = None) -> None:
        self._report(Severity.WARNING, place, message, field)

    def error(self, place: Place, message: str, field: str | None = None) -> None:
        self._report(Severity.ERROR, place, message, field)

    def _report(self, severity: Severity, place: Place, message: str, field: str | None) -> None:
        self.problem_count += 1
        if len(self.problems) < MOST_PROBLEMS:
            value, message = one_line(place.text, 200) or None, one_line(message, 600)
            self.problems.append(
                ImportProblem(
                    row=place.row, sheet_index=0, field=field, value=value, severity=severity, message=message
                )
            )
