"""Joining the lines of a paragraph that a printed column or an email has broken."""

import re
from collections.abc import Iterator

from featroll.importing.shared.lines import Line, Part
from featroll.importing.shared.powers import Powers

_LONGEST_PARAGRAPH = 2000
_SHORTEST_LINE = 20  # no column is narrower, so a shorter line ended by itself
_CAPTIONED = re.compile(r"[^:.,]{1,50}+:|[A-Z][^:.,]{0,50}? [-\u2013\u2014] ")
_OPEN_ENDED = re.compile(r" (?:a|an|and|are|as|at|by|can|for|from|has|her|his|in|is|of|or|the|to|vs\.|with)$")
_CLAUSE = re.compile(r"\b(?:is|are|was|has|have|can|may|[Hh]e|[Ss]he|[Hh]er|[Hh]is|him|[Tt]hey|[Tt]heir)\b")


def unwrapped(lines: list[Line], powers: Powers) -> Iterator[Line]:
    """The lines, with each that stops in the middle of a sentence joined to the next."""
    whole: Line | None = None
    last_row = 0
    for line in lines:
        if whole and line.row == last_row + 1 and _runs_on(whole, line, powers):
            whole = _joined(whole, line.parts[0].whole)
        else:
            if whole:
                yield whole
            whole = line
        last_row = line.row
    if whole:
        yield whole


def _runs_on(above: Line, line: Line, powers: Powers) -> bool:
    before, text = above.parts[0].whole, line.parts[0].whole
    if not text or not _SHORTEST_LINE <= len(before) <= _LONGEST_PARAGRAPH or before.count(" ") < 3:
        return False
    if above.heading or line.heading or line.bullet or line.bold or line.opens_paragraph or line.reported:
        return False
    open_ended = _OPEN_ENDED.search(before[-10:]) is not None
    if (before[-1] in ".!?:" and not open_ended) or _CAPTIONED.match(text) or (line.key and not text[0].islower()):
        return False
    if not open_ended and before.rpartition(" ")[2].islower() and powers.ends_in_rank(before[-40:]):
        return False  # a rank in lower case passes for an everyday word once more words follow it
    in_sentence = _CLAUSE.search(before.rpartition(". ")[2]) is not None
    if text[0].islower():
        goes_on = open_ended or in_sentence or (":" in before and not before.islower())
    else:
        goes_on = open_ended or (in_sentence and text.endswith("."))
    power = powers.one(text, line.row) if goes_on else None
    return goes_on and not (power and power.rank and not power.inferred and not text.endswith("."))


def _joined(line: Line, more: str) -> Line:
    part = line.parts[0]
    is_broken_word = part.text.endswith("-") and part.text[-2:-1].islower() and more[0].islower()
    text = part.text[:-1] + more if is_broken_word else f"{part.text} {more}"
    longer = line.again(line.row)
    longer.text, longer.parts = part.label + text, [Part(part.key, text, part.label)]
    longer.opens_paragraph = line.opens_paragraph
    return longer
