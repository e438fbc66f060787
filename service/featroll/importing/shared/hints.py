"""Hints that text which was not read matters to the rules: a rank, or a label with a value."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from featroll.core.text import nearest
from featroll.importing.shared.vocabulary import ASIDE, PROSE, Vocabulary, any_of, squeeze

# Short ranks that are also words, or the ends of them.
_EVERYDAY = frozenset({"am", "as", "at", "beyond", "cs", "go", "in", "inc", "ma", "mo", "mon", "pa", "re", "st", "us"})
# What a rank is a rank of: `In protection` gives one, and `In the dark` does not.
_MEASURES = re.compile(
    r" ++(?:ability|air ?speed|armou?r|attack|blunt|control|damage|edged?|energy|force|intensity|land ?speed|level"
    r"|material|power|protection|range|rank|resistance|shooting|throw(?:n|ing)|speed|strength"
    r"|vs|water ?speed)\b",
    re.IGNORECASE,
)
_PREFIX = re.compile(
    r"(?:re|un|ex|in|go)[-\u2010\u2011](?!rank|level|intensity|strength)[a-z]{3}|(?:good|poor|great)-[a-z]+(?:ing|ed)\b",
    re.IGNORECASE,
)
STARTS_A_PHRASE = re.compile(
    r" (?:(?:I|an?|[Tt]he|this|that|his|her|its|their|addition|combat|darkness|order|space|water)\b|\d)"
)
_MID_SENTENCE = re.compile(r"(?:[a-z]{2}|\ba|,) $")
MATERIAL = re.compile(r" material", re.IGNORECASE)
_CLOSED = re.compile(r"\s*+(?:$|[)\],;/|\"']|\.(?:\s|$))")
_OPENED = re.compile(r"(?:[:=(\[,\t\u2013\u2014-]|^) ?['\"]?$")
_FIGURE = re.compile(r"(?<![\w.])([A-Z][A-Za-z '-]{2,40}+)(?:[:=] ?|[(\[])\d{1,4}[)\]]?\s*+(?:$|[,;.] )")
_CAPTIONED_NUMBER = re.compile(r"^([A-Za-z]{4,9})\W{1,3}\d", re.MULTILINE)
_SHORT = 80


class Sign(NamedTuple):
    kind: str
    tail: str  # the text from the sign on, by which to find it again


class Hints:
    """Searches text for one game's ranks and labels."""

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        spellings = words.ladder.spellings
        self._names = {name.split()[0].lower() for name in words.ladder.names}
        # Most prose has no rank. This, being sensitive to case, finds that out many times faster than `words.rank`.
        stems = {word[:2] for word in spellings}
        initials = "".join({stem[0].upper() for stem in stems})
        endings = "|".join(f"(?<={stem[0]}){stem[1:]}" for stem in stems)
        self._capitalized = re.compile(f"[{initials}](?i:{endings})")
        ruled = {*words.abilities, *words.scores, *words.lists}
        labels = any_of({label for label, key in words.labels if key in ruled and len(label) > 2})
        stats = any_of({key for key in ruled if words.is_stat(key)})
        self._label = re.compile(rf"\b(?:(?:{labels})[:=] ?\w|(?:{stats}) \d)", re.IGNORECASE)
        self._remembered = lru_cache(maxsize=4096)(self._first)
        self.misspells_rank = lru_cache(maxsize=4096)(self._misspells_rank)
        self._is_slip = lru_cache(maxsize=1024)(lambda word, key: word[0] == key[0] and bool(nearest(word, [key])))

    def first(self, text: str) -> Sign | None:
        return self._remembered(text) if len(text) <= _SHORT else self._first(text)

    def ranks(self, text: str) -> Iterator[re.Match[str]]:
        """The ranks in `text`, leaving out the words that only look like one."""
        if len(text) <= _SHORT or any(name in text for name in self._names):
            matches = self.words.rank.finditer(text)
        else:
            starts = (each.start() for each in self._capitalized.finditer(text))
            matches = filter(None, (self.words.rank.match(text, start) for start in starts))
        return filter(is_meant_as_rank, matches)

    def _misspells_rank(self, word: str) -> bool:
        """`Remarkible` and `Godo` are slips. `Remarkably`, `Gold` and `Tropical` are words."""
        lower = word.lower()
        names = (name.lower() for name in self.words.ladder.names)
        alike = [name for name in names if name[0] == lower[0] and abs(len(name) - len(lower)) <= 1]
        if self.words.ladder.named(word) or lower.endswith("bly"):
            return False
        jumbled = any(sorted(name) == sorted(lower) for name in alike)
        return jumbled or (len(word) > 2 and bool(nearest(word, alike, least=83)))

    def may_state(self, key: str, text: str) -> bool:
        """Whether `text` has a figure beside the name of the score `key`, or beside a slip for it."""
        if not any(digit in text for digit in "0123456789"):
            return False
        lower = text.lower()
        for label in (label for label, each in self.words.labels if each == key and len(label) > 1 and label in lower):
            if re.search(rf"(?<![a-z]){label}{'' if label == key else '(?![a-z])'}\D{{0,30}}\d|\d {label}\b", lower):
                return True
        return any(self._is_slip(word, key) for word in _CAPTIONED_NUMBER.findall(lower))

    def _first(self, text: str) -> Sign | None:
        match = next(self.ranks(text), None)
        if not match and (":" in text or "=" in text or "(" in text or "[" in text):
            figures = (each for each in _FIGURE.finditer(text) if self.words.key(each[1]) not in (PROSE, ASIDE))
            match = next(figures, None)
        if match:
            return Sign("a rank", text[match.start() :][:40])
        if (":" in text or "=" in text or len(text) <= _SHORT) and (match := self._label.search(text)):
            return Sign("a label", text[match.start() :][:40])
        return None


def is_prefix(match: re.Match[str]) -> bool:
    """`Re-lights`, `Ex-soldier` and `Good-looking` have no rank. `Ex-rank` has one."""
    return _PREFIX.match(match.string, match.start()) is not None


def is_meant_as_rank(match: re.Match[str]) -> bool:
    """`Good`, `Rm30` and `(in)` are ranks. `A good friend` and `In 1985` are not."""
    name, text = match["name"], match.string
    if name is None or (match["number"] and ("(" in match[0] or "[" in match[0] or " " not in match[0])):
        return True
    opened = _OPENED.search(text[max(match.start() - 3, 0) : match.start()]) is not None
    closed = _CLOSED.match(text, match.end()) is not None
    measures = _MEASURES.match(text, match.end()) is not None
    if is_prefix(match):
        return False
    if len(name) == 1:
        return opened and closed and name.isupper()
    if name in ("In", "Am") and not (closed or measures):
        # In the middle of a sentence, only a rank has the capital.
        in_sentence = _MID_SENTENCE.search(text, max(match.start() - 4, 0), match.start()) is not None
        return (in_sentence or (name == "Am" and opened)) and not STARTS_A_PHRASE.match(text, match.end())
    if squeeze(name) in _EVERYDAY:
        return (opened and closed) if name.islower() else (closed or measures)
    return not name.islower() or bool(match["number"]) or measures or (closed and (opened or len(text) <= 40))
