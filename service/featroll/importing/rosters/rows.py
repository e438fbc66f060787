"""The rows under a header, as characters."""

import re

from featroll.importing.rosters.grids import Grid, Grids, joined
from featroll.importing.rosters.heads import ALL_ABILITIES, POWER_RANK
from featroll.importing.shared.documents import literal
from featroll.importing.shared.drafts import Cell, Draft, Entry, Findings, Severity
from featroll.importing.shared.entries import Entries
from featroll.importing.shared.fields import leaves, squeezed, take, text_of
from featroll.importing.shared.items import GEAR, Items
from featroll.importing.shared.lines import Line, Part
from featroll.importing.shared.vocabulary import ARMOR, ASIDE, NAME, POWERS, PROSE, Vocabulary, is_gear, squeeze
from featroll.importing.stat_blocks.blocks import Blocks

SPREADSHEET = ("\t", ",", ";")

_SCRIPTED = re.compile("[\\[{]++ ?['\"\u2018\u2019\u201c]")
_CURLY_QUOTE = re.compile("(?<!\\w)[\u2018\u2019]|[\u2018\u2019](?!\\w)")
_Column = tuple[str | None, str, Cell]  # its key and head, and one row's cell


class Rosters:
    """Gives each cell of a row to a field, a list or the notes."""

    def __init__(self, words: Vocabulary, findings: Findings, grids: Grids, blocks: Blocks) -> None:
        self._words = words
        self._findings = findings
        self._grids = grids
        self._blocks = blocks
        self._entries, self._items = Entries(words, findings), Items(words, findings)

    def add_record(self, grid: Grid, record: list[Cell], raw: str = "", *, opens_paragraph: bool) -> None:
        """A row that has separators between its cells. `raw` is its first line."""
        grid.find_names([cell.text for cell in record])
        others = self._ragged(grid, record, raw) if len(record) != len(grid.keys) else []
        cells: dict[str, Cell] = {}
        for key, head, cell in zip(grid.keys, grid.heads, record, strict=False):
            if key == ALL_ABILITIES:
                cells |= self._abilities_in(cell)
            elif key in cells:
                cells[key].text = joined(cells[key].text, cell.text)
            elif key == ARMOR and (physical := _against_blows(cell.text)):
                cells[key] = Cell(physical, cell.row)
                others.append((None, head, cell))
            elif key == NAME and not _is_a_name(cell.text):
                continue
            elif key and key != POWER_RANK and key not in self._words.lists and self._fits(key, cell):
                cells[key] = cell
            elif cell.text or key == POWERS:
                others.append((None if key == ARMOR else key, head, cell))
        self.add_cells(grid, cells, record[0].row, others, opens_paragraph=opens_paragraph)

    def add_cells(
        self, grid: Grid, cells: dict[str, Cell], row: int, others: list[_Column], *, opens_paragraph: bool
    ) -> None:
        """A row is a character if it is in a roster or has a name. Otherwise it gives stats to the block around it."""
        in_spreadsheet = grid.named and grid.separator in SPREADSHEET
        completes = self._grids.completes(grid, cells)
        above, grid.above = grid.above, {} if completes else cells
        if completes:
            cells = {key: cell for key, cell in cells.items() if key not in above}
        elif grid.abilities and not any(cell.text for key, cell in cells.items() if key in self._words.abilities):
            text = ", ".join(cell.text for cell in (*cells.values(), *(each[2] for each in others)) if cell.text)
            self._findings.leave_out(Cell(text, row), "This row gives no abilities, so it is left out.")
            return
        elif NAME in cells or (in_spreadsheet and (self._findings.drafts or grid.separator != "\t")):
            self._read_others(self._blocks.add_row(row, cells, closed=in_spreadsheet), others)
            return
        for key, cell in cells.items():
            self._blocks.add_stat(key, cell, opens_paragraph=opens_paragraph)
        for column, head, cell in others:
            part = Part(column if column in self._words.lists else ASIDE, cell.text, f"{head}: " if head else "")
            if cell.text:
                self._blocks.add_line(Line(cell.row, part.whole, parts=[part]))

    def _fits(self, key: str, cell: Cell) -> bool:
        """A column called Armor may hold what it is made of."""
        return key != ARMOR or (cell.text != "0" and self._words.value.match(cell.text) is not None)

    def _abilities_in(self, cell: Cell) -> dict[str, Cell]:
        order, listed = self._words.order, literal(cell.text)
        ranks = list(map(text_of, listed)) if isinstance(listed, list) else self._grids.ranks_in(cell.text)
        if len(ranks) == len(order):
            return {key: Cell(rank, cell.row) for key, rank in zip(order, ranks, strict=True)}
        fault = f"The cell has {len(ranks)} values for {len(order)} abilities, so they cannot be lined up."
        return {order[0]: Cell(cell.text, cell.row, fault)}

    def _ragged(self, grid: Grid, cells: list[Cell], raw: str) -> list[_Column]:
        """A row may have a stray separator, or lack one. If that is before the last of its stats, they have slid."""
        texts, row = [cell.text for cell in cells], cells[0].row
        cause = f"The row has {len(cells)} cells under {len(grid.keys)} columns"
        is_short = len(cells) < len(grid.keys)
        if self._grids.has_slid_left(grid, texts) if is_short else self._grids.has_slid_right(grid, texts):
            padded = texts + [""] * len(grid.keys)
            cells[:] = [Cell(padded[at] if key == NAME else "", row) for at, key in enumerate(grid.keys)]
            cure = "Give each column a cell, even if empty" if is_short else "Quote any cell that holds a separator"
            first = next(at for at, key in enumerate(grid.keys) if self._grids.heads.holds_stats(key))
            cells[first] = Cell(raw, row, f"{cause}, so they cannot be lined up. {cure}.")
            return [(PROSE, "", Cell(grid.separator.join(texts), row))]
        if is_short and self._grids.may_end_early(grid, texts):
            cells.append(Cell(raw, row, f"{cause}, so this one has none. Check that no other is the one left out."))
        surplus = ", ".join(filter(None, texts[len(grid.keys) :]))
        if surplus:
            self._findings.report(Severity.WARNING, Cell(surplus, row), f"{cause}. The rest are left out.")
        return [(None, "", Cell(surplus, row))] if surplus else []

    def _read_others(self, draft: Draft, columns: list[_Column]) -> None:
        first_power = 0  # where the powers of the last column of them begin
        for key, head, cell in columns:
            value = None
            if cell.text.startswith(("[", "{")) and (value := literal(cell.text)) is None:
                value = literal(_CURLY_QUOTE.sub("'", cell.text))  # as a word processor leaves it
            if key == POWERS:
                first_power = len(draft.lists.get(POWERS, ()))
            self._findings.column = head if head and key not in self._words.lists else None
            if key == PROSE:  # a row that has been reported whole
                self._findings.keep(draft, cell.text, cell.row, "")
            elif key in self._words.lists and value is None and _SCRIPTED.match(cell.text):
                self._keep(draft, head, cell, None)
                message = "This starts as a list or a dictionary does, but is not valid, so it is kept in the notes."
                self._findings.doubt(draft, key, cell, message)
            elif key in self._words.lists and value is None:
                for entry in self._entries.inline(key or POWERS, cell.text, cell.row):
                    self._findings.add_entry(draft, key or POWERS, entry)
            elif key in self._words.lists or is_gear(head):
                self._items.read(draft, key or GEAR, cell.text if value is None else value, cell.row)
            elif key != POWER_RANK or not self._give_ranks(draft, first_power, cell, value):
                self._keep(draft, head, cell, value)
        self._findings.column = None

    def _give_ranks(self, draft: Draft, first: int, cell: Cell, value: object) -> bool:
        """Whether a column of ranks fits the powers before it, by name or by order, and agrees with them."""
        powers = draft.lists.get(POWERS, [])[first:]
        if isinstance(value, dict):
            ranks = {name.strip("- "): text_of(rank).rstrip(";") for name, rank in value.items()}
            given = [ranks.pop(entry.name, "") for entry in powers]
            if any(ranks.values()):
                return False
        else:
            listed = list(map(text_of, value)) if isinstance(value, list) else self._grids.ranks_in(cell.text)
            given = [cell.text] if len(powers) == 1 and value is None else listed
        if len(given) != len(powers):
            return False
        return all([self._give_rank(entry, rank) for entry, rank in zip(powers, given, strict=True)])  # noqa: C419

    def _give_rank(self, entry: Entry, rank: str) -> bool:
        if rank and not entry.rank and not entry.text.partition(": ")[2]:
            entry.rank = rank
        return not rank or rank == entry.rank

    def _keep(self, draft: Draft, head: str, cell: Cell, value: object) -> None:
        text = cell.text if value is None else "; ".join(leaves(value))
        if text:
            harmless = squeeze(head) == "alignment" and text.isalpha()
            written = text if squeeze(head) in ("", "notes") else f"{head[:60]}: {text}"
            self._findings.keep(draft, written, cell.row, "" if harmless else text)


def _against_blows(text: str) -> str:
    """The rank that counts in `{'Physical': 'Am', 'Energy': 'Ex'}`."""
    ranks = literal(text)
    rank = take(ranks, squeezed(ranks), ("physical",)) if isinstance(ranks, dict) else ""
    return "" if squeeze(rank) in ("0", "sh0", "shift0") else rank


def _is_a_name(text: str) -> bool:
    """The first column of a small table may only say what its row holds."""
    return text.strip("-").casefold() not in ("", "rank", "ranks", "number", "rank number", "value", "score", "#")
