"""The lines of a stat block that are not stats: each goes to a list, to a caption's field, or to the notes."""

import re

from featroll.importing.shared.armor import may_be_armor
from featroll.importing.shared.drafts import Cell, Draft, Entry, Findings
from featroll.importing.shared.entries import Entries
from featroll.importing.shared.lines import Line, Part
from featroll.importing.shared.vocabulary import (
    ASIDE,
    IDENTITY,
    POWERS,
    PROSE,
    Vocabulary,
    is_gear,
    is_generic,
    is_identity,
    squeeze,
)
from featroll.mechanics.powers.finding import is_armor_name

# Under a power, these captions describe it, and the list goes on.
_DESCRIBES_A_POWER = frozenset({"appearance", "description", "movement", "source", "weakness"})
_GEAR = "equipment"
_NOT_THEIR_OWN = frozenset({"vehicles", "weakness", "weaknesses"})
_HEADING = re.compile(
    r"(?:[A-Z][\w'-]*+ |and |of |& ){0,3}(?i:background|biography|comments|data|details|equipment|history|info"
    r"|information|items|notes|personality|story|tactics|weaknesses):?"
)
_GEAR_HEADING = re.compile(r"(?i:(?:standard|special|typical|usual|personal|other) (?:equipment|gear|weapons)):?")
_LIST_HEADING = re.compile(r"(?:(?:[A-Z][A-Za-z-]*+|and|&)[ /]*+){2,4}+:?")
_COUNT = re.compile(r"(?:\((?i:roll(?:ed)?:? (?:an? )?|max\.? )?\d[\d /]*+\) ?)++:?\s*+")  # `Powers (3/4):`
_COLUMN_HEADS = re.compile(r"(?:(?i:name|rank|number|value|notes?|description|range|effects?|no|#)\W*+)++")


