"""A power's name and rank, from the text that gives them: `Flight (Rm)`, `Claws: she cuts for Good damage`."""

import re
from itertools import pairwise

from featroll.importing.shared.armor import AGAINST_BLOWS, BODY_ARMOR, mark_armor, may_be_armor
from featroll.importing.shared.attacks import follows_rank, harm_in
from featroll.importing.shared.drafts import Entry
from featroll.importing.shared.hints import MATERIAL, STARTS_A_PHRASE, Hints, is_meant_as_rank, is_prefix
from featroll.importing.shared.values import without_workings
from featroll.importing.shared.vocabulary import ASIDE, is_generic, squeeze
from featroll.mechanics.powers.finding import is_armor_name

MOST_WORDS = 7
NOTHING = frozenset({"", "none", "na", "nil", "no", "noneknown", "unknown", "seebelow", "seeabove"})
EDGES = " \t\u00a0-\u2013\u2014:=.,;\u2022"
CAPTION_END = re.compile(r":|=|\t|\s[-\u2013](?:\s|(?=[A-Z]))|\u2014|\.\.|(?:(?<=[a-z)\]]{3})|(?<=[A-Z]{4}))\.\s")

_ALSO_WORDS = frozenset({"In", "in", "am", "Go", "go", "As", "as", "At", "at", "us", "X", "x"})
_NAME_THEN_RANK = re.compile(r"(?:[A-Z][\w'-]{2,30}+(?:[ :\t(\[]|- )++){1,5}[A-Z][^,;]*+$")
_NEXT_CAPTION = re.compile(r"(?<=[.;)]) ++(?=((?:[A-Z][\w'-]{1,30}+ ?){1,4}+)(?::| - ))")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]{1,12}+)[)\]]$")
_SENTENCE = re.compile(
    r"(?i:he|she|it|they|his|her|its|their|this|these|i|we|you|when|while|if) [a-z]|(?:And|But) "
    r"|.* (?:a|an|and|are|at|by|can|for|has|is|of|or|the|to|with)$"
)
_INSIDE_BRACKETS = re.compile(r" ?\d{1,7}[)\]]")
_NAME_THEN_NUMBER = re.compile(r"(\D{3,60}) (\d{1,4})")
_AND = re.compile(r"(?<=\)) and (?=[A-Z])")
_KIND = re.compile(r"((?:[A-Z][a-z'/-]{2,20}+ ?){1,3}+):")
_PROTECTION = re.compile(r" (?:protection|(?:body )?armou?r)", re.IGNORECASE)
# How a power was rolled, or its code in a book: `(rolled 75) Flight`, `(T21) Flight`.
_ASIDE_FIRST = re.compile(r"(?:\([^()]{1,100}+\) ?)++(?=[A-Z])")
# `In Blinding attack` gives a rank. `In Atlantis he breathes` and `In the dark` do not.
_IN_AS_RANK = re.compile(rf"In(?!{STARTS_A_PHRASE.pattern}) (?![^.;]*\b(?i:he|she|it|they|is|are|can|has|may|form)\b)")
_NEXT_WORD = re.compile(r"[ /-]?[^\W\d]")
_FIRST_WORD = re.compile(r"([A-Z][A-Za-z]{3,11}+)\b")
_HYPHENATED = re.compile(r"[A-Za-z]++-[a-z]{3}")
_NO_SUCH_RANK = re.compile(r"[(\[](\+\d|(?i:shift[ -][a-z]|(?:class|cl) ?\d{2,5}))[)\]]$")
_LAST_WORD = re.compile(r"(?: | ?([(\[]))([A-Za-z]{2,12}+)(?:[ /,]{0,2}[(\[]?\d{1,4}+)?[)\]]{0,2}$")
_UNIT = re.compile(r"%|d\d|-\d| ?(?:areas?|feet|ft|hours?|lbs|miles?|minutes?|mph|rounds?|times|tons?|turns?)\b", re.I)
_RANK_LABEL = re.compile(r"(?:power )?(?:rank|level|intensity)\W{1,3}", re.IGNORECASE)


