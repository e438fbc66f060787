"""Splitting a typed line into its parts, in one pass, and writing parts back as a line."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from featroll.core.errors import InvalidInput
from featroll.core.json import as_json, from_json
from featroll.core.text import one_line, quoted

LONGEST = 2000
MOST_TIMES = 20

# A label, a field and its value, a quoted name, or one word. An editor may have curled the quotes.
_PART = re.compile(r'#(?P<label>.*)|(?:(?P<field>[A-Za-z]\w*)=)?(?:["“”](?P<quoted>[^"“”]*)["“”]|(?P<word>\S+))')
_SHIFT = re.compile(r"([-+\u2212\u2013])([0-9]{1,9})(cs)?", re.IGNORECASE)
_NUMBER = re.compile("-?[0-9]{1,9}")
_TIMES = re.compile("([0-9]{1,2})x")
_FACES = re.compile("[0-9]{1,4}(?:,[0-9]{1,4})*,?")
VERSUS = ("vs", "vs.", "v", "v.", "against", "versus")


class Word(NamedTuple):
    text: str
    is_quoted: bool = False

    @property
    def key(self) -> str:
        """What it is as a keyword. A quoted word is always a name."""
        return "" if self.is_quoted else self.text.lower()


Words = Sequence[Word]


def joined(words: Words) -> str:
    return " ".join(word.text for word in words)


def around(words: Words, separators: Sequence[str]) -> tuple[Words, Words | None]:
    """The words before the first separator, and those after it, if there is one."""
    at = next((n for n, word in enumerate(words) if word.key in separators), None)
    return (words, None) if at is None else (words[:at], words[at + 1 :])


class Misread(InvalidInput):
    """A refusal of words whose kind is plain, so that no other meaning is looked for."""


def unreadable(detail: str, suggestions: Sequence[str] = ()) -> InvalidInput:
    return InvalidInput(detail, "text", suggestions)


@dataclass
class Line:
    """A line's words, and the modifiers that may stand anywhere among them."""

    words: list[Word] = field(default_factory=list)
    fields: list[tuple[str, Any]] = field(default_factory=list)  # each value is text, or a JSON list or object
    shift: int | None = None
    in_columns: bool = False  # a shift was written with `cs`
    rolled: list[str] = field(default_factory=list)  # as typed, since `00` is not `0`
    paid: int | None = None
    times: int | None = None
    label: str = ""
    purpose: str = ""  # words such as `to lift the bus`, which go before the label
    is_loose: bool = False  # it was read as players talk, and not as it stands
    typed: list[tuple[str, str]] = field(default_factory=list)  # each part, after the field that it gives, if any

    def __str__(self) -> str:
        return " ".join(text for _, text in self.typed)

    @property
    def title(self) -> str:
        return ": ".join(filter(None, (self.purpose, self.label)))

    def without(self, fields: Collection[str]) -> list[str]:
        """The parts as they were typed, but for those that give one of `fields`."""
        dropped = {squeezed(name) for name in fields}
        return [text for name, text in self.typed if squeezed(name) not in dropped]

    def labeled(self, parts: Iterable[str]) -> str:
        """Another line, with this one's label."""
        return " ".join([*parts, *(["#", self.title] if self.title else [])])


class _Token(NamedTuple):
    typed: str
    field: str | None
    value: Any
    key: str = ""


def read_line(text: str, keywords: Mapping[str, str]) -> Line:
    """`keywords` are the game's words that take a number, each with the field that the number goes to."""
    tokens, label = _tokens(one_line(text, LONGEST))
    line, at = Line(label=label), 0
    while at < len(tokens):
        name, count = _take(line, tokens, at, keywords)
        line.typed.append((name, " ".join(token.typed for token in tokens[at : at + count])))
        at += count
    return line


def _take(line: Line, tokens: list[_Token], at: int, keywords: Mapping[str, str]) -> tuple[str, int]:
    """Add the part that starts at `at` to the line. Returns the field that it gives, and how many tokens it has."""
    token, after = tokens[at], tokens[at + 1].key if at + 1 < len(tokens) else ""
    if token.field:
        line.fields.append((token.field, token.value))
        return token.field, 1
    if shift := _SHIFT.fullmatch(token.key):
        # Where a rank is due, `cs` may be one.
        spaced = after == "cs" and not shift[3] and bool(line.words) and line.words[-1].key not in VERSUS
        line.shift = (line.shift or 0) + int(shift[2]) * (1 if shift[1] == "+" else -1)
        line.in_columns |= spaced or bool(shift[3])
        return "+", 1 + spaced
    if times := _TIMES.fullmatch(token.key):
        if line.times or not 1 <= int(times[1]) <= MOST_TIMES:
            raise unreadable(f"Say once how often to roll, from `1x` to `{MOST_TIMES}x`.")
        line.times = int(times[1])
        return "times", 1
    if token.key == "rolled" and _FACES.fullmatch(after):
        end = at + 1
        while end < len(tokens) and _FACES.fullmatch(tokens[end].key):
            line.rolled += tokens[end].key.rstrip(",").split(",")
            end += 1
        return "rolled", end - at
    if token.key == "paid" and _NUMBER.fullmatch(after):
        if line.paid is not None:
            raise unreadable("`paid` is given twice.")
        line.paid = int(after)
        return "paid", 2
    if token.key in keywords and _NUMBER.fullmatch(after):
        line.fields.append((keywords[token.key], after))
        return keywords[token.key], 2
    line.words.append(Word(token.value, is_quoted=not token.key))
    return "", 1


def rewritten(text: str, rewrite: Callable[[str], str]) -> str:
    """The text with each run of bare words rewritten. Fields, quoted names and the label stay as they are."""
    tokens, label = _tokens(one_line(text, LONGEST))
    runs = ((is_bare, " ".join(each.typed for each in run)) for is_bare, run in groupby(tokens, lambda t: bool(t.key)))
    return " ".join([*(rewrite(run) if is_bare else run for is_bare, run in runs), *(["#", label] if label else [])])


def _tokens(text: str) -> tuple[list[_Token], str]:
    tokens: list[_Token] = []
    at = 0
    while part := _PART.search(text, at):
        name, word, at = part["field"], part["word"], part.end()
        if part["label"] is not None:
            return tokens, part["label"].strip()
        if name and word and word[0] in "[{":
            value, at = _json_at(text, part.start("word"), name)
            tokens.append(_Token(text[part.start() : at], name, value))
        elif word and word[0] in '"“”':
            raise unreadable(f"The quotation mark in {quoted(word)} is never closed.")
        else:
            tokens.append(_Token(part[0], name, word or part["quoted"], word.lower() if word and not name else ""))
    return tokens, ""


def _json_at(text: str, start: int, name: str) -> tuple[Any, int]:
    try:
        end = json.JSONDecoder().raw_decode(text, start)[1]
        return from_json(text[start:end]), end
    except (ValueError, RecursionError):
        raise unreadable(f"The value of {quoted(name)} is not valid JSON. If it is text, put it in quotes.") from None


def squeezed(name: str) -> str:
    """`payDebt`, `pay-debt` and `PAY_DEBT` alike."""
    return re.sub("[-_ ]", "", name.lower())


def written(name: str, value: Any) -> str:
    """A field as a line gives it."""
    if not isinstance(value, str):
        return f"{name}={as_json(value)}"
    return f"{name}={value}" if re.fullmatch(r"[\w@][\w.+-]*", value) else f'{name}="{value}"'
