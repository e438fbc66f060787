"""A header, and the rows under it: a roster, a Markdown table, or `F A S E R I P` over ranks."""

import re
from dataclasses import dataclass, field

from featroll.importing.rosters.heads import ALL_ABILITIES, Heads
from featroll.importing.rosters.records import cells_of
from featroll.importing.shared.drafts import Cell
from featroll.importing.shared.lines import plain
from featroll.importing.shared.vocabulary import (
    NAME,
    Vocabulary,
    is_generic,
    squeeze,
)

SPACES = " "

_SEPARATORS = "\t,;|/:"
_LONGEST_HEADER = 10_000
_NUMBER = re.compile(r"[(\[]?\d{1,7}[)\]]?")
_WORD = re.compile(r"N/A|[^\s,;/]+", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,;/]*")


@dataclass(slots=True)
class Grid:
    """`keys` says what each column holds. A `named` grid is a roster: each row is a character."""

    separator: str
    keys: list[str | None]
    heads: list[str]
    abilities: list[int]
    guessed_name: bool = False  # no head says which column has the names, and no row has shown it yet
    above: dict[str, Cell] = field(default_factory=dict)  # the row on the line before

    @property
    def named(self) -> bool:
        return NAME in self.keys

    @property
    def unread(self) -> list[str]:
        return [head for head, key in zip(self.heads, self.keys, strict=True) if head and not key]

    def find_names(self, row: list[str]) -> None:
        """Where the names' column is a guess, the first row corrects it: `2 (3)` is no name."""
        if self.guessed_name:
            self.guessed_name, guess = False, self.keys.index(NAME)
            spare = [at for at, key in enumerate(self.keys[: len(row)]) if key in (None, NAME) and at >= guess]
            better = next((at for at in spare if not row[at] or any(map(str.isalpha, row[at]))), guess)
            self.keys[guess] = None
            self.keys[better] = NAME


