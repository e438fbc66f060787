"""Reading text line by line: each is a header, a row under one, some stats, or something between them."""

import csv
import re
from contextlib import suppress
from itertools import islice, pairwise, takewhile

from featroll.core.text import listed, quoted
from featroll.importing.rosters.grids import SPACES, Grid, Grids, joined
from featroll.importing.rosters.records import Records, cells_of
from featroll.importing.rosters.rows import SPREADSHEET, Rosters
from featroll.importing.shared.drafts import Cell, Findings, Severity
from featroll.importing.shared.lines import LONGEST_LINE, Line, Lines, Part, is_blank, read_line
from featroll.importing.shared.values import TWO_FIGURES, current_of
from featroll.importing.shared.vocabulary import ASIDE, NAME, Vocabulary, is_generic
from featroll.importing.stat_blocks.blocks import Blocks
from featroll.importing.stat_blocks.labels import Labels

_TWO_COLUMNS = re.compile(r"\b(?:(initial|starting|original)\b.*\bcurrent|current\b.*\b(?:initial|starting))\b", re.I)
_MOST_LABELS = 40
_POWER_CODE = re.compile(r"[A-Z]\d\d?/[A-Z][a-z-]{2,}[a-z ]*+(?::|[A-Z(])")  # `P17/Regeneration: Good`
_SERIAL = re.compile(r"[A-Z]-?[0-9]{1,4}")  # `K-9` is Karma, or else a name