class Sections:
    """Follows the headings of one character's text. `section` is None where no heading applies."""

    def __init__(self, words: Vocabulary, findings: Findings) -> None:
        self._words = words
        self._findings = findings
        self._entries = Entries(words, findings)
        self.draft = Draft(0)
        self.section: str | None = None
        self._label = ""  # the heading that the section is under, and its level
        self._level = 0
        self._after_prose = False

    def begin(self, draft: Draft, section: str | None = None) -> None:
        self.draft, self.section, self._label, self._after_prose = draft, section, "", False

    def read(self, line: Line) -> None:
        part = line.parts[0]
        if part.key is None or self._is_listed(line, part):
            self._read_item(line, part.whole)
        elif part.key in self._words.lists:
            self._open_list(line, part.key, part)
        else:
            self._read_caption(line, part.key, part)

    def _open_list(self, line: Line, key: str, part: Part) -> None:
        text = part.text
        if count := _COUNT.match(text):
            self._keep(line, part.label + count[0], "")
            text = text[count.end() :]
        if not _COLUMN_HEADS.fullmatch(text):
            self._add(key, *self._entries.inline(key, text, line.row))
        # A list on its heading's line may go on below, unless it ends as a sentence does.
        self.section = PROSE if key != POWERS and part.text.endswith(".") else key
        self._label, self._level = "", line.heading

    def _is_listed(self, line: Line, part: Part) -> bool:
        """`History` may be a talent, and `Movement: Rm` a power, where they could also head a section."""
        if self.section == POWERS and part.key == IDENTITY and squeeze(part.label) == "alterego":
            return True
        if part.key != PROSE or self.section not in self._words.lists:
            return False
        if self.section == POWERS and self._words.rank.fullmatch(part.text):
            return True
        return line.bullet or not (
            line.opens_paragraph or line.heading or line.bold or ":" in line.text or line.text.isupper()
        )

    def _read_caption(self, line: Line, key: str, part: Part) -> None:
        in_powers, label = self.section in (POWERS, ASIDE), squeeze(part.label)
        if key == ASIDE:
            self.section = self.section if part.text else ASIDE if in_powers else PROSE
        elif not part.text or not (
            (in_powers and label in _DESCRIBES_A_POWER) or (self.section is None and len(part.text) <= 80)
        ):
            self.section, self._label = PROSE, _GEAR if is_gear(part.label) else label
        has_field = key not in (PROSE, ASIDE) and part.text and (key != IDENTITY or is_identity(part.text))
        if has_field and self.draft.cells.setdefault(key, Cell(part.text, line.row)).text == part.text:
            return
        unread = "" if label == "alignment" and part.text.isalpha() else part.text
        if is_gear(part.label) and part.text:
            self._take_armor(*self._entries.inline(POWERS, part.text, line.row))
            unread = self._entries.take_weapons(self.draft, part.text, line.row)
        self._keep(line, part.whole, unread)

    def _read_item(self, line: Line, text: str) -> None:
        section = self.section
        if not text or (is_generic(text) and not text[0].isdigit()):
            return  # `Primary Abilities` is a heading, and says nothing
        if key := self._list_headed(line, text):
            self._open_list(line, key, Part(key, ""))
            self._keep(line, text, "")
            return
        if section != ASIDE and _GEAR_HEADING.fullmatch(text) and self._stands_out(line):
            section, self.section, self._label = PROSE, PROSE, _GEAR
        elif section in self._words.lists and _HEADING.fullmatch(text) and self._stands_out(line):
            section, self.section, self._label = PROSE, PROSE, squeeze(text.split()[-1])
        if section == PROSE:
            armor = (
                may_be_armor(text) or is_armor_name(text[:60].partition(":")[0])
            ) and self._label not in _NOT_THEIR_OWN
            entry = self._entries.powers.one(text, line.row) if armor else None
            unread = entry.unread() if entry and self._take_armor(entry) else None
            if unread is None and is_gear(self._label):
                unread = self._entries.take_weapons(self.draft, text, line.row)
            self._keep(line, text, unread)
        elif section is None or section == ASIDE:
            self._read_unheaded(line, text)
        elif section != POWERS or not self._completes_power(line, text):
            self._read_listed(line, section, text)

    def _list_headed(self, line: Line, text: str) -> str | None:
        """The list that a heading such as `Mutant Powers:` or `Skills & Talents` opens."""
        if len(text) > 40 or not _LIST_HEADING.fullmatch(text) or not self._stands_out(line):
            return None
        words = (word for word in re.findall(r"\w+", text) if word[-1] in "sS")
        keys = {key for key in map(self._words.key, words) if key in self._words.lists}
        # Among the powers, `Nullify Powers` may be one.
        is_heading = text.endswith(":") or self.section != POWERS or line.text.isupper() or keys != {POWERS}
        return keys.pop() if len(keys) == 1 and is_heading and not self._findings.hints.first(text) else None

    def _stands_out(self, line: Line) -> bool:
        return not line.bullet and (line.opens_paragraph or line.bold or bool(line.heading) or line.text[-1] == ":")

    def _read_listed(self, line: Line, key: str, text: str) -> None:
        entries = list(self._entries.line(key, text, line.row))
        if line.heading and not 0 < self._level < line.heading and not any(entry.rank for entry in entries):
            self.section, self._label = PROSE, squeeze(text)
            self._keep(line, text)
        elif key != POWERS and may_be_armor(text) and self._take_armor(self._entries.powers.one(text, line.row)):
            self._keep(line, text, "")
        else:
            self._add(key, *entries)

    def _completes_power(self, line: Line, text: str) -> bool:
        """A power's rank may be on the line below its name, or in a description there."""
        powers = self.draft.lists.get(POWERS)
        if not powers or powers[-1].rank or powers[-1].inferred or line.bullet or powers[-1].unread():
            return False
        rank = self._entries.powers.leading_rank(text)
        if rank and text.startswith(rank) and text[len(rank) :].lstrip()[:1].isupper():
            return False  # `Amazing Flight` is the next power
        if not rank and len(text.split(maxsplit=3)) > 3 and not self._entries.powers.one(text, line.row):
            rank = self._entries.powers.described(powers[-1].name, text, line.row).rank
            powers[-1].inferred = rank is not None
        if not rank:
            return False
        powers[-1].rank = rank
        if unread := Entry("", line.row, rank, text=text).unread():
            self._keep(line, text, unread)
        return True

    def _read_unheaded(self, line: Line, text: str) -> None:
        """With no heading above it, a power must have a name that looks like one, and a rank."""
        stunt = self.section == ASIDE and line.bullet
        entries = [] if stunt else list(self._entries.line(POWERS, text, line.row))
        if entries and all(map(self._is_plainly_a_power, entries)):
            self._add(POWERS, *entries)
        else:
            self._after_prose = self._after_prose or text.endswith((".", "?", "!"))
            self._keep(line, text)

    def _is_plainly_a_power(self, entry: Entry) -> bool:
        if is_armor_name(entry.name):
            return True
        if not entry.rank or not self._words.rank.fullmatch(entry.rank):
            return False
        if entry.inferred:
            return entry.text.startswith(entry.name) and entry.name[0].isupper() and len(entry.name.split()) <= 4
        # Among sentences, `Looks Good` is no power.
        is_bare = (
            entry.rank.isalpha() and len(entry.rank) > 3 and entry.text.rstrip(".") == f"{entry.name} {entry.rank}"
        )
        return not (self._after_prose and (is_bare or entry.name[0].islower()))

    def _take_armor(self, *entries: Entry | None) -> bool:
        """Armor with a rank protects, under whatever heading it is written."""
        worn = [each for each in entries if each and each.rank and (each.armor or is_armor_name(each.name))]
        worn = [each for each in worn if self._words.is_value(each.rank or "")]
        for each in worn:
            self._add(POWERS, Entry(each.name, each.row, each.rank, armor=each.armor))
            message = "This is not among the powers, and is taken as armor that the character wears."
            self._findings.doubt(self.draft, POWERS, Cell(each.text, each.row), message)
        return bool(worn)

    def _add(self, key: str, *entries: Entry) -> None:
        for entry in entries:
            self._findings.add_entry(self.draft, key, entry)

    def _keep(self, line: Line, text: str, unread: str | None = None) -> None:
        self._findings.keep(self.draft, text, line.row, unread)