class Grids:
    """Recognizes headers, and lines rows up under them."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.heads = Heads(words)
        self._token = re.compile(rf"(?:{words.rank_pattern})(?:\s?[(\[]\d+[)\]]|\d+)?(?![^\s,;])|[^\s,;]+", re.I)
        self._acronym = re.compile(r"(?<!\w)" + r"[ ./-]?".join(words.initials) + r"(?!\w)\.?[\s:=-]*+", re.I)

    def header(self, line: str) -> Grid | None:
        if len(line) > _LONGEST_HEADER:
            return None
        for separator in _SEPARATORS:
            if line.count(separator) >= 2 and (grid := self.columns(cells_of(line, separator), separator)):
                return grid
        if len(line) > 300:
            return None
        labels = plain(line).replace("|", " ").replace(".", " ").split()
        if len(labels) == 1 and squeeze(labels[0]) == self.words.initials:
            labels = list(self.words.initials)
        return self.columns(labels, SPACES) if all(map(self.words.key, labels[1:])) else None

    def ranks_in(self, text: str) -> list[str]:
        """The values in `GD 10, EX 20` or `Gd/Ex`."""
        if any(separator in text for separator in ",;/"):
            return [each.strip() for each in re.split("[,;/]", text.rstrip(",;"))]
        return self._fitted(self._token.findall(text), len(self.words.order), len(self.words.order))

    def inline(self, text: str, row: int) -> tuple[str, dict[str, Cell], str] | None:
        """`Marsh Light FASERIP: Gd Ex Ty Rm Rm Ty Gd Health 66`, as what comes before, the abilities, and the rest."""
        match = self._acronym.search(text)
        if not match:
            return None
        position, values = match.end(), []
        for _ in self.words.order:
            value = self.words.rank.match(text, position) or _WORD.match(text, position)
            if not value:
                return None
            values.append(value[0])
            position = value.end() + len(_BETWEEN.findall(text[value.end() : value.end() + 20])[0])
        if sum(map(self.words.is_value, values)) * 2 < len(values):
            return None
        cells = {key: Cell(value, row) for key, value in zip(self.words.order, values, strict=True)}
        return text[: match.start()].rstrip(" \t:,(-\u2013\u2014"), cells, text[position:]

    def columns(self, labels: list[str], separator: str) -> Grid | None:
        """The grid that has these column heads, if they are a header."""
        words = self.words
        meanings = [self.heads.meanings(label) for label in labels[:500]]
        stats = {each[0] for each in meanings if each and words.is_stat(each[0])}
        if (ALL_ABILITIES,) in meanings and separator != SPACES and not any(map(words.is_value, labels[:500])):
            stats.update(words.abilities)
        abilities = stats & words.abilities.keys()
        only_labels = all(each or not label for each, label in zip(meanings, labels, strict=False))
        named = (NAME,) in meanings
        enough = len(abilities) >= (2 if named else 4)
        if not enough and not (only_labels and len(stats) + (named and bool(abilities)) >= 2):
            return None
        if sum(map(words.is_value, labels[:500])) * 2 >= len(stats):
            return None  # `F,Gd,A,Ex` is a stat block
        keys = self.heads.keys(labels, meanings)
        guessed = NAME in keys and not meanings[keys.index(NAME)]
        keys += [None] * (len(labels) - len(keys))
        positions = [at for at, key in enumerate(keys) if key in words.abilities or key == ALL_ABILITIES]
        return Grid(separator, keys, labels, positions, guessed)

    def is_row(self, grid: Grid, cells: list[str]) -> bool:
        stats = [cell for key, cell in zip(grid.keys, cells, strict=False) if self.words.is_stat(key)]
        if (grid.named or ALL_ABILITIES in grid.keys) and len(cells) * 2 > len(grid.keys):
            return True
        return any(map(self.words.is_value, stats)) and (grid.named or len(cells) * 2 > len(grid.keys))

    def has_slid_right(self, grid: Grid, cells: list[str]) -> bool:
        """Whether a row with more cells than columns has its stats to the right of where they belong."""
        is_value, surplus = self.words.is_value, cells[len(grid.keys) :]
        first = next(at for at, key in enumerate(grid.keys) if self.heads.holds_stats(key))
        if any(surplus):
            return not is_value(cells[first]) or (self.words.is_stat(grid.keys[-1]) and is_value(surplus[0]))
        # With only blanks to spare, it shows in the abilities all being there, further on.
        moved = [cells[at + len(surplus)] for at in grid.abilities]
        return not is_value(cells[first]) and all(map(is_value, moved)) and len(set(map(str.isdecimal, moved))) == 1

    def has_slid_left(self, grid: Grid, cells: list[str]) -> bool:
        """Whether a row with too few cells lacks an ability, or has what follows a rank in that rank's column."""
        ranks = [cell for key, cell in zip(grid.keys, cells, strict=False) if key in self.words.abilities]
        if not any(ranks):
            return False
        name = cells[grid.keys.index(NAME)] if NAME in grid.keys[: len(cells)] else ""
        if len(ranks) < len(grid.abilities) or self.words.rank.fullmatch(name):
            return True
        if len(ranks) > len(self.words.abilities):
            return False  # a rank and its number have a column each
        ranks += [cell for key, cell in zip(grid.keys, cells, strict=False) if key == "resources" and cell]
        is_text = " " in ranks[-1] and not self.words.value.match(ranks[-1])
        return is_text or (not _NUMBER.fullmatch(ranks[0]) and any(map(_NUMBER.fullmatch, ranks[-2:])))

    def may_end_early(self, grid: Grid, cells: list[str]) -> bool:
        """Whether the last cell of a short row would fit the stat that comes next, as well as its own."""
        last, key = cells[-1], grid.keys[len(cells)]
        ranks = [cells[at] for at in grid.abilities if at < len(cells)]
        in_numbers = key != "resources" or all(map(str.isdecimal, ranks))
        fits = self.words.is_value(last) and bool(_NUMBER.fullmatch(last)) == in_numbers
        return fits and self.words.is_stat(key) and key not in grid.keys[: len(cells)]

    def aligned(self, grid: Grid, text: str, row: int) -> dict[str, Cell] | None:
        """The cells of a row that has only spaces between its values. None when the line is no such row."""
        keys = [key for key in grid.keys if key and self.words.is_stat(key)]
        if len(text) > 1000:
            return None
        tokens = self._token.findall(text)
        readable = [self.words.is_value(token) for token in tokens]
        if sum(readable) * 2 <= min(len(keys), len(grid.abilities) or len(keys)) or sum(readable) * 3 < len(tokens):
            return None
        start = 0 if len(tokens) == len(keys) and not grid.named else readable.index(True)
        if sum(len(token) > 3 and token.isalpha() and not self.words.is_value(token) for token in tokens[start:]) > 1:
            return None  # `Flight Gd, Claws Ex, Bite Rm`
        values = self._fitted(tokens[start:], len(keys), len(grid.abilities))
        if grid.named and len(values) > len(keys) and start and values == tokens[start:]:
            start, values = len(tokens) - len(keys), tokens[-len(keys) :]  # the name holds a rank: `Unit 7`
        name = " ".join(tokens[:start]).rstrip(":")
        cells = {} if is_generic(name) else {NAME: Cell(name, row)}
        if len(values) == len(keys):
            return cells | {key: Cell(value, row) for key, value in zip(keys, values, strict=True)}
        fault = f"The row has {len(values)} values for {len(keys)} columns, so they cannot be lined up."
        # The abilities can still be told from what follows, if they are all names or nothing does.
        count = len(grid.abilities)
        sure = keys[:count] == [grid.keys[at] for at in grid.abilities] and count <= len(values) < len(keys)
        numbers = [_NUMBER.fullmatch(value) is not None for value in values[:count]]
        count = count if sure and (not any(numbers) or (all(numbers) and len(values) == count)) else 0
        cells |= {key: Cell(values[at] if at < count else "", row) for at, key in enumerate(keys)}
        if values[count:]:
            cells[keys[count]] = Cell(" ".join(values[count:]), row, fault)
        return cells

    def _fitted(self, tokens: list[str], columns: int, abilities: int) -> list[str]:
        """`Gd 10 Ex 20` as two values, where there are more tokens than columns."""
        numbers = [_NUMBER.fullmatch(token) is not None for token in tokens]
        if len(tokens) <= columns or (abilities and numbers[:2] != [False, True]):
            return tokens
        values: list[str] = []
        for at, token in enumerate(tokens):
            spare = len(values) + len(tokens) - at > columns
            if at and numbers[at] and spare and self.words.ladder.named(values[-1]):
                values[-1] += " " + token
            else:
                values.append(token)
        return values

    def completes(self, grid: Grid, cells: dict[str, Cell]) -> bool:
        """Join a row of numbers to the row of rank names above it, or the other way about."""
        pairs = [
            (grid.above[key], cell) for key, cell in cells.items() if key in grid.above and key in self.words.abilities
        ]
        kinds = {
            (bool(_NUMBER.fullmatch(above.text)), bool(_NUMBER.fullmatch(cell.text)))
            for above, cell in pairs
            if cell.text
        }
        if (
            NAME in cells
            or not kinds & {(False, True), (True, False)}
            or (True, True) in kinds
            or len(kinds - {(False, False)}) > 1
        ):
            return False
        if grid.named and sum(self._agree(above.text, cell.text) for above, cell in pairs) * 2 <= len(pairs):
            return False  # in a roster, it is a character with no name
        for key, cell in cells.items():
            if above := grid.above.get(key):
                above.text = joined(above.text, cell.text)
        return True

    def _agree(self, one: str, other: str) -> bool:
        """Whether two cells are a rank and a number of that rank."""
        name, number = (other, one) if _NUMBER.fullmatch(one) else (one, other)
        return bool(_NUMBER.fullmatch(number)) and self.words.holds(name, number.strip("()[]"))


def joined(first: str, second: str) -> str:
    """Two cells that give one value, such as a rank and its number."""
    return first if first == second else f"{first} {second}".strip()
