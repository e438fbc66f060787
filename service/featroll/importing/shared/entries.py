"""Cutting the text of a list into its items. Every piece becomes an entry, with no name if it is no item."""

import re
from collections.abc import Iterator

from featroll.importing.shared.attacks import follows_rank
from featroll.importing.shared.drafts import MOST_ENTRIES, Draft, Entry, Findings
from featroll.importing.shared.powers import CAPTION_END, EDGES, MOST_WORDS, NOTHING, Powers, is_sentence
from featroll.importing.shared.vocabulary import POWERS, Vocabulary, squeeze
from featroll.importing.shared.weapons import WEAPONS, weapon_in

_SHIFT = re.compile(r"[-+][1-9](?= ?CS)", re.IGNORECASE)
_LAST_SHIFT = re.compile(r"[ :]*+\(?[-+][1-9] ?CS\)?$", re.IGNORECASE)
_NEVER_PHRASES = ("talents", "contacts")
_VERB = re.compile(r"^[^(]*\b(?:is|are|was|has|have|can|knows)\b")
# Brackets keep their commas, and so does `1,000`.
_ITEM = re.compile(r"(?:[^,;|\n\t(\[]++|(?<=\d),(?=\d{3})|\([^()\n]{0,200}+\)|\[[^\[\]\n]{0,200}+\]|[(\[])++")
_FIELD = re.compile(r" ?\(?(?:(?:[A-Z][A-Za-z'/&-]*+|and|of),? ?){1,5}+\)?")
_LAST_LETTER = re.compile(r"(?<=\b[A-E]) (?:&|and) (?=[A-E]\b)")
_INITIALS = re.compile(r"\.[A-Z]$")  # `S.H.I.E.L.D.` keeps its last period
# The books' own wording: `Oda has the Law and Pilot talents.`
_HAS_TALENTS = re.compile(r"[\w' -]{1,40} has (?:the ([^.:]{1,300}) [Tt]alents?|[Tt]alents? in ([^.:]{1,300}))\.?")
_AND = re.compile(r",? and ")
_MOST_ITEMS = 3 * MOST_ENTRIES


