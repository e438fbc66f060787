"""Which of the lines before some stats names their character."""

import re

from featroll.importing.shared.hints import Hints
from featroll.importing.shared.lines import Line
from featroll.importing.shared.powers import Powers, is_sentence, is_title
from featroll.importing.shared.vocabulary import NAME, PROSE, is_generic

_REMARK = re.compile(r"(?://|\(|\[|sep=|https?:|[\u201c\u2015])", re.IGNORECASE)
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    rf"\b{_MONTH}\.? (?:\d\d?(?:st|nd|rd|th)?,? )?\d{{4}}\b|\b\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}\b"
    r"|^post(?:ed)? (?:by|on)\b",
    re.IGNORECASE,
)
_SUBTITLE = re.compile(r"([^:]{2,60}+): ([A-Z][^:.]{1,100}+)")
_RUN_IN = re.compile(r"([A-Z][A-Z '-]{3,40}+): [A-Z]")  # as the adventures print it: `GUARD: A bored man.`
_INTRODUCES = re.compile(r"\b(?:character|hero|villain|npc|write-?up|stats|faserip|marvel|rpg|msh)s?$", re.IGNORECASE)


class Names:
    """Judges lines as names. `after_another` says that a character came before them."""

    def __init__(self, hints: Hints) -> None:
        self._hints, self._words = hints, hints.words
        self._powers = Powers(hints)

    def position(self, lines: list[Line], *, after_another: bool, set_apart: bool) -> int | None:
        """The line with the name. The stats are `set_apart` when a blank line comes before them."""
        labelled = [at for at, line in enumerate(lines) if line.key == NAME and line.parts[0].text]
        if labelled:
            return labelled[-1]
        paragraphs = self._candidates(lines, after_another)
        if not paragraphs:
            titles = (at for at, line in enumerate(lines) if line.opens_paragraph and self._before_subtitle(line))
            return None if after_another and any(line.key for line in lines) else next(titles, None)
        nearest = max(paragraphs[-1], key=lambda at: prominence(lines[at]))
        runs_on = not set_apart and not any(line.opens_paragraph for line in lines[nearest + 1 :])
        if not runs_on and not prominence(lines[nearest]) and len(paragraphs) > 1:
            above = paragraphs[-2][0]
            if lines[above].heading or lines[above].bold:
                return above
        return nearest

    def text(self, line: Line) -> str:
        """The name on the line that `position` chose."""
        text = line.parts[0].text
        return text if line.key else (not line.heading and self._before_subtitle(line)) or text.rstrip(":,;\t ")

    def could_name(self, line: Line, *, after_another: bool) -> bool:
        text = line.parts[0].text.rstrip(":,;\t ")
        if line.key is not None or (":" in text and not line.heading):
            return False
        words = text.split(maxsplit=20)
        capitals = sum(word[0].isupper() for word in words)
        long_name = len(words) <= 20 and capitals * 2 > len(words) and not text.endswith(".")
        if not (is_title(text) or long_name) or is_generic(text) or _REMARK.match(text) or _DATE.search(text):
            return False
        if capitals == 1 and (is_sentence(text) or (len(words) > 4 and line.text.endswith(":"))):
            return False
        return not self._is_power(text, after_another) and not self._words.is_value(text)

    def _candidates(self, lines: list[Line], after_another: bool) -> list[list[int]]:
        """The lines that could be the name, by paragraph."""
        paragraphs: list[list[int]] = [[]]
        in_list = False
        for at, line in enumerate(lines):
            if line.opens_paragraph or line.heading:
                paragraphs.append([])
                in_list = False
            if line.key in self._words.lists or line.key == PROSE:
                in_list = in_list or not paragraphs[-1]
                if after_another and not line.parts[0].text and not paragraphs[-1]:
                    paragraphs = [[]]  # a heading of the last character's: what came before is theirs
            elif self.could_name(line, after_another=after_another):
                # In a list, or straight after the last stats, only the last line can be the next name.
                follows_stats = len(paragraphs) == 1 and after_another
                paragraphs[-1] = [at] if in_list or follows_stats else [*paragraphs[-1][:20], at]
        return [each for each in paragraphs if each]

    def _is_power(self, text: str, after_another: bool) -> bool:
        """`Swimming Excellent [20]` and `Flight Rm` are powers. `Captain Amazing` may be a name."""
        entry = self._powers.one(text, 0)
        rank = entry.rank if entry and not entry.inferred else None
        if not rank or not self._words.rank.fullmatch(rank):
            return False
        return not (rank.isalpha() and text.endswith(f" {rank}") and (len(rank) > 3 or not after_another))

    def _before_subtitle(self, line: Line) -> str | None:
        """The name in a title such as `Kiln Warden: A Villain For Your Game`, or `New Villain: Kiln Warden`."""
        match = _SUBTITLE.fullmatch(line.text) if line.key is None else None
        if line.key is None and not match and (run_in := _RUN_IN.match(line.text)):
            return None if self._hints.first(line.text) or is_generic(run_in[1]) else run_in[1]
        if not match or not match[1][0].isupper() or not is_title(match[1]) or self._words.rank.match(match[2]):
            return None
        return match[2] if _INTRODUCES.search(match[1]) else match[1]


def prominence(line: Line) -> int:
    return 3 if line.heading else 2 if line.bold else int(line.parts[0].text.isupper())
