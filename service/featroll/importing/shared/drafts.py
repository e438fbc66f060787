"""Characters as they were written, and the problems found in them."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import auto

from featroll.core.limits import Limits
from featroll.core.model import Choice, Model
from featroll.core.text import one_line, quoted
from featroll.importing.shared.attacks import NOTHING_STATED, Stated
from featroll.importing.shared.hints import Hints

MOST_PROBLEMS = 10_000
MOST_ENTRIES = 100  # in one list, as on a sheet
LONGEST_NOTES = 20_000
LONGEST_QUOTE = 200
NOTES = "notes"
_LEAST_NOTE = 20  # what a line of notes costs, however short, so that their number is bounded too
_ENTRIES_PER_ROW = 30
_PIECES_PER_ROW = 80
_INK = re.compile(r"[^\W_]")
_FILLER = re.compile(r"\W*+(?:rank|and)?\W*+", re.IGNORECASE)


class Severity(Choice):
    """ERROR: a value could not be read, and was left out. WARNING: something is worth a look."""

    ERROR = auto()
    WARNING = auto()


class ImportProblem(Model):
    """Something in the text that was left out, or that may be wrong."""

    row: int
    """Where it is, from 1: the line of a paste, the row of a spreadsheet, or the actor in a JSON file."""
    sheet_index: int | None
    """Which of `sheets` it concerns, from 0. Null when it made no sheet."""
    field: str | None
    """The dotted path on the sheet, such as `abilities.reason`. Null when it concerns the whole row."""
    value: str | None
    """The text as it was written, cut to 200 characters."""
    severity: Severity
    """Whether a value was lost."""
    message: str
    """What is wrong."""


@dataclass(slots=True)
class Cell:
    """A value as written. One with a `fault` is known to be unusable, whatever it says."""

    text: str
    row: int
    fault: str | None = None


@dataclass(slots=True)
class Entry:
    """An item of a list, such as a power. Its `rank`, or lack of one, is `inferred` when prose had to be judged.

    `text` is what it was read from. An entry with no name is text that made no item.
    """

    name: str
    row: int
    rank: str | None = None
    inferred: bool = False
    shift: int | None = None
    armor: bool = False
    armor_inferred: bool = False  # no flag or usual name says that it is armor
    text: str = ""
    uses: tuple[Choice, ...] = ()
    stated: Stated = NOTHING_STATED

    def description(self) -> str:
        return self.text.partition(self.name)[2] if self.name else ""

    def unread(self) -> str:
        """What the text says besides the name and the rank."""
        rest, rank = self.text.replace(self.name, "", 1), self.rank or ""
        for piece in (rank,) if rank in rest else rank.rstrip(")").split(" ("):  # `16 Excellent`
            rest = rest.replace(piece, "", 1)
        return "" if _FILLER.fullmatch(rest) else rest


@dataclass(slots=True)
class Draft:
    """One character as written. `doubts` are warnings, each a key or None, the text, and the message."""

    row: int
    cells: dict[str, Cell] = field(default_factory=dict)
    lists: dict[str, list[Entry]] = field(default_factory=dict)
    doubts: list[tuple[str | None, Cell, str]] = field(default_factory=list)
    notes: list[Cell] = field(default_factory=list)
    notes_room: int = LONGEST_NOTES + 1
    overflow: Cell | None = None  # the first text that the notes had no room for
    client_ids: dict[str, str] = field(default_factory=dict)


class Findings:
    """All that an import has found so far, held within the limits.

    A reader hands every piece of text to a draft's cells, to `add_entry`, to `keep` or to `report`.
    """

    def __init__(self, limits: Limits, hints: Hints, check_time: Callable[[], None]) -> None:
        self.limits = limits
        self.hints = hints
        self._notes_room = 3 * limits.max_import_bytes  # a column's head is repeated in every row's notes
        self._check_time = check_time
        self._problems: dict[Severity, list[ImportProblem]] = {severity: [] for severity in Severity}
        self.column: str | None = None  # the head of a column whose cells get one remark between them
        self._remarked: set[str] = set()
        self.drafts: deque[Draft] = deque()
        self.problem_count = 0
        self.steps: dict[str, None] = {}
        self._entries = 0
        self._doubts = 0
        self._pieces = 0
        self._rows = 0

    def count_row(self) -> None:
        self._check_time()
        self._rows += 1
        self.check_rows(self._rows)

    def check_rows(self, rows: int) -> None:
        if rows > self.limits.max_import_rows:
            raise self.limits.exceeded("max_import_rows", "The text has too many rows or stat blocks", "text")

    def count_pieces(self, count: int = 1) -> None:
        """Each label and item takes a moment to judge, so a text of nothing else is cut short."""
        self._pieces += count
        self.check_count(self._pieces, _PIECES_PER_ROW, "labels and items")

    def leave_out(self, cell: Cell, message: str) -> None:
        """A row that makes no character is still a row."""
        self.count_row()
        self.report(Severity.WARNING, cell, message)

    def start(self, row: int) -> Draft:
        self.count_row()
        self.drafts.append(draft := Draft(row))
        return draft

    def check_count(self, count: int, per_row: int, what: str) -> None:
        """Refuse text that has more of something than the largest roster could need."""
        self._check_time()
        most = self.limits.max_import_rows * per_row
        if count > most:
            cause = f"The text has over {most:,} {what}, {per_row} for each row that an import may have"
            raise self.limits.exceeded("max_import_rows", cause, "text")

    def add_entry(self, draft: Draft, key: str, entry: Entry) -> None:
        """Put an item on a list, and whatever else its text says in the notes."""
        entries = draft.lists.setdefault(key, [])
        if not entry.name or len(entries) > MOST_ENTRIES:  # one too many is kept, to be reported
            self.keep(draft, entry.text or f"{entry.name} {entry.rank or ''}", entry.row)
            return
        entries.append(entry)
        self._entries += 1
        self.check_count(self._entries, _ENTRIES_PER_ROW, "powers and other list items")
        if entry.text and (unread := entry.unread()):
            self.keep(draft, entry.text, entry.row, unread)

    def keep(self, draft: Draft, text: str, row: int, unread: str | None = None) -> None:
        """Put text in the notes. If it holds a rank or a label, or its `unread` part does, that is a problem too."""
        self._check_time()
        if not _INK.search(text):
            return
        if self._notes_room < 0:
            draft.overflow = draft.overflow or Cell(text, row)
            return
        if draft.notes_room > 1:
            draft.notes.append(Cell(text[:LONGEST_NOTES], row))
        if len(text) >= draft.notes_room:
            draft.overflow = draft.overflow or Cell(text[max(draft.notes_room - 1, 0) :][:LONGEST_QUOTE], row)
        draft.notes_room -= len(text) + 1
        self._notes_room -= max(len(text), _LEAST_NOTE)
        if self.column in self._remarked or not (sign := self.hints.first(text if unread is None else unread)):
            return
        at = text.rfind(sign.tail)
        quote = text[max(at - LONGEST_QUOTE // 2, 0) :][:LONGEST_QUOTE] if len(text) > LONGEST_QUOTE else text
        message = f"This holds {sign.kind}, but is only kept in the notes."
        if self.column is not None:
            self._remarked.add(self.column)
            message += f" The rest of the column {quoted(self.column)} is not reported."
        self.doubt(draft, NOTES, Cell(quote, row), message)

    def doubt(self, draft: Draft, key: str | None, cell: Cell, message: str) -> None:
        """A warning that waits for the draft to become a sheet."""
        self._doubts += 1
        if self._doubts <= MOST_PROBLEMS:
            draft.doubts.append((key, cell, message))
        else:
            self.problem_count += 1

    def report(
        self, severity: Severity, cell: Cell, message: str, sheet_index: int | None = None, path: str | None = None
    ) -> None:
        self.problem_count += 1
        if len(self._problems[severity]) < MOST_PROBLEMS:
            value = one_line(cell.text, LONGEST_QUOTE) or None
            self._problems[severity].append(
                ImportProblem(
                    row=cell.row, sheet_index=sheet_index, field=path, value=value, severity=severity, message=message
                )
            )

    def problems(self) -> list[ImportProblem]:
        """Errors come first, so that no number of warnings can hide one."""
        by_row = (sorted(some, key=lambda problem: problem.row) for some in self._problems.values())
        return [problem for some in by_row for problem in some][:MOST_PROBLEMS]

    def note(self, step: str) -> None:
        if len(self.steps) < 20:
            self.steps[step] = None