class Entries:
    """Reads the items of a list."""

    def __init__(self, words: Vocabulary, findings: Findings) -> None:
        self.words = words
        self.powers = Powers(findings.hints)
        self._findings = findings

    def inline(self, key: str, text: str, row: int) -> Iterator[Entry]:
        """The items of `Flight Rm, Body Armor (Ex); Claws: Gd`, as a cell or the rest of a line gives them."""
        if "\n" in text:
            for line in filter(None, map(str.strip, text.split("\n"))):
                self._findings.count_pieces()
                yield from self.line(key, line.lstrip("*\u2022- ") or line, row)
        elif key == POWERS:
            pieces = self.powers.run_together(text)
            self._findings.count_pieces(len(pieces) - 1)
            for piece in pieces:
                yield from self._powers(piece, row)
        elif key in _NEVER_PHRASES and _VERB.search(CAPTION_END.split(text[:2000], maxsplit=1)[0]):
            said = _HAS_TALENTS.fullmatch(text) if key == "talents" else None
            names = list(self._names(_AND.sub(", ", said[1] or said[2]), row)) if said else []
            if names and all(entry.name[:1].isupper() for entry in names):
                yield from names
                yield Entry("", row, text=text)
            else:
                yield Entry(text, row, inferred=True)
        else:
            yield from self._names(text, row)

    def line(self, key: str, text: str, row: int) -> Iterator[Entry]:
        """The items on a line of their own: one with its description, or else several."""
        if key != POWERS:
            yield from self._named(text, row) if CAPTION_END.search(text) else self.inline(key, text, row)
            return
        pieces = self.powers.run_together(text)
        self._findings.count_pieces(len(pieces) - 1)
        for piece in pieces:
            several = self._powers(piece, row) if "," in piece or ";" in piece else []
            ranked = [entry for entry in several if entry.rank and not entry.inferred and entry.name[0].isupper()]
            is_list = not CAPTION_END.search(piece) and not piece.endswith(".")
            if len(several) > 1 and (len(ranked) == len(several) or is_list):
                yield from several
            elif (entry := self.powers.one(piece, row)) and (entry.rank or not piece[0].islower()):
                yield entry
            elif squeeze(piece) not in NOTHING:
                yield Entry("", row, text=piece)

    def take_weapons(self, draft: Draft, text: str, row: int) -> str:
        """Give the draft the weapons in a line of equipment. What is returned is the rest of the line."""
        for entry in self._equipment(text[:2000], row):
            if self.take_weapon(draft, entry):
                text = text.replace(entry.text, entry.unread(), 1)
        return text

    def take_weapon(self, draft: Draft, item: Entry) -> bool:
        """Its text is not kept here, since all equipment goes to the notes."""
        if weapon := weapon_in(item, self._findings.hints) if item.name else None:
            item.rank = weapon.rank or item.rank
            self._findings.add_entry(draft, WEAPONS, weapon)
        return weapon is not None

    def _equipment(self, text: str, row: int) -> Iterator[Entry]:
        for line in text.split("\n"):
            listed = line if CAPTION_END.search(line) else _AND.sub(", ", line)
            yield from self.inline(POWERS, listed.strip("*\u2022- "), row)

    def _items(self, text: str) -> list[re.Match[str]]:
        items = [match for match, _ in zip(_ITEM.finditer(text), range(_MOST_ITEMS), strict=False)]
        self._findings.count_pieces(len(items))
        return items

    def _powers(self, text: str, row: int) -> list[Entry]:
        entries: list[Entry] = []
        start = end = 0
        for match in self._items(text):
            item, last, end = match[0].strip(), entries[-1] if entries else None, match.end()
            if squeeze(item) in NOTHING:
                continue
            entry = None
            if last and last.name and not last.rank and self.words.rank.fullmatch(item):
                last.rank = item  # `Flight, Remarkable`
            else:
                entry = self.powers.one(item.removeprefix("and ") if last else item, row)
            if last and (not entry or _describes(last, entry, item) or self._is_a_measure(last, item)):
                of_material, last.text = last.text.endswith(" material"), text[start:end].strip()
                if of_material and len(last.text) < 250:  # its own rank comes after that of its material
                    entries[-1] = self.powers.one(last.text, row) or last
            else:
                entries.append(entry or Entry("", row, text=item))
                start = match.start()
        if text[end:].strip(",; "):
            entries.append(Entry("", row, text=text[end:]))
        return entries

    def _is_a_measure(self, last: Entry, item: str) -> bool:
        """After `Claws: In material`, `Ex Edge` is no new power."""
        rank = self.words.rank.match(item) if last.name else None
        return rank is not None and follows_rank(item[rank.end() :])

    def _names(self, text: str, row: int) -> Iterator[Entry]:
        last, end, text = "", 0, _LAST_LETTER.sub(", ", text)
        for match in self._items(text):
            item, end = match[0].strip(), match.end()
            item = item.removeprefix("and ") if last else item
            if len(item) == 1 and last[-2:-1] == " ":
                item = last[:-1] + item  # `Martial Arts A, B`
            for entry in self._named(item, row):
                last = entry.name or last
                yield entry
        if text[end:].strip(",; "):
            yield Entry("", row, text=text[end:])

    def _named(self, text: str, row: int) -> Iterator[Entry]:
        """A talent or a contact. `Lore: Glazes` is a name, and `Law: she was a judge` a name and a remark."""
        shift = shift_in(text)
        written = _LAST_SHIFT.sub("", text) if shift and len(text) < 300 else text
        split = CAPTION_END.search(written)
        is_field = split and split[0] == ":" and _FIELD.fullmatch(written.rstrip("."), split.end())
        name = (written if not split or is_field else written[: split.start()]).strip(EDGES)
        name += "." if _INITIALS.search(name) and f"{name}." in text else ""
        if squeeze(text) in NOTHING:
            return
        too_long = len(name.split(maxsplit=2 * MOST_WORDS)) > 2 * MOST_WORDS
        if too_long or squeeze(name) in NOTHING or (is_sentence(name) and text.endswith(".")):
            yield Entry("", row, text=text)
            return
        # `Flight: Rm` and `Flight Rm` among the talents may be a power that has strayed.
        ranked = self.powers.one(name, row) if " " in name or ":" in name or "(" in name else None
        if ranked and ranked.rank and self._findings.hints.first(name):
            name = ranked.name if is_field else name
            yield Entry("", row, text=text)
            written = ""
        yield Entry(name, row, shift=shift, text=written)


def shift_in(text: str) -> int | None:
    """The column shift that a talent's text gives, if it gives just one."""
    shifts = set(_SHIFT.findall(text[:2000]))
    return int(shifts.pop()) if len(shifts) == 1 else None


def _describes(last: Entry, entry: Entry, item: str) -> bool:
    """Whether what follows a comma goes on describing the power before it."""
    if (item[0].islower() or item[0].isdigit()) and last.name[:1].isupper():
        return not (entry.rank and not entry.inferred and (entry.name[0].isupper() or item.startswith("and ")))
    return (not entry.rank or entry.inferred) and len(last.unread().split(maxsplit=4)) > 2