def is_title(text: str) -> bool:
    """Whether `text` could be a name, and not a sentence."""
    words = text.split(maxsplit=MOST_WORDS)
    return 0 < len(words) <= MOST_WORDS and not (len(words) > 3 and text.rstrip("\"'\u201d").endswith((".", "!")))


def is_sentence(text: str) -> bool:
    """Whether even a few words start or end as only a sentence does."""
    return _SENTENCE.match(text[:250]) is not None


class Powers:
    """Reads powers in one game's ranks."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._words = hints.words
        self._initials = {name[0] for name in hints.words.ladder.names}

    def one(self, text: str, row: int) -> Entry | None:
        """The power that `text` gives, if it gives one."""
        if text.startswith("(") and (aside := _ASIDE_FIRST.match(text)):
            entry = self.one(text[aside.end() :], row)
            if entry:
                entry.text = text
            return entry
        entry = self._one(text, row)
        if entry and may_be_armor(text):
            mark_armor(entry, text.removeprefix(entry.name))
        return entry

    def _one(self, text: str, row: int) -> Entry | None:
        split = CAPTION_END.search(text)
        if split and (inside := _INSIDE_BRACKETS.match(text, split.end())):  # `Flight (Excellent: 16)`
            split = CAPTION_END.search(text, inside.end())
        caption, rest = (text[: split.start()], text[split.end() :].lstrip(EDGES)) if split else (text, "")
        caption = caption.strip().rstrip(".")
        name, rank = self._name_and_rank(caption) if len(caption) <= 250 else (caption, None)
        if not is_title(name if split or rank else text) or squeeze(name) in NOTHING:
            return None
        if is_generic(name) or is_sentence(name):
            return None
        if rank:
            return Entry(name, row, rank, text=text)
        if split and split[0][0] == "." and len(name.split()) > 2 and name[1:].islower():
            return None  # the first of some sentences
        if rest and (numbered := _NAME_THEN_NUMBER.fullmatch(name)) and not any(self._hints.ranks(rest[:2000])):
            return Entry(numbered[1], row, numbered[2], inferred=True, text=text)
        if rest and split and split[0] == ":" and (kind := self._with_kind(text, rest, row)):
            return kind
        entry = self.described(name, rest, row) if rest else Entry(name, row)
        entry.text = text
        return entry if entry.rank else self._without_plain_rank(entry, described=bool(rest))

    def _without_plain_rank(self, entry: Entry, *, described: bool) -> Entry | None:
        """`Amazing Flight` and `Growth 30` probably give ranks. `Hard skin.` is only a remark."""
        name, text = entry.name, entry.text
        if (first := self._words.rank.match(name)) and self._is_in_full(first) and not is_prefix(first):
            after = name[first.end() :].strip(EDGES)
            if after and not (after.islower() and text.endswith(".")):
                return Entry(after, entry.row, first[0], inferred=True, text=text)
        if not described and (numbered := _NAME_THEN_NUMBER.fullmatch(name)):
            return Entry(numbered[1], entry.row, numbered[2], inferred=True, text=text)
        is_name = name.istitle() or (len(name.split()) <= 4 and not (" " in name and text.endswith(".")))
        return entry if described or is_name else None

    def described(self, name: str, rest: str, row: int) -> Entry:
        """A power whose rank, if it has one, is in `rest`."""
        if " " in rest and (harm := harm_in(name, rest, self._hints)) and harm.rank:
            return Entry(name, row, self._as_written(harm.rank), inferred=not harm.opens)
        if len(rest) > 15 and (entry := self._by_purpose(name, rest[:2000], row)):
            return entry
        first = rest.strip("()[] .") if rest[0] in "([" and len(rest) < 30 else rest.rstrip(".;")
        figure, _, word = first.partition(" ")
        after = self._words.rank.fullmatch(word) if figure.isdecimal() else None
        if after and (numbered := self._number_first(f"{name} {figure}", after)):
            return Entry(name, row, numbered[1])
        if rank := self.leading_rank(first):
            return Entry(name, row, rank)
        if len(first) < 60 and self._words.rank.fullmatch(without_workings(first, self._words)):
            return Entry(name, row, first)
        if len(first) <= 12 and len(first.replace(" (", "(").split()) == 1 and not _HYPHENATED.match(first):
            return Entry(name, row, first)
        if (opening := _FIRST_WORD.match(first)) and self._hints.misspells_rank(opening[1]):
            return Entry(name, row, opening[1])
        if _IN_AS_RANK.match(first[:300]) and self._words.rank.fullmatch("In"):
            return Entry(name, row, "In", inferred=True)
        mentioned = list(self._hints.ranks(rest[:2000]))
        named = {self._words.ladder.named(each["name"] or ""): self._as_written(each) for each in mentioned}
        doubtful = bool(mentioned) or self._words.rank.match(first) is not None
        return Entry(name, row, named.popitem()[1] if len(named) == 1 else None, inferred=doubtful)

    def _by_purpose(self, name: str, rest: str, row: int) -> Entry | None:
        """Of several ranks, armor's is the one against blows, and no power's is that of its material."""
        is_armor = is_armor_name(name)
        if not is_armor and "aterial" not in rest and "rmo" not in rest:
            return None
        ranks = list(self._hints.ranks(rest))
        if not is_armor and ranks and BODY_ARMOR.match(rest, ranks[0].end()) and " through " not in rest:
            return Entry(name, row, ranks[0][0], inferred=ranks[0].start() > 0)
        if is_armor and (blows := next((each for each in ranks if AGAINST_BLOWS.match(rest, each.end())), None)):
            return Entry(name, row, blows[0])
        others = [each for each in ranks if not MATERIAL.match(rest, each.end())]
        if not others or len(others) == len(ranks) or not MATERIAL.match(rest, ranks[0].end()):
            return None
        protects = (each for each in others if is_armor and _PROTECTION.match(rest, each.end()))
        return Entry(name, row, self._as_written(next(protects, others[0])), inferred=True)

    def leading_rank(self, text: str) -> str | None:
        """The rank that `text` starts with. `In the dark she...` starts with none."""
        text = text[label.end() :] if (label := _RANK_LABEL.match(text)) else text
        if not (match := self._words.rank.match(text)) or is_prefix(match):
            return text if label and text.isdecimal() else None
        after = text[match.end() :].lstrip()
        if after.startswith(("/", "to ", "or ")) and self._words.value.match(second := after.lstrip("/tor ")):
            is_range = (figure := re.match(r"\d++", second)) and _UNIT.match(second, figure.end())  # `Rm to 2 areas`
            return match[0] if is_range else text
        plain = not after[:1].isalpha() or match["number"] or match[0] not in _ALSO_WORDS
        return self._as_written(match) if plain or is_meant_as_rank(match) else None

    def run_together(self, text: str) -> list[str]:
        """`Flight (Rm) Body Armor (Ex)` and `Claws: Gd, which retract. Flight: Rm` as a text for each power."""
        if ") and " in text and not CAPTION_END.search(text) and len(pieces := _AND.split(text)) > 1:
            return pieces
        if " / " in text and len(text) <= 500 and all(map(self.ends_in_rank, pieces := text.split(" / "))):
            return pieces
        if ":" in text or " - " in text:
            cuts = [each.end() for each in _NEXT_CAPTION.finditer(text) if self._starts_power(text, each)]
            if cuts:
                return [text[start:end].strip(" ;") for start, end in pairwise([0, *cuts, len(text)])]
        ends = [match.end() for match in self._words.rank.finditer(text)] if 10 < len(text) <= 500 else []
        if len(ends) < 2 or text[ends[-1] :].strip(")]. "):
            return [text]
        ends = [end + text.startswith((")", "]"), end) for end in ends]
        pieces = [text[start:end].strip() for start, end in pairwise([0, *ends])]
        return pieces if all(_NAME_THEN_RANK.match(piece) for piece in pieces) else [text]

    def ends_in_rank(self, text: str) -> bool:
        return self._name_and_rank(text.strip())[1] is not None

    def _starts_power(self, text: str, cut: re.Match[str]) -> bool:
        after_abbreviation = text[max(cut.start() - 3, 0) : cut.start()].lower() == "vs."
        if after_abbreviation or ((aside := _ASIDE_FIRST.match(text)) and aside.end() == cut.end()):
            return False
        return self._words.key(cut[1]) != ASIDE and not is_generic(cut[1])

    def _with_kind(self, text: str, rest: str, row: int) -> Entry | None:
        """`Resistance: Fire: Am` and `Resistance: Fire (Am)` name one power."""
        if len(rest) > 250 or self._words.rank.match(rest) or _RANK_LABEL.match(rest):
            return None
        if caption := _KIND.match(rest):
            kind, rank = caption[1], self.leading_rank(rest[caption.end() :].strip())
        else:
            kind, rank = self._name_and_rank(rest)
        if not rank or not kind.istitle() or len(kind.split()) > 3:
            return None
        return Entry(text[: len(text) - len(rest) + len(kind)].strip(), row, rank, text=text)

    def _name_and_rank(self, caption: str) -> tuple[str, str | None]:
        """`Body Armor (Ex)`, `Water Control Amazing [46]`, `Flight (30)`."""
        for match in self._words.rank.finditer(caption):
            before, after = caption[: match.start()].rstrip(), caption[match.end() :].strip()
            name = before.rstrip("([" + EDGES)
            if not after and (numbered := self._number_first(name, match)):
                return numbered
            if before.endswith(("(", "[")) and after.startswith((")", "]", ",", ";", "rank")) and name:
                return name, match[0]
            if name and (
                not after or after[0] in "([" or after.lower() == "rank" or (match["number"] and after[0].isalpha())
            ):
                return name.removesuffix(" at").removesuffix(" of"), self._as_written(match)
            if name[:1].isupper() and follows_rank(after):
                return name, match[0]
            if name and after[0] == "/":
                return name, caption[match.start() :].rstrip(")]") if before[-1] in "([" else caption[match.start() :]
        if misspelled := self._misspelled(caption):
            return misspelled
        if (bracketed := _BRACKETED.search(caption)) and bracketed[1].isdecimal() and bracketed.start():
            return caption[: bracketed.start()].rstrip(), bracketed[1]
        return caption, None

    def _number_first(self, name: str, rank: re.Match[str]) -> tuple[str, str] | None:
        """`Flight 16 Excellent`. In `Ray 2 Excellent`, the number is no Excellent one, and is part of the name."""
        shorter, _, number = name.rpartition(" ")
        if not shorter or not number.isdecimal() or not rank[0].isalpha():
            return None
        return (shorter, f"{rank[0]} ({number})") if self._words.holds(rank[0], number) else None

    def _as_written(self, rank: re.Match[str]) -> str:
        """In `Am 8 areas` and `Gd, 12 darts`, the number is not the rank's."""
        name, number, text = rank["name"], rank["number"], rank.string
        if not number or number[-1] in ")]":
            return rank[0]
        is_its_own = number[0] not in ",;" and self._words.holds(name, number.lstrip(" /:-\u2013"))
        counts = _UNIT.match(text, rank.end()) or (not is_its_own and _NEXT_WORD.match(text, rank.end()))
        return name if counts else rank[0]

    def _misspelled(self, caption: str) -> tuple[str, str] | None:
        """`Flight (Remarkible)` and `Flight (Rn)`, so that the rank is reported and does not pass for the name."""
        if no_rank := _NO_SUCH_RANK.search(caption, max(len(caption) - 25, 1)):
            return caption[: no_rank.start()].rstrip(EDGES), no_rank[1]
        last = _LAST_WORD.search(caption, max(len(caption) - 25, 1))
        if not last or self._words.ladder.named(word := last[2]):
            return None
        is_short_form = last[1] and len(word) == 2 and word.istitle() and word[0] in self._initials
        is_slip = is_short_form or ((last[1] or len(word) > 3) and self._hints.misspells_rank(word))
        return (caption[: last.start()].rstrip(EDGES), word) if is_slip else None

    def _is_in_full(self, match: re.Match[str]) -> bool:
        rank = self._words.ladder.named(match["name"] or "")
        return rank is not None and squeeze(rank.name) == squeeze(match["name"])
