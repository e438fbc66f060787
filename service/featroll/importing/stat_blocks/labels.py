"""Cutting a line at its labels: `Fighting Excellent [16] Health 78`."""

import re
from dataclasses import dataclass

from featroll.importing.shared.drafts import Findings
from featroll.importing.shared.lines import Part
from featroll.importing.shared.vocabulary import (
    ASIDE,
    JOINT,
    PROSE,
    Vocabulary,
    is_aside,
    is_generic,
    is_not_now,
    means_full,
    squeeze,
)

Parts = list[Part]

# With fewer abilities than this, what follows other words on a line is prose, or another form of the same character.
_A_WHOLE_CHARACTER = 5
_MARK = (
    r"(?:\s?\((?:[a-z](?: ?\+ ?[a-z]){0,4}|(?<=\b[a-z] \()(?:ABILITIES))\))?(?:\.(?!\.))?\s*+"
    r"(?:(?P<colon>[:=]|\)(?=\s*+\w)|[-\u2013\u2014]++(?=\s|[^\W\d])|(?<=\w)-)|(?P<weak>(?:[.\u2026]\s?)++|[,;]))?[\s:]*+"
)
_GAP = re.compile(r"[.;,\t]\s?$|\s\s$")
_NOT_A_VALUE = re.compile(r"n/?a?|none|nil|varies|variable|unknown|unlimited|special|not applicable|\W+|\S*\d\S*", re.I)
_ENDS_A_LIST = frozenset({"background", "equipment", "history", "personality", "realname", "weaknesses"})
_ALSO_TALENTS = frozenset({"history", "trivia", "weapons", "vehicles"})
_COMPOUND = re.compile(r"([A-Za-z]{3,15}+[ /&+(][A-Za-z /&+()]{3,40}+)(?:(:) ?|$)")
_QUALIFIED = re.compile(r"(\w+)(?: (\w+)| ?\(([\w ]+)\))")
_TRIM = " \t,;\u2022\u00b7"


@dataclass(slots=True)
class _Label:
    key: str
    start: int
    end: int


