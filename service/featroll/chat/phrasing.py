"""The loose ways in which players say a thing, and the readings of a line that follow from them.

A line is read as it stands first, so nothing here can change the meaning of one that is already right.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from featroll.chat.line import VERSUS, Line, Word, Words, joined, read_line, rewritten, written

FILLERS = frozenset(
    {"i", "i'll", "my", "a", "an", "the", "make", "roll", "check", "feat", "test", "save", "try", "use", "please"}
)
PURPOSES = ("to", "for", "because")

_MOST_PURPOSES = 3
_SIGNS = {"plus": "+", "up": "+", "minus": "-", "down": "-", "+": "+", "-": "-"}
_COLUMNS = "cs|column shifts?|columns?|cols?"
_LEAD_IN = "(?:(?:and )?(?:spend|spending|with|using|use|add|adding|for|at|and) )?"
_STUCK_SHIFT = re.compile(r"(.*[^\W\d]|.*[)\]]|.*(?=\W[0-9]+cs$))([-+\u2212\u2013][0-9]{1,9}(?:cs)?)", re.IGNORECASE)

# Each turns whole words into what the grammar has for them.
_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(\S*[^\s,.!?:;])[,.!?:;]+", r"\1"),
    (r"(plus|up|minus|down) ([0-9]{1,2})", lambda found: _SIGNS[found[1].lower()] + found[2]),
    (r"([-+]) ([0-9]{1,9}(?:cs)?)", r"\1\2"),
    (rf"(?:(?:at|with) )?([-+][0-9]+) ?(?:{_COLUMNS})", r"\1cs"),
    (r"(?:at|with) ([-+][0-9]+)", r"\1"),
    (r"cs ([-+][0-9]+)", r"\1cs"),
    (r"[x\u00d7] ?([0-9]{1,2})|([0-9]{1,2}) ?(?:[x\u00d7]|times)", r"\1\2x"),
    (r"twice", "2x"),
)
_OPENING = re.compile(
    r"^\s*(?:(?:[/!.](?:roll|r)|(?:i )?roll(?:s|ing)?(?! up\b))\b:?(?: +(?:for|to)\b)?)?"
    r"(?: *(?:i |i'll )?(?:try|want|attempt|trying) to\b)?",
    re.IGNORECASE,
)


class Phrasing:
    """A game's part in this.

    `keywords` take a number after them, and `units` one before them. Each has its field, and a unit has its value too.
    `is_name` says that a word such as `Ex-20` is whole, and has no modifier stuck to it.
    """

    def __init__(
        self,
        keywords: Mapping[str, str],
        units: Mapping[str, tuple[str, str]],
        fillers: frozenset[str],
        is_name: Callable[[str], bool],
    ) -> None:
        self._keywords, self._units, self._fillers, self._is_name = keywords, units, fillers, is_name

    def readings(self, text: str) -> Iterator[Line]:
        """The line as it stands, then loosely, and then with a purpose at its end as the label."""
        yield read_line(text, self._keywords)
        line = replace(
            read_line(rewritten(_OPENING.sub("", text, count=1), self._tidied), self._keywords), is_loose=True
        )
        for each in (line, *_with_purposes(line)):
            bare = [word for word in each.words if word.key not in self._fillers]
            if bare and bare != each.words:
                yield replace(each, words=bare)  # first, or `I` would be the beginning of Intuition
            yield each

    def _tidied(self, words: str) -> str:
        words = _replaced(*_REWRITES[0], words)
        words = " ".join(map(self._unstuck, words.split()))
        if self._keywords:
            keyword = "|".join(self._keywords)
            words = _replaced(rf"{_LEAD_IN}({keyword})[ :]?\+?([0-9]+)", r"\1 \2", words)
            words = _replaced(rf"{_LEAD_IN}(?:\+ ?)?([0-9]+) ?({keyword})(?! [0-9]+(?!\S))", r"\2 \1", words)
        if self._units:
            words = _replaced(rf"{_LEAD_IN}([0-9]+) ?({'|'.join(self._units)})(?: away)?", self._field, words)
        for pattern, meaning in _REWRITES[1:]:
            words = _replaced(pattern, meaning, words)
        return words

    def _unstuck(self, word: str) -> str:
        """`rm+1cs+20` as three words."""
        shifts: list[str] = []
        while (found := _STUCK_SHIFT.fullmatch(word)) and found[1] and not self._is_name(word):
            word, shifts = found[1], [found[2], *shifts]
        return " ".join([word, *shifts])

    def _field(self, found: re.Match[str]) -> str:
        field, value = self._units[found[2].lower()]
        return written(field, value.format(found[1]))


def _replaced(pattern: str, meaning: str | Callable[[re.Match[str]], str], words: str) -> str:
    return re.sub(rf"(?<!\S)(?:{pattern})(?!\S)", meaning, words, flags=re.IGNORECASE | re.ASCII)


def _with_purposes(line: Line) -> Iterator[Line]:
    """`amazing to lift the bus vs good` is still against Good. `against` may be part of the purpose."""
    words = line.words
    starts = [n for n in range(1, len(words) - 1) if words[n].key in PURPOSES and words[n + 1].text[:1].isalpha()]
    for start in reversed(starts[:_MOST_PURPOSES]):
        end = next((n for n in range(start, len(words)) if words[n].key in VERSUS), len(words))
        yield _labeled(line, start, end)
        if end < len(words) and words[end].key == "against" and words[-1].key != "against":
            yield _labeled(line, start, len(words))


def _labeled(line: Line, start: int, end: int) -> Line:
    purpose: Words = line.words[start:end]
    kept: list[Word] = [*line.words[:start], *line.words[end:]]
    places = [n for n, (name, _) in enumerate(line.typed) if not name][start:end]
    typed = [part for n, part in enumerate(line.typed) if n not in places]
    return replace(line, words=kept, typed=typed, purpose=joined(purpose))