class Page:
    """One pass over a text, which leaves its characters in `findings`."""

    def __init__(self, text: str, words: Vocabulary, findings: Findings) -> None:
        self._words = words
        self._findings = findings
        self._lines = Lines(text, findings)
        self._records = Records(self._lines, findings)
        self._labels, self._grids = Labels(words, findings), Grids(words)
        self._blocks = Blocks(words, findings)
        self._rosters = Rosters(words, findings, self._grids, self._blocks)
        self._grid: Grid | None = None
        self._header: Line | None = None  # the grid's own line, until a row shows that it is a header
        self._current_last: bool | None = None  # under heads such as `Initial` and `Current`, which comes last
        self._ability_grid: Grid | None = None
        self._seen: dict[str, Line] = {}  # in a long paste, lines such as `Agility: Good` keep coming back
        self._after_blank = True

    def read(self) -> None:
        lines = self._lines
        self._refuse_too_many_blocks()
        while lines.at < len(lines.all):
            raw = lines.all[lines.at]
            blank = is_blank(raw[:LONGEST_LINE]) and len(raw) <= LONGEST_LINE
            if not blank and not self._read_row(raw) and (raw in self._seen or not self._read_header(raw)):
                self._read_line(raw)
            self._after_blank = blank
            lines.at += 1
        self._keep_header()
        self._blocks.finish()

    def _refuse_too_many_blocks(self) -> None:
        """Reading stat blocks is slow and counting them is quick, so they are counted first."""
        lines, initial = self._lines.all, self._words.initials[0]
        if len(lines) > self._findings.limits.max_import_rows:
            likely = (line[:200] for line in lines if line[:20].lstrip(" \t*_->|").lower().startswith(initial))
            self._findings.check_rows(sum(self._labels.opens_block(read_line(0, line).text) for line in likely))

    def _refuse_too_many_rows(self, grid: Grid) -> None:
        """Likewise the rows of a roster. Only sure ones are counted here: the rest are as they are read."""
        lines, first, most = self._lines, grid.abilities[0], self._findings.limits.max_import_rows
        if grid.named and grid.separator in SPREADSHEET and len(lines.all) > most:
            rows = csv.reader(islice(lines.all, lines.at + 1, None), delimiter=grid.separator, skipinitialspace=True)
            sure = (row for row in rows if len(row) == len(grid.keys) and self._words.is_value(row[first]))
            with suppress(csv.Error):
                self._findings.check_rows(sum(1 for _ in islice(sure, most + 1)))

    def _read_header(self, raw: str) -> bool:
        if self._lines.at < _MOST_LABELS and self._read_sideways(raw):
            return True
        lines, more_lines = self._lines, 0
        if raw.count('"') % 2 and lines.at < _MOST_LABELS:  # a column's head may have a line break in it
            below = lines.all[lines.at + 1 : lines.at + _MOST_LABELS]
            more_lines = next((at for at, line in enumerate(below, 1) if line.count('"') % 2), 0)
            raw = " ".join([raw, *below[:more_lines]])
        grid = self._grids.header(raw)
        if grid:
            self._keep_header()
            self._header = read_line(lines.row, raw)
            self._use(grid)
            lines.at, lines.folded = lines.at + more_lines, lines.folded + more_lines
        return grid is not None

    def _use(self, grid: Grid) -> None:
        self._grid = grid
        if grid.abilities and self._ability_grid is None:
            self._refuse_too_many_rows(grid)
        if grid.abilities:
            self._ability_grid = grid
        if grid.unread:
            more = [f"{len(grid.unread) - 20} more"] if len(grid.unread) > 20 else []
            unread = listed([*map(quoted, grid.unread[:20]), *more], "and")
            self._findings.note(f"These columns go to the notes: {unread}.")
        for head, key in zip(grid.heads, grid.keys, strict=True):
            if not self._words.key(head) and (key in (None, NAME) or " " in head) and self._findings.hints.first(head):
                message = "This holds a rank or a label, but is taken as the head of a column."
                self._findings.report(Severity.WARNING, Cell(head, self._lines.row), message)
            elif key and key != NAME and (remark := self._grids.heads.remark_in(head)):
                message = f"This column is read as {key.title()}, whatever {quoted(remark)} may mean."
                self._findings.report(Severity.WARNING, Cell(head, self._lines.row), message)
        if grid.separator == SPACES and grid.guessed_name:  # in `Wisp F A S E R I P`, the first word is the name
            self._blocks.add_line(Line(self._lines.row, grid.heads[0], parts=[Part(None, grid.heads[0])]))

    def _keep_header(self) -> None:
        """A header with no row under it may only be a sentence about the abilities."""
        if (line := self._header) and self._grid and (self._grid.unread or self._grid.guessed_name):
            self._keep(line)
        self._header = None

    def _keep(self, line: Line) -> None:
        line.parts = [Part(ASIDE, line.text)]
        self._blocks.add_line(line)

    def _took_row(self, grid: Grid) -> None:
        self._header = None
        if not grid.abilities and not grid.named:  # `Health Karma` heads one row, and then the abilities apply again
            self._grid = self._ability_grid

    def _read_sideways(self, raw: str) -> bool:
        """A roster with a column for each character."""
        lines = self._lines
        separator = next((each for each in (*SPREADSHEET, "|") if 2 <= raw.count(each) <= 2000), None)
        names = cells_of(raw, separator) if separator and len(raw) <= LONGEST_LINE else []
        if not separator or not names or not (self._words.key(names[0]) == NAME or is_generic(names[0])):
            return False
        if sum(not is_generic(name) and not self._words.key(name) for name in names[1:]) < 2:
            return False
        below = takewhile(
            lambda line: separator in line and len(line) <= LONGEST_LINE,
            lines.all[lines.at + 1 : lines.at + _MOST_LABELS],
        )
        rows = [cells_of(line, separator) for line in below]
        grid = self._grids.columns([NAME, *(row[0] for row in rows)], separator)
        if not grid or len(grid.abilities) < 4 or any(len(row) > 2 * len(names) for row in rows):
            return False
        self._keep_header()
        self._use(grid)
        for at in range(1, max(map(len, (names, *rows)))):
            column = [row[at] if at < len(row) else "" for row in (names, *rows)]
            if any(column):
                cells = [Cell(text, lines.row + down) for down, text in enumerate(column)]
                self._rosters.add_record(grid, cells, opens_paragraph=self._after_blank)
        lines.at, self._grid = lines.at + len(rows), None
        return True

    def _read_row(self, raw: str) -> bool:
        """A row with separators between its cells."""
        grid, lines = self._grid, self._lines
        if not grid or grid.separator == SPACES or not (grid.separator in raw or raw.startswith('"')):
            return False
        texts, more_lines = self._records.read(grid.separator)
        ragged = len(texts) != len(grid.keys)
        if not self._grids.is_row(grid, texts) or (ragged and (self._is_padded(grid) or self._labels.has_caption(raw))):
            return False
        values = (self._words.is_value(texts[at]) for at in grid.abilities if at < len(texts))
        if not any(values) and self._grids.columns(texts, grid.separator):
            return False
        cells = [Cell(text, lines.row) for text in texts]
        self._rosters.add_record(grid, cells, raw, opens_paragraph=self._after_blank)
        self._took_row(grid)
        lines.at, lines.folded = lines.at + more_lines, lines.folded + more_lines
        return True

    def _is_padded(self, grid: Grid) -> bool:
        """Under a bare header, tabs may be there only to line the values up."""
        return grid.separator == "\t" and not grid.unread and not grid.named

    def _read_line(self, raw: str) -> None:
        seen, grid = self._seen.get(raw), self._grid
        line = seen.again(self._lines.row) if seen else read_line(self._lines.row, raw)
        line.opens_paragraph = self._after_blank
        if len(raw) > LONGEST_LINE:
            message = f"Only the first {LONGEST_LINE:,} characters of this line are read."
            self._findings.report(Severity.WARNING, Cell(raw, line.row), message)
        if not seen:
            if is_blank(line.text) or _is_hint(raw) or self._read_acronym(line):
                return
            line.parts = self._labels.parts(line.text)
            if len(raw) <= 40 and len(self._seen) < 5000:
                self._seen[raw] = line.again(0)
        stats = sum(self._words.is_stat(key) for key, _, _ in line.parts)
        loose = grid and (grid.separator == SPACES or self._is_padded(grid)) and not self._labels.has_caption(line.text)
        if grid and loose and stats < 2 and (cells := self._grids.aligned(grid, line.text, line.row)):
            self._rosters.add_cells(grid, cells, line.row, [], opens_paragraph=self._after_blank)
            self._took_row(grid)
            return
        if grid:
            grid.above = {}
            self._keep_header()
            if grid.named and grid.separator in SPREADSHEET and not stats:
                line.reported = True
                message = "This is not a row of the table above it, so it makes no character."
                self._findings.report(Severity.WARNING, Cell(raw, line.row), message)
        if not stats and len(line.text) < 200 and (columns := _TWO_COLUMNS.search(line.text)):
            self._current_last = columns[1] is not None
        if stats == len(line.parts) == 1 and not line.parts[0].text:
            self._read_stacked(line)
        else:
            self._add_parts(line)

    def _read_acronym(self, line: Line) -> bool:
        found = self._grids.inline(line.text, line.row)
        if not found:
            return False
        before, cells, after = found
        if before:
            line.text, line.parts = before, self._labels.parts(before)
            self._add_parts(line)
        for key, cell in cells.items():
            self._blocks.add_stat(key, cell, opens_paragraph=line.opens_paragraph and not before)
        if not is_blank(after):
            self._add_parts(Line(line.row, after, parts=self._labels.parts(after)))
        return True

    def _add_parts(self, line: Line) -> None:
        first = line.parts[0][0]
        if first and self._words.is_stat(first) and not self._is_stat(line, first):
            line.parts = [Part(None, line.text)]
        opens = line.opens_paragraph
        superseded = False
        for part in line.parts:
            if part.key and self._words.is_stat(part.key):
                cell = self._cell(part.text, line.row)
                superseded = superseded or cell.text != part.text
                self._blocks.add_stat(self._meaning(line, part.key), cell, opens_paragraph=opens)
            else:
                piece = line.again(line.row)
                piece.opens_paragraph, piece.parts, piece.reported = opens, [part], line.reported
                self._blocks.add_line(piece)
            opens = False
        if superseded:
            self._blocks.add_history(line)

    def _cell(self, text: str, row: int) -> Cell:
        if self._current_last is not None and not self._words.is_value(text):
            text = current_of(text, self._words, current_last=self._current_last) or text
        if TWO_FIGURES.fullmatch(text) and not text.endswith(" 000") and not self._words.is_value(text):
            return Cell(text, row, f"{quoted(text)} gives two figures. Write the one that applies.")
        return Cell(text, row)

    def _meaning(self, line: Line, key: str) -> str:
        """After Health and Karma, a second `R` is Resources."""
        if key in self._words.abilities and self._blocks.last_stat() in self._words.scores and self._blocks.has(key):
            label = line.text[:2].rstrip(" \t:=)-") if line.parts[0][0] == key else ""
            return self._words.meanings(label)[-1] if self._words.key(label) == key else key
        return key

    def _is_stat(self, line: Line, key: str) -> bool:
        """With no colon and no readable value, only its neighbors show that `F Aw` is a stat."""
        if _POWER_CODE.match(line.text):
            return False
        serial = _SERIAL.fullmatch(line.text)
        if not serial and self._labels.is_sure(line.text, line.parts):
            return True
        if len(line.parts[0][1].split()) > 2:
            return False
        order, before = self._words.order, self._blocks.last_stat()
        after = next((self._labels.leading(text) for _, text in self._lines.ahead(1)), None)
        if serial:
            return after != order[0] or not line.opens_paragraph
        if key not in order:
            return before is not None and not line.opens_paragraph and after != order[0] and not line.heading
        return any(pair in ((before, key), (key, after)) for pair in pairwise(order))

    def _read_stacked(self, line: Line) -> None:
        """One or more labels on lines of their own, with their values on as many lines below."""
        lines, words = self._lines, self._words
        nearby = lines.ahead(1)
        ahead = lines.ahead(_MOST_LABELS) if nearby and words.is_stat(words.key(nearby[0][1])) else lines.ahead(2)
        more = list(takewhile(lambda each: words.is_stat(words.key(each[1])) and each[1].rstrip(":").isalpha(), ahead))
        keys = [line.key, *(words.key(text) for _, text in more)]
        values = ahead[len(more) : len(more) + len(keys)]
        readable = len(values) == len(keys) and sum(words.is_value(text) for _, text in values) * 2 > len(keys)
        # A lone unreadable value is still that label's, if the next label follows it.
        hemmed_in = not more and len(ahead) == 2 and words.is_stat(words.key(ahead[1][1]))
        if not readable and not (hemmed_in and self._labels.leading(ahead[0][1]) is None):
            self._keep(line)
            for at, text in more:
                self._keep(Line(at + 1 - lines.folded, text))
            lines.at = more[-1][0] if more else lines.at
            return
        if len(keys) == 1 and len(ahead) == 2 and ahead[1][1].strip("()[]").isdecimal():
            values = [(ahead[1][0], joined(ahead[0][1], ahead[1][1]))]
        for key, (at, text) in zip(keys, values, strict=True):
            self._blocks.add_stat(key or NAME, Cell(text, at + 1 - lines.folded), opens_paragraph=line.opens_paragraph)
        lines.at = values[-1][0]


def _is_hint(raw: str) -> bool:
    """`sep=;` tells a spreadsheet which separator follows, and a code fence names its language."""
    return raw.startswith(("sep=", "```")) and len(raw) < 12 and " " not in raw.strip()
