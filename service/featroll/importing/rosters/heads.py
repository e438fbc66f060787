"""What the heads of a roster's columns mean."""

import re

from featroll.importing.shared.vocabulary import (
    ARMOR,
    ASIDE,
    JOINT,
    NAME,
    POWERS,
    PROSE,
    Vocabulary,
    is_generic,
    is_not_now,
    means_full,
    squeeze,
)
from featroll.mechanics.powers.finding import is_armor_name

POWER_RANK = "power rank"
ALL_ABILITIES = "all abilities"  # a column headed `F A S E R I P`

_REMARK = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_COUNTERS = frozenset({"id", "no", "num", "number", "index", "row", "unnamed0", "timestamp", "date"})


class Heads:
    """Reads heads in one game's words."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words

    def holds_stats(self, key: str | None) -> bool:
        return key == ALL_ABILITIES or self.words.is_stat(key)

    def meanings(self, label: str) -> tuple[str, ...]:
        """`Fighting`, `Fighting (F)`, `fighting_rank`, `abilities.fighting`, `Power 2`."""
        if (meanings := self.words.meanings(label)) or len(label) > 60 or "secret" in label.lower():
            return meanings
        remark = " ".join(_REMARK.findall(label))
        if is_not_now(remark) or self.words.key(remark) in (PROSE, ASIDE):
            return ()
        if means_full(remark) and (full := self.words.meanings(f"max {_REMARK.sub('', label)}")):
            return full
        word = squeeze(_REMARK.sub("", label)).removeprefix("system").removeprefix(self.words.group)
        if word == self.words.initials:
            return (ALL_ABILITIES,)
        if is_armor_name(label) and len(label.split()) <= 2:
            return (ARMOR,)
        if self.words.key(re.sub(r"\d", "", word).removesuffix("name")) == POWERS:
            return (POWERS,)
        if re.fullmatch(r"powers?\d*ranks?\d*", word):
            return (POWER_RANK,)
        listed = self.words.key(word.rstrip("0123456789"))
        if listed and listed in self.words.lists:
            return (listed,)
        first, *others = (self.words.key(each) for each in JOINT.split(label))  # `Talents/Skills`, `Powers & Notes`
        if first and first in self.words.lists and others and set(others) <= {first, PROSE, ASIDE}:
            return (first,)
        return self.words.meanings(word) or self.words.qualified_stats(word)

    def remark_in(self, label: str) -> str | None:
        """What a head says in brackets, unless that only repeats it or says how it is written: `(F)`, `(rank)`."""
        remark = " ".join(_REMARK.findall(label[:60]))
        words = (word for word in re.findall(r"[^\W\d_]{2,}", remark) if word.lower() != "hero")
        says_more = not all(is_generic(word) or self.words.key(word) or means_full(word) for word in words)
        return remark if says_more else None

    def keys(self, labels: list[str], meanings: list[tuple[str, ...]]) -> list[str | None]:
        keys: list[str | None] = []
        plainly = {each[0] for label, each in zip(labels, meanings, strict=False) if each and not self.remark_in(label)}
        for label, options in zip(labels, meanings, strict=False):
            if options and self.words.is_stat(options[0]) and self.remark_in(label):
                options = () if options[0] in plainly or options[0] in keys else options  # `Strength (in armor)`
            last = keys[-1] if keys else None
            key = next((each for each in options if each not in keys or each == last), options[0] if options else None)
            if not key and label and _is_qualifier(label) and (last == POWERS or last in self.words.abilities):
                key = POWER_RANK if last == POWERS else last  # a `Rank` or `#` column belongs to the one before
            keys.append(None if key in (PROSE, ASIDE) else key)
        names = [at for at, key in enumerate(keys) if key == NAME]
        best = next((at for at in names if squeeze(labels[at]) == NAME), names[0] if names else None)
        if best is None and "identity" in keys:
            best = keys.index("identity")
        elif best is None:
            spare = [at for at, key in enumerate(keys) if _may_hold_names(labels[at], meanings[at])]
            first_stat = next(at for at, key in enumerate(keys) if self.holds_stats(key))
            before = [at for at in spare if at < first_stat]
            best = next((at for at in before if labels[at]), before[-1] if before else None)
            best = None if best is not None and labels[best] == "#" else best
        return [NAME if at == best else None if key == NAME else key for at, key in enumerate(keys)]


def _is_qualifier(label: str) -> bool:
    return is_generic(label) and not re.search("initial|starting|roll", label.lower())


def _may_hold_names(label: str, meanings: tuple[str, ...]) -> bool:
    return squeeze(label) == "alias" or not (meanings or squeeze(label) in _COUNTERS)
