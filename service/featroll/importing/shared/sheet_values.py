"""A draft's values as ranks, numbers and names. What cannot be read is reported, and never guessed."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from featroll.core.characters import ClientId
from featroll.core.errors import InvalidInput
from featroll.core.model import Choice, camel
from featroll.core.text import listed, looks_garbled, one_line, quoted
from featroll.importing.shared.attacks import NOTHING_STATED, Stated, stated_in
from featroll.importing.shared.drafts import (
    LONGEST_NOTES,
    LONGEST_QUOTE,
    MOST_ENTRIES,
    NOTES,
    Cell,
    Draft,
    Entry,
    Findings,
    Severity,
)
from featroll.importing.shared.lines import without_color_codes
from featroll.importing.shared.values import TWO_FIGURES, unwrapped, whole, without_remark, without_workings
from featroll.importing.shared.vocabulary import ARMOR, IDENTITY, NAME, POWERS, Vocabulary
from featroll.importing.shared.weapons import WEAPONS
from featroll.mechanics.powers.finding import is_armor_name

T = TypeVar("T")
C = TypeVar("C", bound=Choice)

_LONGEST_NAME = 200
_LONGEST_VALUE = 100
_AROUND_A_NUMBER = " .()[]/:,;\u2013-"


class ReadPower(NamedTuple):
    name: str
    rank: Any
    armor: bool  # whether it is armor though its name does not say so
    uses: tuple[Choice, ...]
    stated: Stated

    def use(self, kind: type[C]) -> C | None:
        """What the file says that it does in a fight, in the terms of `kind`."""
        return next((each for each in self.uses if isinstance(each, kind)), None) if self.uses else None


class ReadWeapon(NamedTuple):
    name: str
    damage: int | None
    stated: Stated

    def fields(self) -> dict[str, Any]:
        column, damage_type, areas, *_ = self.stated
        return {"name": self.name, "damage": self.damage, "range": areas, "column": column, "damage_type": damage_type}


class SheetValues:
    """Reads the values of the draft that is to be sheet number `index`. Ask for `notes` last."""

    def __init__(self, draft: Draft, index: int, words: Vocabulary, findings: Findings) -> None:
        self.draft = draft
        self._index = index
        self._words = words
        self._findings = findings
        self._room = findings.limits.max_sheet_bytes - 4 * 1024  # for lists and notes, once all else is on the sheet
        self._report_doubts()

    def given(self, key: str) -> bool:
        """Whether anything is written there, readable or not."""
        return key in self.draft.cells and bool(self.draft.cells[key].text)

    def may_be_stated(self, key: str) -> bool:
        """Whether text that was not read may give the score `key`."""
        notes = "\n".join(note.text for note in self.draft.notes)
        for power in self.draft.lists.get(POWERS, ()) if notes else ():
            notes = notes.replace(power.name, "") if key in power.name.lower() else notes  # `Health Drain (Rm 30)`
        return self.draft.overflow is not None or self._findings.hints.may_state(key, notes)

    def warn(self, key: str, message: str) -> None:
        self._report(Severity.WARNING, key, self.draft.cells.get(key, Cell("", self.draft.row)), message)

    def keep(self, key: str, note: str) -> None:
        """Put a value that was read, and has no place on the sheet, in the notes."""
        self._findings.keep(self.draft, note, self.draft.cells[key].row, "")

    def name(self) -> str:
        if self.given(NAME) and (name := self._fit(NAME, self.draft.cells[NAME])):
            return name
        name = self.text(IDENTITY) or f"Character {self._index + 1}"
        self.warn(NAME, f"No name was found, so the sheet is called {quoted(name)}.")
        return name

    def text(self, key: str) -> str | None:
        if not self.given(key):
            return None
        cell = self.draft.cells[key]
        if self._findings.hints.first(cell.text):
            self.warn(key, "This holds a rank or a label, but is read as plain text.")
        return self._fit(key, cell) or None

    def abilities(self) -> dict[str, Any]:
        ranks = {key: self.rank(key) for key in self._words.abilities}
        missing = [key for key in ranks if not self.given(key)]
        if missing and not any(cell.fault for cell in self.draft.cells.values()):
            message = f"Nothing is given for {listed(map(str.title, missing))}."
            self.warn(missing[0] if len(missing) == 1 else self._words.group, message)
        return ranks

    def rank(self, key: str) -> Any:
        return self._read_rank(key, self.draft.cells[key]) if self.given(key) else None

    def number(self, key: str, lowest: int, highest: int) -> int | None:
        """A whole number, or the number of a rank such as `Good [10]`."""

        def parse(text: str) -> int:
            number = whole(text)
            if number is None and self._words.rank.fullmatch(text):
                number = self._words.ladder.parse(text).number
            if number is None and text.strip("()").isdecimal():
                raise InvalidInput(f"{quoted(text)} may or may not be negative. Write it without brackets.")
            if number is None and TWO_FIGURES.fullmatch(text):
                raise InvalidInput(f"{quoted(text)} gives two figures. Write the one that applies.")
            if number is None:
                raise InvalidInput(f"{quoted(text)} is not a whole number.")
            if lowest == 0:
                _refuse_bonus(text)
            if not lowest <= number <= highest:
                raise InvalidInput(f"{number:,} is not between {lowest:,} and {highest:,}.")
            return number

        return self._read(key, self.draft.cells[key], parse) if self.given(key) else None

    def below_zero(self, key: str) -> int:
        """How far a score such as Health has fallen below 0. From here on it reads as 0."""
        number = whole(unwrapped(self.draft.cells[key].text[:_LONGEST_VALUE], self._words)) if self.given(key) else 0
        if not number or number > 0:
            return 0
        self.warn(key, f"{key.title()} stops at 0 on a sheet, so this is read as 0.")
        self.draft.cells[key].text = "0"
        return -number

    def step(self, sentence: str) -> None:
        self._findings.note(sentence)

    def names(self, key: str) -> list[str]:
        return [name for name, _ in self._entries(key)]

    def talents(self) -> list[tuple[str, int | None]]:
        """Each talent's name, and its shift if one is written."""
        return [(name, entry.shift) for name, entry in self._entries("talents")]

    def add_armor_as_power(self) -> None:
        """Armor that a key or a column gives outright, for a sheet on which only a power is armor."""
        if self.given(ARMOR):
            cell, powers = self.draft.cells[ARMOR], self.draft.lists.get(POWERS, ())
            if worn := [entry.rank for entry in powers if entry.rank and (entry.armor or is_armor_name(entry.name))]:
                given = _plain_rank(self._words, cell.text[:_LONGEST_VALUE])
                agrees = given and any(_plain_rank(self._words, rank[:_LONGEST_VALUE]) == given for rank in worn)
                self._findings.keep(self.draft, f"Armor: {cell.text}", cell.row, "" if agrees else None)
            else:
                self._findings.add_entry(self.draft, POWERS, Entry("Body Armor", cell.row, cell.text))

    def powers(self, *, need_rank: bool) -> list[ReadPower]:
        """Where a sheet's powers `need_rank`, one without goes to the notes."""
        powers: list[ReadPower] = []
        for name, entry in self._entries(POWERS):
            path = POWERS if need_rank else f"{POWERS}.{len(powers)}.rank"
            rank = self._read_rank(path, Cell(entry.rank, entry.row)) if entry.rank else None
            named_armor = is_armor_name(name)
            if entry.inferred and (rank or not need_rank):
                outcome = f"is taken to be {rank}" if rank else "is left out"
                message = f"The rank of {quoted(name)} is not plainly given, and {outcome}."
                self._report(Severity.WARNING, path, Cell(entry.rank or "", entry.row), message)
            if rank and entry.armor_inferred:
                message = "From its name or its description, this is taken as body armor."
                self._report(Severity.WARNING, POWERS, Cell(name, entry.row), message)
            if not rank and (entry.armor or named_armor):
                message = "This armor has no rank, so it stops no damage until it is given one."
                self._report(Severity.WARNING, path, Cell(name, entry.row), message)
            if rank or not need_rank:
                powers.append(ReadPower(name, rank, entry.armor and not named_armor, entry.uses, entry.stated))
            else:
                self._findings.keep(self.draft, f"Power with no rank: {name}", entry.row, "")
                message = "A power on this game's sheet needs a rank, so this one is kept in the notes."
                self._report(Severity.WARNING, POWERS, Cell(name, entry.row), message)
        return powers

    def weapons(self) -> list[ReadWeapon]:
        weapons = []
        for name, entry in self._entries(WEAPONS):
            damage = self._read_rank(WEAPONS, Cell(entry.rank, entry.row)) if entry.rank else None
            if damage or not entry.rank:
                weapons.append(ReadWeapon(name, damage and damage.number, entry.stated))
        return list(dict.fromkeys(weapons))

    def _stated(self, power: Entry) -> Stated:
        """An item's own keys go ahead of its description."""
        if power.stated != NOTHING_STATED or power.armor or " " not in (description := power.description().strip(" :")):
            return power.stated
        return stated_in(power.name, description, self._findings.hints)

    def client_ids(self) -> list[ClientId]:
        ids = [ClientId(name=name, value=value) for name, value in self.draft.client_ids.items()]
        self._room -= sum(_size(each.name + each.value) + 30 for each in ids)
        return ids

    def notes(self) -> str | None:
        """All the text that went into no other field, in the order of the file."""
        self._report_doubts()
        draft = self.draft
        lines = (line for note in sorted(draft.notes, key=lambda note: note.row) for line in note.text.splitlines())
        notes = "\n".join(filter(None, (one_line(line, LONGEST_NOTES).strip() for line in lines)))
        kept = notes[:LONGEST_NOTES]
        while kept and (excess := _size(kept) - self._room) > 0:
            kept = kept[: -(excess // 4 + 1)]
        if len(kept) < len(notes) or draft.overflow:
            rest = Cell(notes[len(kept) :], draft.overflow.row if draft.overflow else draft.row)
            message = "The notes have no room for this, or for the character's other text after it."
            self._report(Severity.ERROR, NOTES, rest if rest.text else draft.overflow or rest, message)
        return kept or None

    def _report_doubts(self) -> None:
        for key, cell, message in self.draft.doubts:
            self._report(Severity.WARNING, key, cell, message)
        self.draft.doubts.clear()

    def _entries(self, key: str) -> Iterator[tuple[str, Entry]]:
        entries = self.draft.lists.get(key, [])
        for position, entry in enumerate(entries):
            cell = Cell(entry.name, entry.row)
            if entry.inferred and key != POWERS:
                self._findings.keep(self.draft, f"{key.title()}: {entry.name}", entry.row, entry.name)
                self._report(Severity.WARNING, key, cell, "This is a sentence and not a list, so it is left out.")
                continue
            name = self._fit(key, cell)
            if key == POWERS:
                entry.stated = self._stated(entry)
            size = _size(name) + 70 + 30 * len(entry.uses) + sum(20 + len(str(each)) for each in entry.stated if each)
            if position == MOST_ENTRIES or size > self._room:
                self._report(Severity.ERROR, key, cell, "The sheet has no room for this, or for the rest of the list.")
                for each in entries[position:]:
                    self._findings.keep(self.draft, f"{each.name} {each.rank or ''}", each.row)
                return
            self._room -= size
            if name:
                yield name, entry

    def _fit(self, key: str, cell: Cell) -> str:
        text = " ".join(one_line(without_color_codes(cell.text), 10 * _LONGEST_NAME).split())
        if key in (NAME, IDENTITY) and looks_garbled(text):
            self.warn(key, "This name looks garbled. Declare the file's charset, or save it as UTF-8.")
        if len(text) > _LONGEST_NAME:
            self._findings.keep(self.draft, cell.text, cell.row)
            self._report(Severity.WARNING, key, cell, f"This is cut to {_LONGEST_NAME} characters.")
        return one_line(text, _LONGEST_NAME)

    def _read_rank(self, key: str, cell: Cell) -> Any:
        if len(cell.text) <= _LONGEST_VALUE and not cell.fault and (rank := _plain_rank(self._words, cell.text)):
            return rank
        return self._read(key, cell, lambda text: _rank(self._words, text))

    def _read(self, key: str, cell: Cell, parse: Callable[[str], T]) -> T | None:
        text = plain = value = " ".join(cell.text[: 10 * _LONGEST_VALUE].split()).removesuffix(";")
        if not text.isalnum():
            text = unwrapped(text, self._words)
            plain = without_workings(text, self._words)
            value = without_remark(plain, self._words)
        if value != text or len(cell.text) > LONGEST_QUOTE:
            self._findings.keep(self.draft, f"{key.partition('.')[0].title()}: {cell.text}", cell.row, "")
        try:
            if cell.fault or len(value) > _LONGEST_VALUE:
                raise InvalidInput(cell.fault or "This is too long to be a value.")
            read = parse(value)
        except InvalidInput as error:
            hint = f" It may be {listed(error.suggestions[:3])}." if error.suggestions else ""
            self._report(Severity.ERROR, key, cell, error.detail + hint)
            return None
        if value != plain:
            self._report(Severity.WARNING, key, cell, f"This is read as {read}, and the remark is left out.")
        return read

    def _report(self, severity: Severity, key: str | None, cell: Cell, message: str) -> None:
        path = (
            f"{self._words.group}.{key}" if key in self._words.abilities else key and camel(key.removeprefix("full_"))
        )
        self._findings.report(severity, cell, message, self._index, path)


def _refuse_bonus(text: str) -> None:
    if text.startswith("+"):
        raise InvalidInput(f"{quoted(text)} is a bonus to something. Write the value that it comes to.")


def _rank(words: Vocabulary, text: str) -> Any:
    _refuse_bonus(text)
    number = whole(text)
    if number is None and (match := words.rank.fullmatch(text)) and match["number"]:
        text = f"{match['name']} ({match['number'].strip(_AROUND_A_NUMBER).strip()})"
    return words.ladder.parse(text if number is None else str(number))


@lru_cache(maxsize=2048)
def _plain_rank(words: Vocabulary, text: str) -> Any:
    """The rank that `text` is, with nothing around it, or None. A long file has the same few again and again."""
    try:
        return _rank(words, text) if words.is_value(text) else None
    except InvalidInput:
        return None


def _size(text: str) -> int:
    """The bytes that `text` takes in a document."""
    return len(text.encode()) + text.count('"') + text.count("\\") + text.count("\n")
