"""Sorting stats, and the lines between them, into characters."""

import re

from featroll.importing.shared.drafts import Cell, Draft, Findings, Severity
from featroll.importing.shared.lines import Line
from featroll.importing.shared.powers import Powers
from featroll.importing.shared.vocabulary import ASIDE, IDENTITY, NAME, POWERS, PROSE, Vocabulary
from featroll.importing.stat_blocks.broken_lines import unwrapped
from featroll.importing.stat_blocks.names import Names, prominence
from featroll.importing.stat_blocks.sections import Sections

_BECOMES = re.compile(r"\b(?:form|alter ego|transform\w*|becomes?|(?:in|with|without) (?:\w+ )?armou?r)\b", re.I)


class Blocks:
    """Only the next stats show whether a line ends one character or names another, so lines wait until then.

    Stats with nothing between them form a run. A run starts a new character when it gives abilities again.
    """

    def __init__(self, words: Vocabulary, findings: Findings) -> None:
        self._words = words
        self._findings = findings
        self._names = Names(findings.hints)
        self._powers = Powers(findings.hints)
        self._sections = Sections(words, findings)
        self._draft: Draft | None = None  # who takes stats. In another form's stats, the lists are still the first's
        self._waiting: list[Line] = []
        self._strays: list[Line] = []  # lines that come before any character that could own them
        self._history: list[Line] = []
        self._run: dict[str, Cell] = {}
        self._run_opens_paragraph = False

    def add_line(self, line: Line) -> None:
        """A line with one part, which is no stat."""
        self._settle()
        self._waiting.append(line)

    def add_stat(self, key: str, cell: Cell, *, opens_paragraph: bool = False) -> None:
        if key in self._run:
            self._settle()
        if not self._run:
            self._run_opens_paragraph = opens_paragraph
        self._run[key] = cell

    def add_history(self, line: Line) -> None:
        """A line whose stats have been added, and which also says what they once were."""
        self._history.append(line)

    def add_row(self, row: int, cells: dict[str, Cell], *, closed: bool) -> Draft:
        """A whole character. Nothing on later lines is added to one that is `closed`."""
        self._flush()
        draft = self._open(row)
        draft.cells.update(cells)
        self._draft = None if closed else draft
        self._sections.begin(draft)
        return draft

    def finish(self) -> None:
        self._flush()
        for line in self._strays:
            self._findings.report(
                Severity.WARNING, Cell(line.parts[0].whole, line.row), "This belongs to no character."
            )

    def has(self, key: str) -> bool:
        return key in self._run or bool(self._draft and key in self._draft.cells)

    def last_stat(self) -> str | None:
        """The stat on the line before."""
        return next(reversed(self._run), None)

    def _flush(self) -> None:
        self._settle()
        self._describe(self._waiting)
        self._waiting = []

    def _open(self, row: int) -> Draft:
        """A new character, whose notes take whatever stood above it, such as the file's title."""
        draft = self._findings.start(row)
        for line in self._strays:
            self._findings.keep(draft, line.parts[0].whole, line.row)
        self._strays.clear()
        return draft

    def _settle(self) -> None:
        run, waiting = self._run, self._waiting
        if not run:
            return
        self._run, self._waiting = {}, []
        self._claim_late_name(waiting)
        draft, row = self._draft, next(iter(run.values())).row
        name_at = self._names.position(waiting, after_another=draft is not None, set_apart=self._run_opens_paragraph)
        if draft is not None and not self._starts_anew(draft, run, named=name_at is not None):
            self._describe(waiting)
            if self._sections.section == PROSE and run.keys() - draft.cells.keys():
                self._sections.section = None
        elif draft is not None and self._introduces_form(waiting, name_at):
            draft = self._start_form(waiting, row)
        else:
            draft = self._start(waiting, name_at, row)
        for line in self._history:
            self._findings.keep(draft, line.text, line.row, "")
        self._history.clear()
        for key, cell in run.items():
            if key not in draft.cells or not draft.cells[key].text:
                draft.cells[key] = cell
            elif cell.text not in ("", draft.cells[key].text):
                self._findings.keep(draft, f"{key.title()}: {cell.text}", cell.row, "")
                self._findings.doubt(
                    draft, key, cell, f"This is given again. The value in row {draft.cells[key].row} is kept."
                )

    def _starts_anew(self, draft: Draft, run: dict[str, Cell], *, named: bool) -> bool:
        abilities = self._words.abilities
        had, given = [key for key in draft.cells if key in abilities], [key for key in run if key in abilities]
        if not had or not given:
            return False
        again = len(set(had) & set(given))
        restarts = given[0] in (had[0], self._words.order[0])
        if named:
            return restarts or again >= 2
        # A few nameless abilities are another form of the same character.
        return again >= 2 and len(given) >= min(len(had), 5)

    def _introduces_form(self, waiting: list[Line], name_at: int | None) -> bool:
        """Whether the line before some stats is a power that turns the last character into someone else."""
        if not waiting or (name_at is not None and waiting[name_at].key == NAME):
            return False
        headings = [line.key for line in waiting if line.key not in (None, ASIDE, IDENTITY)]
        in_powers = (headings[-1] if headings else self._sections.section) == POWERS
        last = waiting[-1]
        leads_in = last.text.endswith(":")
        if _BECOMES.search(last.text[-200:]):
            return leads_in or (in_powers and (name_at is None or not last.opens_paragraph))
        return in_powers and leads_in and (last.bullet or name_at is None)

    def _start_form(self, waiting: list[Line], row: int) -> Draft:
        """Another form has a sheet of its own. The list that it stands in goes on after it."""
        self._describe(waiting)
        owner = self._sections.draft
        powers = owner.lists.get(POWERS)
        in_last_power = powers and powers[-1].row == waiting[-1].row
        form = powers[-1].name if powers and in_last_power else waiting[-1].text[:60].partition(":")[0]
        draft = self._draft = self._findings.start(row)
        name = f"{owner.cells[NAME].text} ({form})" if NAME in owner.cells else form
        draft.cells[NAME] = Cell(name, row)
        message = f"This is taken as another form of the character in row {owner.row}, whose lists go on below it."
        self._findings.doubt(draft, NAME, draft.cells[NAME], message)
        return draft

    def _start(self, waiting: list[Line], name_at: int | None, row: int) -> Draft:
        split = self._paragraph_start(waiting) if name_at is None else name_at
        captions = (IDENTITY, *self._words.texts)  # these may come just ahead of the name
        while 0 < split < len(waiting) and not waiting[split].opens_paragraph:
            if waiting[split - 1].key not in captions:
                break
            split -= 1
        self._describe(waiting[:split])
        draft = self._open(row if name_at is None else waiting[name_at].row)
        if name_at is not None:
            self._name(draft, waiting, name_at)
        self._draft = draft
        self._sections.begin(draft, PROSE)
        self._describe([line for at, line in enumerate(waiting) if at >= split and at != name_at])
        self._sections.section = None
        return draft

    def _name(self, draft: Draft, waiting: list[Line], name_at: int) -> None:
        line, after_another = waiting[name_at], self._draft is not None
        cell = draft.cells[NAME] = Cell(self._names.text(line), line.row)
        if line.key == NAME:
            return
        others = waiting if not after_another and self._findings.hints.first(cell.text) else waiting[name_at:]
        rivals = [each for each in others if each is not line]
        rivals = [each for each in rivals if self._names.could_name(each, after_another=after_another)]
        if len(cell.text) < len(line.parts[0].text.rstrip(":,;\t ")):
            self._findings.keep(draft, line.parts[0].text, line.row)
            self._findings.doubt(draft, NAME, cell, "This part of a title is taken as the name.")
        elif rivals and (prominence(rivals[-1]) >= prominence(line) or rivals[-1].row < line.row):
            message = f"This is taken as the name, rather than row {rivals[-1].row}. Put `Name:` before the right one."
            self._findings.doubt(draft, NAME, cell, message)

    def _paragraph_start(self, waiting: list[Line]) -> int:
        """Where the lines that run straight into the stats begin. All of them do, before the first character."""
        if self._draft is None:
            return 0
        starts = [at for at, line in enumerate(waiting) if line.opens_paragraph]
        return starts[-1] if starts and not self._run_opens_paragraph else len(waiting)

    def _claim_late_name(self, waiting: list[Line]) -> None:
        """Give a nameless character the `Name:` that comes straight after its stats."""
        if self._draft and NAME not in self._draft.cells:
            for at, line in enumerate(waiting):
                if line.opens_paragraph:
                    return
                if line.key == NAME and (at < len(waiting) - 1 or self._run_opens_paragraph):
                    self._describe(waiting[: at + 1])
                    del waiting[: at + 1]
                    return

    def _describe(self, lines: list[Line]) -> None:
        """Add what the lines say to the current character."""
        if self._draft is None:
            self._strays += (line for line in lines if not line.reported)
            return
        for line in unwrapped(lines, self._powers):
            if line.key == POWERS and self._sections.draft is not self._draft and POWERS in self._sections.draft.lists:
                self._sections.begin(self._draft)  # a second list of powers is the other form's own
            self._sections.read(line)