class Labels:
    """Finds the labels on a line. A word is one only where it reads as one: `A good man` has no Agility."""

    def __init__(self, words: Vocabulary, findings: Findings) -> None:
        self.words = words
        self._findings = findings
        edge = r"(?<![\w'\u2019])(?<!n/)"
        mark = _MARK.replace("ABILITIES", "|".join(words.abilities))
        self._pattern = re.compile(rf"{edge}(?P<label>{words.label_pattern})(?![^\W\d]|['\u2019]){mark}", re.I)
        long = [key.title() for key in (*words.abilities, *words.scores, *words.lists) if "_" not in key]
        self._glued = re.compile(rf"(?<=[a-z\d])(?=(?:Known )?(?:{'|'.join(long)}):)")

    def leading(self, text: str) -> str | None:
        """The key of the label that `text` starts with."""
        match = self._pattern.match(text)
        return self.words.key(match["label"]) if match else None

    def opens_block(self, text: str) -> bool:
        """Whether a line plainly gives the first ability, as one line of nearly every stat block does."""
        match = self._pattern.match(text)
        if not match or self.words.key(match["label"]) != self.words.order[0]:
            return False
        value = self.words.value.match(text, match.end())
        return value is not None and not any(text[value.end() :].count(each) > 3 for each in ",;\t")

    def has_caption(self, text: str) -> bool:
        match = self._pattern.match(text)
        return bool(match and match["colon"] == ":")

    def parts(self, text: str) -> Parts:
        if heading := self._compound_heading(text):
            return [heading]
        if text.count(":") > 2:  # text copied from a page may have lost its line breaks: `GoodAgility:`
            text = self._glued.sub("  ", text)
        found = self._scan(text, eager=True)
        stats = [each.key for each in found if self.words.is_stat(each.key)]
        after_words = stats and (found[0].start or len(stats) < len(found))
        if after_words and sum(key in self.words.abilities for key in stats) < _A_WHOLE_CHARACTER:
            found = self._scan(text, eager=False)
        if not found:
            return [Part(None, text)]
        ends = [each.start for each in found[1:]] + [len(text)]
        parts = [
            Part(each.key, self._trim(each.key, text[each.end : end]), text[each.start : each.end])
            for each, end in zip(found, ends, strict=True)
        ]
        if found[0].start:
            return [Part(None, text[: found[0].start].rstrip(_TRIM + ":([-\u2013\u2014")), *parts]
        return parts

    def _compound_heading(self, text: str) -> Part | None:
        """`Weapons/Gear:` heads what its first label does. `Powers (lost):` and `Karma (spent):` head only notes."""
        if not (match := _COMPOUND.match(text)):
            return None
        label, rest = match[0], text[match.end() :].strip(_TRIM)
        key = self._qualified(match[1], rest)
        if not key and JOINT.search(match[1]) and not self.words.rank.match(rest) and match[1].count(" ") <= 4:
            keys = [self.words.key(word) for word in JOINT.split(match[1])]
            if not any(map(self.words.is_stat, keys)) and (match[2] or all(keys)):
                key = keys[0] or (PROSE if is_aside(label) and not any(self._findings.hints.ranks(rest)) else None)
        return Part(key, rest, label) if key else None

    def _qualified(self, heading: str, rest: str) -> str | None:
        """The key of a label that has one more word: `Former Powers`, `Karma Pool`, `Health (max)`."""
        words = self.words
        if not (match := _QUALIFIED.fullmatch(heading)) or (match[2] and words.key(heading)):
            return None
        first, second = match[1], match[2] or match[3]
        label, qualifier = (first, second) if words.key(first) else (second, first)
        key = words.key(label)
        if key in words.lists and is_not_now(qualifier) and (match[3] or not words.rank.match(rest)):
            return PROSE
        if key not in words.scores or len(label) < 4 or not rest[:1].isdigit() or ":" in rest:
            return None
        if is_not_now(qualifier):
            return ASIDE
        return words.key(f"max {label}") if means_full(qualifier) else key if is_generic(qualifier) else None

    def is_sure(self, text: str, parts: Parts) -> bool:
        """Whether a line that starts with a stat's label is a stat, and not a name such as `Fighting Falcon`."""
        match, value = self._pattern.match(text), parts[0][1]
        if not match or match["colon"] in (":", "=", ")") or _NOT_A_VALUE.fullmatch(value[:40]):
            return True
        head = self.words.value.match(value)
        rest = value[head.end() :].lstrip() if head else value
        return len(parts) > 2 or bool(head and (not rest[:1].isalpha() or any(map(str.isdigit, head[0]))))

    def _trim(self, key: str, value: str) -> str:
        value = value.strip(_TRIM)
        if self.words.is_stat(key):
            value = value.removesuffix(" -").removesuffix(" \u2013").removesuffix(".").rstrip(_TRIM)
            if value.endswith("/") and self.words.is_value(value[:-1].rstrip()):
                value = value[:-1].rstrip()
            if value.count(")") > value.count("("):
                value = value.removesuffix(")")
        return value

    def _scan(self, text: str, *, eager: bool) -> list[_Label]:
        """When `eager`, stats may follow other words, as they follow a name in a one-line block."""
        words = self.words
        found: list[_Label] = []
        position = counted = depth = 0
        while match := self._pattern.search(text, position):
            self._findings.count_pieces()
            depth = max(depth + text.count("(", counted, match.start()) - text.count(")", counted, match.start()), 0)
            counted, position = match.start(), match.end("label")
            key, last = words.key(match["label"]) or PROSE, found[-1].key if found else None
            value = words.value.match(text[match.end() : match.end() + 60]) if words.is_stat(key) else None
            if words.is_stat(key):
                accepted = self._starts_stat(match, key, last, readable=value is not None, eager=eager)
            else:
                accepted = self._starts_text(match, key, last)
            if not accepted or (depth and words.is_stat(last)):
                continue
            if key == words.order[0] and len(found) == 1 and found[0].start and words.is_stat(last):
                found.clear()  # it was part of the name, as in `Agent A 7`
            if last in words.scores and any(each.key == key for each in found[-20:]):
                key = words.meanings(match["label"])[-1]
            found.append(_Label(key, match.start(), match.end()))
            # Skipping the value keeps the rank `S0` from being Strength 0.
            counted, position, depth = match.end(), match.end() + (value.end() if value else 0), 0
        return found

    def _starts_stat(self, match: re.Match[str], key: str, last: str | None, *, readable: bool, eager: bool) -> bool:
        words, colon, start = self.words, match["colon"] in (":", "=", ")"), match.start()
        if start == 0:
            return True
        if words.is_stat(last):
            if match["label"][0].islower() and not match.string[0].islower() and not colon:
                return readable and len(match["label"]) > 3
            next_in_order = key in words.abilities and words.order[words.order.index(key) - 1] == last
            return colon or readable or next_in_order or bool(_NOT_A_VALUE.fullmatch(_next_word(match)))
        if eager and last not in words.lists:
            return readable or (colon and key == words.order[0])
        is_total = key in words.scores and len(match["label"]) > 3 and _next_word(match).isdecimal()
        return last is not None and colon and readable and (_after_gap(match) or is_total)

    def _starts_text(self, match: re.Match[str], key: str, last: str | None) -> bool:
        if match.start():
            # After a comma, `Trivia: Kilns` is one more talent.
            is_item = key == PROSE and match.string.endswith(", ", 0, match.start())
            is_item = is_item and squeeze(match["label"]) in _ALSO_TALENTS
            inside_list = last in self.words.lists and (key == ASIDE or is_item)
            set_apart = self.words.is_stat(last) or _after_gap(match) or self._runs_on(match, key, last)
            return match["colon"] == ":" and not inside_list and set_apart
        follows = match.string[match.end() : match.end() + 1]
        hyphenated = match[0] == match["label"] + "-"  # `Power-Up`
        if not follows or (match["colon"] and not hyphenated):
            return True
        if "\t" in match[0] or match["weak"] in (",", ";"):
            return True
        return squeeze(match["label"]) in (key, "realname") and match[0][-1].isspace() and not follows.islower()

    def _runs_on(self, match: re.Match[str], key: str, last: str | None) -> bool:
        """`Talents: Pottery Known Powers: ...` changes section. `Natural Weapons: Rm` names a power."""
        label = match["label"]
        if last is None or key == ASIDE or not label[0].isupper() or self.words.rank.match(match.string, match.end()):
            return False
        if key in self.words.lists:
            return key != last and label.lower().endswith("s")
        return last not in self.words.lists or squeeze(label) in _ENDS_A_LIST


def _after_gap(match: re.Match[str]) -> bool:
    return _GAP.search(match.string[max(match.start() - 2, 0) : match.start()]) is not None


def _next_word(match: re.Match[str]) -> str:
    return next(iter(match.string[match.end() : match.end() + 20].split()), "x").rstrip(",;")
